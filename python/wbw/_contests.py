"""The commands `run` and `compare`, as functions."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from . import _native
from ._arguments import Bots, whole_or_none, words
from ._results import Compared, Results
from ._settings import Listener, Options, Progress, Settings

if TYPE_CHECKING:
    from typing_extensions import Unpack


def run(
    bots: Bots = (),
    *,
    games: int | None = None,
    seed: int | None = None,
    table: int | None = None,
    rank_by: Literal["mean", "wins"] | None = None,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Results:
    """Plays a tournament, as `wbw run` does, and gives a row for each bot, best first.

    Bots are named as on the command line: `["lobber.py", "Shepherd:push=2", "contest"]`. Nothing
    is saved without `out`. `progress` is called with the games played and the most to play.
    """
    if resume and out is None:
        raise ValueError("resume needs out, the folder of the run to go on with")
    settings = Settings(bots, games, seed, options)
    listener = Listener(progress)
    folder = None if out is None else os.fspath(out)
    seats = whole_or_none("table", table)
    text, warnings = _native.run(settings, seats, rank_by, folder, resume, listener)
    for warning in warnings:
        listener.warn(warning)
    resumed_from = os.path.abspath(folder) if folder and resume else None
    return Results(json.loads(text), settings, resumed_from)


def compare(
    bots: Bots,
    *,
    against: Bots | None = None,
    fields: Iterable[Bots] = (),
    objective: Literal["mean", "margin", "wins"] = "mean",
    margin: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Compared:
    """Plays bots on the same dice until it can tell which does best, as `wbw compare` does.

    Each meets the rivals in `against`, or each field of `fields`, or else the seven contestants.
    """
    if isinstance(fields, str):
        raise TypeError(f"fields takes a list of fields: for one, write against={fields!r}")
    rivals = [] if against is None else [words("against", against)]
    rivals += [words("fields", field) for field in fields]
    settings = Settings(bots, games, seed, options)
    listener = Listener(progress)
    text, warnings = _native.compare(settings, rivals, objective, margin, listener)
    for warning in warnings:
        listener.warn(warning)
    return Compared(json.loads(text))
