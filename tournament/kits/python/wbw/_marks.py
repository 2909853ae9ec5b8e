"""Notes and drawings. Nothing here raises: a game must go the same whether recorded or not."""

from __future__ import annotations

from math import isfinite
from typing import Any, Iterable

from ._protocol import MARKS, get_connection, without_surrogates

# One more than a turn keeps, so that wbw sees that there were too many, and says so.
MAX_MARKS = 65
MAX_CHARACTERS = 501
NOT_FINITE = {"note": "(a drawing with a NaN or an infinity is left out)"}


def note(slot: int, values: Iterable[object]) -> None:
    try:
        text = " ".join(map(str, values))
    except Exception as error:
        text = f"(a note is left out: {type(error).__name__})"
    _add(slot, {"note": without_surrogates(text[:MAX_CHARACTERS])})


def draw(slot: int, shape: str, points: Iterable[Any], *sizes: Any) -> None:
    try:
        numbers = [float(part) for x, y in points for part in (x, y)] + list(map(float, sizes))
    except Exception:
        return note(slot, [f"(a {shape} is left out: give each point as (x, y))"])
    _add(slot, {shape: numbers} if all(map(isfinite, numbers)) else NOT_FINITE)


def _add(slot: int, mark: object) -> None:
    connection = get_connection()
    sent = connection.marks_sent.setdefault(slot, [])
    if len(sent) < MAX_MARKS and not (mark is NOT_FINITE and mark in sent):
        sent.append(mark)
        connection.queue_json(MARKS, {"slot": slot, "marks": [mark]})
