"""The balloons of many games."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .._balloon import GRAVITY, KEPT
from ._vectors import Array, Vectors


class Balloons(NamedTuple):
    """`Balloon`, with one entry for each turn."""

    x: Array
    y: Array
    height: Array
    vx: Array
    vy: Array
    vz: Array

    @property
    def position(self) -> Vectors:
        """The points on the field below them."""
        return Vectors(self[:2])

    @property
    def velocity(self) -> Vectors:
        """How far they flew in the last step, plus what hits have added since."""
        return Vectors(self[3:])

    def expected_next(self) -> Balloons:
        """Where one step of flight takes them with average drag and no wind."""
        x, y, *rest = self._flown()
        has_burst = rest[0] < 0.0
        return Balloons(x, y, *(np.where(has_burst, 0.0, part) for part in rest))

    def expected_landing(self) -> Vectors:
        """Where they are expected to land if nobody hits them."""
        return self._landing()[0]

    def expected_steps(self) -> Array:
        """How many steps they are expected to fly: 1 to land at the end of this one."""
        return self._landing()[1]

    def _flown(self) -> Balloons:
        # The wind is 0.0, and adding it turns a -0.0 as the engine does.
        vx, vy, vz = (self.vx + 0.0) * KEPT, (self.vy + 0.0) * KEPT, (self.vz - GRAVITY) * KEPT
        return Balloons(self.x + vx, self.y + vy, self.height + vz, vx, vy, vz)

    def _landing(self) -> tuple[Vectors, Array]:
        later = self._flown()
        landing = later.position
        steps = np.ones(len(self.x), np.intp)
        is_flying = later.height > 0.0
        while is_flying.any():
            later = later._flown()
            landing = later.position._or(landing, unless=is_flying)
            steps += is_flying
            is_flying &= later.height > 0.0
        return landing, steps
