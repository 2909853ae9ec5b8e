"""Protocol 2's frames, on the process's real standard streams."""

from __future__ import annotations

import io
import json
import os
import sys
from functools import lru_cache
from struct import Struct
from typing import Any, Dict, Iterator

START, TURNS, END, ACTIONS, FAULT, MARKS = range(1, 7)
HEADER = Struct("<II")
# Takes most frames in one read.
INPUT_BYTES = 1 << 16

# A row of turns is the slot, the step, the balloon's six numbers, and each player's two.
STEP_AT = 1
BALLOON_AT = 2
PLAYERS_AT = 8

# One game of a start frame.
Game = Dict[str, Any]


class Connection:
    """Takes the standard streams for the protocol, and leaves others in their place."""

    def __init__(self) -> None:
        self._input = open(os.dup(0), "rb", INPUT_BYTES)
        self._output = open(os.dup(1), "wb")
        self._queued: list[bytes] = []
        # Since the process began.
        self.games_given = 0
        # In the coming reply, by slot.
        self.marks_sent: dict[int, list[object]] = {}
        # By descriptor, so that it holds for C code and child processes too.
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        sys.stdout.flush()
        sys.stdout = sys.stderr
        if isinstance(sys.stderr, io.TextIOWrapper):
            sys.stderr.reconfigure(line_buffering=True)

    def read_hello(self) -> bool:
        return not self._input.isatty() and self._input.readline().startswith(b"{")

    def write_declaration(self, declaration: object) -> None:
        self._queued.append(json.dumps(declaration).encode() + b"\n")
        self._flush()

    def frames(self) -> Iterator[tuple[int, bytes]]:
        """Each frame's kind and body, until the input closes."""
        while len(header := self._input.read(HEADER.size)) == HEADER.size:
            kind, length = HEADER.unpack(header)
            body = self._input.read(length)
            if len(body) == length:
                yield kind, body

    def queue_json(self, kind: int, message: object) -> None:
        """Adds a JSON frame to the coming reply."""
        body = json.dumps(message).encode()
        self._queued += (HEADER.pack(kind, len(body)), body)

    def reply(self, actions: bytes = b"") -> None:
        self._queued += (HEADER.pack(ACTIONS, len(actions)), actions)
        self.marks_sent.clear()
        self._flush()

    def _flush(self) -> None:
        sys.stderr.flush()
        self._output.write(b"".join(self._queued))
        self._output.flush()
        self._queued.clear()


@lru_cache(maxsize=None)
def get_connection() -> Connection:
    """The process's one connection."""
    return Connection()


def parse_games(body: bytes) -> list[Game]:
    """A start frame's games. Equal players and numbers are one object, as most games share them."""
    players: dict[object, dict[str, Any]] = {}

    def shared(members: dict[str, Any]) -> dict[str, Any]:
        is_player = isinstance(members.get("name"), str)
        return players.setdefault(tuple(members.items()), members) if is_player else members

    shared_float = lru_cache(maxsize=None)(float)
    games: list[Game] = json.loads(body, object_hook=shared, parse_float=shared_float)
    return games


def row_width(game: Game) -> int:
    """How many numbers a row of turns has."""
    return PLAYERS_AT + 2 * len(game["players"])


def without_surrogates(text: str) -> str:
    """The text without lone surrogates, which UTF-8 cannot hold."""
    return text.encode(errors="replace").decode()
