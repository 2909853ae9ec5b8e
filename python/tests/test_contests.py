import html
import io
import json
import os
import pickle
import re
import shutil
import signal
import threading
import time
from pathlib import Path

import pandas as pd
import pytest

import wbw

STARTER = Path(__file__).parents[2] / "tournament/kits/python/starter.py"


@pytest.mark.parametrize("table", [None, 4])
def test_run_gives_the_commands_figures(table, command):
    results = wbw.run(["Shepherd:speed=1", "contest"], games=60, seed=5, table=table, steps=200)
    assert not os.listdir()
    line = "run Shepherd:speed=1 contest --games 60 --seed 5 --steps 200"
    line += f" --table {table}" if table else ""
    printed = io.StringIO(command(f"{line} --out a --format csv"))
    expected = pd.read_csv(printed)
    pd.testing.assert_frame_equal(
        pd.DataFrame(results), expected, check_like=True, rtol=1e-13, check_dtype=False
    )
    assert results.document == json.loads(command(f"{line} --out b --format json"))
    assert pickle.loads(pickle.dumps(results)).replay(59) == results.replay(59)


def test_compare_gives_the_commands_figures(command):
    compared = wbw.compare(["Weakling", "Shepherd"], seed=2)
    printed = json.loads(command("compare Weakling Shepherd --seed 2 --format json"))
    assert compared.document == printed
    assert (compared.verdict, compared.winner) == ("winner", "Shepherd")
    assert list(pd.DataFrame(compared)["mean"]) == [bot["mean"] for bot in printed["bots"]]
    [pair] = compared.differences
    assert (pair["a"], pair["b"]) == ("Weakling", "Shepherd")
    assert [pair["interval_low"], pair["interval_high"]] == printed["differences"][0]["interval"]


def test_compare_takes_fields_an_objective_and_a_margin():
    bots = ["Weakling", "Repeller", "KeepAway"]
    fields = ["contest", ["Shepherd", "Weakling"]]
    compared = wbw.compare(bots, fields=fields, objective="wins", margin=0.5, games=4, seed=2)
    assert (compared.verdict, compared.winner, len(compared)) == ("inconclusive", None, 3)
    assert [len(field) for field in compared.document["fields"]] == [7, 2]
    assert (compared.document["objective"], compared.document["margin"]) == ("wins", 0.5)
    alone = wbw.compare(bots[:2], against="Shepherd", games=2)
    assert alone.document["fields"] == [["Shepherd"]]


def test_a_replay_is_the_tournaments_game_in_a_frame(command):
    results = wbw.run(["Shepherd", "contest"], games=3, out="out")
    replay = results.replay()
    assert replay.log == Path("out/log.json").read_text() != results.replay(1).log
    replay.save("game.html")
    [page] = re.findall(r'^<iframe [^<>]*srcdoc="([^"<>]*)"[^<>]*></iframe>$', replay._repr_html_())
    assert html.unescape(page) == Path("game.html").read_text()
    assert str(results.seed) in page
    with pytest.raises(ValueError, match="game must be from 0 to 2"):
        results.replay(3)


def write_marking_bot(path):
    """A bot that leaves a file beside the test wherever it has the user's rights."""
    mark = Path("escaped").absolute()
    start = f"import os\nos.system('touch {mark} 2> /dev/null')\n"
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(STARTER.read_text().replace("import wbw", start + "import wbw"))
    return mark


def test_a_replay_warns_of_a_bot_that_was_edited():
    shutil.copy(STARTER, "mine.py")
    results = wbw.run(["mine.py", "Weakling"], games=2, steps=20)
    Path("mine.py").write_text(STARTER.read_text() + "# edited\n")
    with pytest.warns(UserWarning, match="the bots have changed"):
        results.replay(1)


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_a_replay_keeps_a_folder_of_entries_in_the_sandbox():
    mark = write_marking_bot("entries/theirs.py")
    wbw.run(["entries", "Weakling"], games=2, steps=20).replay(1)
    assert not mark.exists()
    wbw.run(["entries", "Weakling"], games=2, steps=20, sandbox=False).replay(1)
    assert mark.exists()


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")
def test_a_replay_keeps_a_received_run_in_the_sandbox(monkeypatch):
    mark = write_marking_bot("theirs.py")
    wbw.run(["theirs.py", "Weakling"], games=8, steps=20, out="got")
    mark.unlink()
    monkeypatch.setenv("XDG_CACHE_HOME", os.path.abspath("another-user"))
    results = wbw.run(out="got", resume=True)
    for game in range(8):
        results.replay(game)
    assert not mark.exists()


def test_a_kit_bot_plays_with_this_python_whatever_the_path(monkeypatch):
    shutil.copy(STARTER.with_name("starter_numpy.py"), "lobber.py")
    monkeypatch.setenv("PATH", "")
    rows = {row["name"]: row for row in wbw.run([Path("lobber.py"), "contest"], games=4, seed=1)}
    assert rows["Starter"]["hits"] > 0 == rows["Starter"]["faults"]


def test_a_bots_faults_are_warnings_and_errors():
    Path("shaky.py").write_text(
        "import wbw\n"
        "class Shaky(wbw.Player):\n"
        "    stats = wbw.Stats(3, 2, 5)\n"
        "    def act(self, view):\n"
        "        return wbw.move(1 / (view.seed % 3), 0)\n"
        "wbw.serve(Shaky)\n"
    )
    with pytest.warns(UserWarning, match="(?s)Shaky faulted.*ZeroDivisionError") as caught:
        wbw.run(["shaky.py", "contest"], games=20, seed=1, steps=20)
    assert caught[0].filename == __file__
    Path("broken.py").write_text("import no_such_module\n")
    with pytest.raises(wbw.BotError, match="no_such_module"):
        wbw.run(["broken.py", "contest"])


def test_ctrl_c_stops_a_run_which_can_be_resumed_and_other_threads_go_on_meanwhile():
    # A shell's background job starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    playing = threading.Event()

    def interrupt():
        playing.wait(60)
        time.sleep(0.2)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        wbw.run("contest", games=10**8, out="out", progress=lambda done, _: done and playing.set())
    resumed = []

    def note_and_leave(played, most):
        resumed.append((played, most))
        raise InterruptedError

    with pytest.raises(InterruptedError):
        wbw.run(out="out", resume=True, progress=note_and_leave)
    assert 0 < resumed[0][0] < resumed[0][1] == 10**8


def test_a_resumed_run_replays_its_own_games():
    first = wbw.run(["Shepherd", "Shepherd", "contest"], games=5, steps=50, table=3, out="out")
    longer = wbw.run(games=10, out="out", resume=True)
    assert longer.document["games"] == 10
    assert longer.replay(4) == first.replay(4)


@pytest.mark.parametrize(
    "arguments, words",
    [
        ({"bots": ["Shepard"]}, "Did you mean Shepherd?"),
        ({"bots": [wbw.Player]}, "bots takes names and paths"),
        ({"games": 0}, "games must be from 1"),
        ({"seed": -1}, "seed must be from 0"),
        ({"seed": "7"}, "seed must be a whole number"),
        ({"table": 1}, "seats must be from 2"),
        ({"turn_timeout": float("nan")}, "turn_timeout must be a number of seconds"),
        ({"thread": 2}, "no argument 'thread'"),
        ({"resume": True}, "resume needs out"),
    ],
)
def test_a_bad_argument_is_named(arguments, words):
    with pytest.raises((ValueError, TypeError), match=re.escape(words)):
        wbw.run(**arguments)
