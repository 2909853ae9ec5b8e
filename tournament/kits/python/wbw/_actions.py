"""What a player does with its turn. An action is a plain tuple, the cheapest thing to make."""

from __future__ import annotations

from typing import Tuple

# The kind, then x, y and z.
Action = Tuple[float, float, float, float]

MOVE = 1.0
HIT = 2.0
WAIT: Action = (0.0, 0.0, 0.0, 0.0)


def move(x: float, y: float) -> Action:
    """Walks by this much: at most the player's speed."""
    return (MOVE, x, y, 0.0)


def hit(x: float, y: float, z: float) -> Action:
    """Hits the balloon with this force: at most the player's strength."""
    return (HIT, x, y, z)
