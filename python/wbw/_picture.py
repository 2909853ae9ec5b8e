"""A plain picture of the field from above, for tools that record videos."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ._balloon import DROP_HEIGHT, REACH

PIXELS = 320
HALF_WIDTH = 32.0
GRASS = (226, 238, 216)
IN_REACH = (200, 220, 188)
BALLOON = (40, 120, 230)
LEARNER = (226, 96, 30)
OPPONENT = (96, 100, 108)


def picture(height: float, players: list[tuple[float, float]], learners: int) -> NDArray[np.uint8]:
    """The balloon is in the middle, and is larger when higher."""
    east = np.linspace(-HALF_WIDTH, HALF_WIDTH, PIXELS)
    north = east[::-1, None]
    discs = [(0.0, 0.0, REACH, IN_REACH)]
    discs += [(x, y, 0.9, OPPONENT) for x, y in players[learners:]]
    discs += [(x, y, 0.9, LEARNER) for x, y in players[:learners]]
    discs += [(0.0, 0.0, 0.5 + min(height / DROP_HEIGHT, 2.0), BALLOON)]
    pixels = np.full((PIXELS, PIXELS, 3), GRASS, np.uint8)
    for x, y, radius, colour in discs:
        pixels[(east - x) ** 2 + (north - y) ** 2 <= radius**2] = colour
    return pixels
