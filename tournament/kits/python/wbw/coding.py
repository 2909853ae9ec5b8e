"""The observations and actions of the Gymnasium and PettingZoo environments. This needs NumPy.

    return coding.action(view, policy(coding.observation(view)))

Both take the view of either form of a bot, and give the very bits that an environment does.
"""

# Each formula keeps the order of operations of the environments' own, in python/src/coding.rs.

from __future__ import annotations

from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._actions import HIT, MOVE, Action
from ._balloon import HIT_HEIGHT, REACH
from ._view import View
from .arrays import Actions, ArrayView

__all__ = ["ACTION_SIZE", "OWN_SIZE", "RIVAL_SIZE", "action", "observation"]

OWN_SIZE = 14
RIVAL_SIZE = 7
ACTION_SIZE = 6

# The distance, the speed and the coordinate that become one half.
_NEAR = 10.0
_FAST = 5.0
_FAR = 100.0
_PER_STAT = 1.0 / 10.0


def observation(view: View | ArrayView, rivals: int = 7) -> NDArray[np.float32]:
    """The view as numbers from -1 to 1: my own, then those of the rivals nearest the balloon.

    An `ArrayView` gives one row for each turn.
    """
    count = len(view.players)
    balloon = view.balloon
    # The axes are the part, the player and the turn. A plain view counts as one turn.
    facts = np.array([(*it.position, *it.stats) for it in view.players], float)
    facts = facts.reshape(count, 5, -1).swapaxes(0, 1)
    turn = np.reshape(view.me.turn, -1)
    turns = np.arange(facts.shape[2])
    places = np.arange(count)[:, None]
    per_turn = 1.0 / count

    x, y = facts[0] - balloon.x, facts[1] - balloon.y
    squared = x * x + y * y
    shrink = 1.0 / (_NEAR + np.sqrt(squared))
    later = (places - turn) * per_turn
    stats = facts[2:] * _PER_STAT
    players = np.array([x * shrink, y * shrink, squared <= REACH * REACH, later, *stats])
    own = (
        view.step / view.steps,
        turn * per_turn,
        *stats[:, turn, turns],
        view.can_hit(),
        *(part * shrink[turn, turns] for part in view.to_balloon()),
        _squash(balloon.height, HIT_HEIGHT),
        *(_squash(part, _FAST) for part in (balloon.vx, balloon.vy, balloon.vz)),
        *(_squash(part, _FAR) for part in (balloon.x, balloon.y)),
    )

    # Distances that agree in their first 16 bits go in turn order.
    keys = squared.astype(np.float32).view(np.uint32) >> 8
    keys[turn, turns] = 0xFFFFFFFF
    nearest = keys.argsort(axis=0, kind="stable")[: min(rivals, count - 1)]
    seen = players[:, nearest, turns].T.reshape(len(turns), -1)

    rows = np.zeros((len(turns), OWN_SIZE + rivals * RIVAL_SIZE), np.float32)
    for column, part in enumerate(own):
        rows[:, column] = part
    rows[:, OWN_SIZE : OWN_SIZE + seen.shape[1]] = seen
    return rows if isinstance(view, ArrayView) else rows.reshape(-1)


@overload
def action(view: View, numbers: ArrayLike) -> Action: ...
@overload
def action(view: ArrayView, numbers: ArrayLike) -> Actions: ...
def action(view: View | ArrayView, numbers: ArrayLike) -> Action | Actions:
    """The legal action for six numbers, each clipped to -1..1: move x, y; hit?; force x, y, z.

    It hits if the third is above 0 and a hit is possible, and else moves. A length of 1 or more
    is full speed or strength. An `ArrayView` takes one row for each turn.
    """
    shape = (len(view), ACTION_SIZE) if isinstance(view, ArrayView) else (ACTION_SIZE,)
    given = np.asarray(numbers, np.float32)
    if given.shape != shape:
        raise ValueError(f"the action has shape {given.shape}, and must have {shape}")
    if not np.isfinite(given).all():
        what = "a NaN" if np.isnan(given).any() else "an infinity"
        raise ValueError(f"the action holds {what}: each part must be a finite number")
    parts: Any = given.astype(float).clip(-1.0, 1.0).T
    hits = (parts[2] > 0.0) & view.can_hit()
    x, y, z = np.where(hits, parts[3:], [parts[0], parts[1], np.zeros_like(parts[0])])
    most = np.where(hits, view.me.stats.strength, view.me.stats.speed)
    scale = most / np.maximum(np.sqrt(x * x + y * y + z * z), 1.0)
    kind = np.where(hits, HIT, MOVE)
    x = x * scale
    y = y * scale
    z = z * scale
    if isinstance(view, ArrayView):
        return kind, x, y, z
    return float(kind), float(x), float(y), float(z)


def _squash(number: Any, half: float) -> Any:
    return number / (half + abs(number))
