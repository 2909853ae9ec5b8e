import itertools
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from build import BLOCKS, HERE, build

INTERPRETER = (HERE / "interpreter.txt").read_text().split()
UP, DOWN, LEFT, RIGHT = DIRECTIONS = 1, 2, 3, 4


def transpose(picture):
    return "/".join(map("".join, zip(*picture.split("/"))))


def slide(picture, direction):
    if direction in (UP, DOWN):
        return transpose(slide(transpose(picture), LEFT if direction == UP else RIGHT))
    pad = str.ljust if direction == LEFT else str.rjust
    return "/".join(pad(row.replace("E", ""), len(row), "E") for row in picture.split("/"))


def random_picture(rng, width, height):
    return "/".join("".join(rng.choices("TE", k=width)) for _ in range(height))


class Blocks(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def check(self, picture, directions, ending="\n"):
        """Runs the picture's program, and then each `f` that it leaves."""
        program = self.folder / "a program"
        f = self.folder / "f"
        program.write_text(build(picture))
        f.unlink(missing_ok=True)
        for direction in directions:
            run = subprocess.run(
                [*INTERPRETER, program.name],
                input=f"{direction}{ending}".encode(),
                cwd=self.folder,
                capture_output=True,
            )
            move = f"{picture} in direction {direction}"
            picture = slide(picture, direction)
            program = f
            self.assertEqual((run.returncode, run.stdout, run.stderr), (0, b"", b""), move)
            self.assertTrue(f.read_bytes() == build(picture).encode(), move)

    def test_the_blocks_are_different_printable_lines_of_one_size(self):
        self.assertNotEqual(BLOCKS["T"], BLOCKS["E"])
        for block in BLOCKS.values():
            self.assertRegex(block, r"\A[ -~]{116}\Z")
        self.assertIn(BLOCKS["T"], (HERE / "README.md").read_text())

    def test_the_plain_implementation(self):
        slid = [slide("TTT/TET/EET", direction) for direction in DIRECTIONS]
        self.assertEqual(slid, ["TTT/TET/EET", "EET/TET/TTT", "TTT/TTE/TEE", "TTT/ETT/EET"])

    def test_every_grid_up_to_three_by_three(self):
        for width, height in itertools.product((1, 2, 3), repeat=2):
            rows = ["".join(row) for row in itertools.product("TE", repeat=width)]
            for grid in itertools.product(rows, repeat=height):
                for direction in DIRECTIONS:
                    self.check("/".join(grid), [direction])

    def test_chains_of_moves(self):
        rng = random.Random(1)
        for _ in range(20):
            picture = random_picture(rng, rng.randint(1, 7), rng.randint(1, 7))
            self.check(picture, rng.choices(DIRECTIONS, k=8))

    def test_large_grids(self):
        # 600 blocks make a line longer than a regex's `{n}` can count.
        for width, height in [(40, 30), (600, 2)]:
            self.check(random_picture(random.Random(2), width, height), [DOWN, RIGHT, UP, LEFT])

    def test_any_line_ending_will_do(self):
        for ending in ["", "\r\n"]:
            self.check("TTE/ETE/EET", [DOWN, RIGHT, UP, LEFT], ending)

    def test_it_waits_for_one_line_even_when_nothing_can_move(self):
        for picture in ["E", "T", "TT/TT"]:
            (self.folder / "f").write_text(build(picture))
            with subprocess.Popen(
                [*INTERPRETER, "f"], stdin=subprocess.PIPE, cwd=self.folder, bufsize=0
            ) as run:
                self.assertRaises(subprocess.TimeoutExpired, run.wait, 0.2)
                run.stdin.write(b"1\n")
                self.assertEqual(run.wait(60), 0)

    def test_the_script_builds_a_picture_or_names_its_bad_row(self):
        def script(picture):
            command = [sys.executable, HERE / "build.py", picture]
            return subprocess.run(command, capture_output=True, text=True)

        self.assertEqual(script("TE/EE").stdout, "{T}{E}\n{E}{E}\n".format(**BLOCKS))
        for picture in ["TE/T", "TE/TX", "TE/"]:
            run = script(picture)
            self.assertEqual((run.returncode, run.stdout), (2, ""))
            self.assertIn("row 2", run.stderr)
