"""Plays a bot's games for wbw."""

from __future__ import annotations

import atexit
import json
import os
import shlex
import sys

from . import _global_random
from ._bot import Batch, Bot, declaration
from ._protocol import END, START, TURNS, Game, get_connection, parse_games


def serve(bot: type[Bot]) -> None:
    """Plays every game that wbw asks for, and returns when there are no more.

    `bot` is a subclass of `Player` or `ArrayPlayer`: the class itself, and not an instance.
    """
    atexit.unregister(_warn_if_never_served)
    if not (isinstance(bot, type) and issubclass(bot, Bot)):
        sys.exit("wbw.serve takes a subclass of wbw.Player: write wbw.serve(MyBot), with no ()")
    try:
        declared = declaration(bot)
    except TypeError as mistake:
        sys.exit(str(mistake))
    _global_random.install()
    connection = get_connection()
    if not connection.read_hello():
        sys.exit(f"This is a bot. To play it: wbw run {shlex.quote(sys.argv[0])} contest")
    connection.write_declaration(declared)
    for parameter in declared["parameters"]:
        # Python finds an attribute by a quicker way if it hides only a plain float.
        setattr(bot, parameter["name"], float(parameter["default"]))
    batch: Batch | None = None
    for kind, body in connection.frames():
        if kind == START:
            # The last games' memory is freed before the next ones take theirs.
            batch = None
            batch = _start_batch(bot, parse_games(body))
            connection.reply()
        elif kind == TURNS:
            connection.reply(batch.play(body) if batch and body else b"")
        elif kind == END:
            for game in json.loads(body):
                if batch:
                    batch.end(game["slot"], game["score"])
            connection.reply()


def _start_batch(bot: type[Bot], games: list[Game]) -> Batch | None:
    get_connection().games_given += len(games)
    _global_random.current_game.start_batch(games)
    return bot._start_batch(games, get_connection()) if games else None


def _warn_if_never_served() -> None:
    has_crashed = hasattr(sys, "last_value")
    members = vars(sys.modules["__main__"]).values()
    bots = [it for it in members if isinstance(it, type) and issubclass(it, Bot)]
    bots = [bot for bot in bots if not bot.__abstractmethods__]
    if bots and not has_crashed:
        name = bots[-1].__name__
        print(f"{name} was never started: end the file with wbw.serve({name})", file=sys.stderr)


# Only under wbw does a mere import take the streams. A bot's own children do not inherit that.
if os.environ.pop("WBW_KITS", None):
    get_connection()
    _global_random.install()
    atexit.register(_warn_if_never_served)
