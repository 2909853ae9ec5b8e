"""The balloons of many games."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .._balloon import GRAVITY, KEPT
from ._vectors import Array, Vectors

# The wind is 0.0, and adding it turns a -0.0 as the engine does.
WIND_AND_GRAVITY = np.array([0.0, 0.0, -GRAVITY])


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
        place, velocity = self._stacked()
        _accelerate(velocity)
        x, y, height = place + velocity
        return Balloons(x, y, *np.where(height < 0.0, 0.0, [height, *velocity]))

    def expected_landing(self) -> Vectors:
        """Where they are expected to land if nobody hits them."""
        return self._landing()[0]

    def expected_steps(self) -> Array:
        """How many steps they are expected to fly: 1 to land at the end of this one."""
        return self._landing()[1]

    def _stacked(self) -> tuple[Array, Array]:
        """Copies of the places and velocities, in three rows each: NumPy costs much for a call."""
        parts = np.empty((len(self), *np.broadcast(*self).shape))
        for row, part in enumerate(self):
            parts[row] = part
        return parts[:3], parts[3:]

    def _landing(self) -> tuple[Vectors, Array]:
        place, velocity = self._stacked()
        steps = np.zeros_like(place[0], np.intp)
        is_flying = np.ones_like(place[0], bool)
        while is_flying.any():
            _accelerate(velocity)
            place = np.where(is_flying, place + velocity, place)
            steps += is_flying
            is_flying = place[2] > 0.0
        return Vectors((place[0], place[1])), steps


def _accelerate(velocity: Array) -> None:
    velocity.T[...] += WIND_AND_GRAVITY
    velocity *= KEPT
