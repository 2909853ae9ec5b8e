"""What a tournament and a comparison are both given. The library checks the ranges."""

from __future__ import annotations

import logging
import sys
import warnings
from collections.abc import Callable
from datetime import timedelta
from typing import TypedDict

from ._arguments import Bots, whole, whole_or_none, words
from ._native import MAX_STEPS

Progress = Callable[[int, int], object]


class Options(TypedDict, total=False):
    """As the commands' flags. Times are in seconds, and memory is in MiB."""

    steps: int | None
    threads: int | None
    sandbox: bool | None
    memory: int | None
    turn_timeout: float | None
    start_timeout: float | None


class Settings:
    def __init__(self, bots: Bots, games: int | None, seed: int | None, options: Options) -> None:
        for name in options:
            if name not in Options.__annotations__:
                known = ", ".join(Options.__annotations__)
                raise TypeError(f"there is no argument {name!r}. The further options are {known}")
        self.bots = words("bots", bots)
        self.games = whole_or_none("games", games)
        self.seed = whole_or_none("seed", seed)
        steps = options.get("steps")
        sandbox = options.get("sandbox")
        self.steps = None if steps is None else whole("steps", steps, 1, MAX_STEPS)
        self.sandbox = None if sandbox is None else bool(sandbox)
        self.threads = whole_or_none("threads", options.get("threads"))
        self.memory = whole_or_none("memory", options.get("memory"))
        self.turn_timeout = _duration("turn_timeout", options.get("turn_timeout"))
        self.start_timeout = _duration("start_timeout", options.get("start_timeout"))
        # A notebook's Python is rarely the first on the PATH, and its bots need its packages.
        self.python = sys.executable or None


class Listener:
    """Receives a contest's events on the thread that called it."""

    def __init__(self, progress: Progress | None = None) -> None:
        self.progress: Progress = progress or (lambda played, most: None)

    def note(self, text: str) -> None:
        logging.getLogger("wbw").info(text)

    def warn(self, text: str) -> None:
        # Above this method are the function that the user called, and then the user's line.
        warnings.warn(text, stacklevel=3)


def _duration(name: str, seconds: float | None) -> timedelta | None:
    if seconds is None:
        return None
    try:
        if seconds > 0:
            return timedelta(seconds=float(seconds))
    except (TypeError, OverflowError):
        pass
    raise ValueError(f"{name} must be a number of seconds above 0, not {seconds!r}")
