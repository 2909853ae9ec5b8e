"""Vectors. Each formula keeps the engine's order of operations, and so gives its bits."""

# A vector adds and multiplies as a vector, not as the tuple that it is.
# mypy: disable-error-code="override"

from __future__ import annotations

from math import cos, isfinite, sin, sqrt
from typing import NamedTuple, Sequence

# Between these a squared length's root, and the inverse of that, keep full precision.
TINY = 1e-200
HUGE = 1e200

# Makes a named tuple in half the time that calling its class takes.
new = tuple.__new__


class Vec2(NamedTuple):
    """A point or direction on the field. Wherever one is taken, any `(x, y)` will do."""

    x: float
    y: float

    @staticmethod
    def from_angle(angle: float) -> Vec2:
        """The unit vector at an angle in radians from +x."""
        return new(Vec2, (cos(angle), sin(angle)))

    def __add__(self, other: Sequence[float]) -> Vec2:
        x, y = other
        return new(Vec2, (self.x + x, self.y + y))

    def __radd__(self, other: Sequence[float]) -> Vec2:
        return self + other

    def __sub__(self, other: Sequence[float]) -> Vec2:
        x, y = other
        return new(Vec2, (self.x - x, self.y - y))

    def __rsub__(self, other: Sequence[float]) -> Vec2:
        return Vec2(*other) - self

    def __mul__(self, factor: float) -> Vec2:
        return new(Vec2, (self.x * factor, self.y * factor))

    def __rmul__(self, factor: float) -> Vec2:
        return self * factor

    def __truediv__(self, divisor: float) -> Vec2:
        return new(Vec2, (self.x / divisor, self.y / divisor))

    def __neg__(self) -> Vec2:
        return new(Vec2, (-self.x, -self.y))

    def dot(self, other: Sequence[float]) -> float:
        """The dot product."""
        x, y = other
        return self.x * x + self.y * y

    def length_squared(self) -> float:
        """The square of the length."""
        x, y = self
        return x * x + y * y

    def length(self) -> float:
        """The length."""
        x, y = self
        return sqrt(x * x + y * y)

    def distance_squared(self, other: Sequence[float]) -> float:
        """The square of the distance to another point."""
        x, y = other
        x, y = self.x - x, self.y - y
        return x * x + y * y

    def distance(self, other: Sequence[float]) -> float:
        """The distance to another point."""
        return sqrt(self.distance_squared(other))

    def is_finite(self) -> bool:
        """Whether no part is NaN or infinite."""
        return isfinite(self.x) and isfinite(self.y)

    def unit(self) -> Vec2:
        """The same direction with length 1. A zero or non-finite vector gives +x."""
        return self.with_length(1.0)

    def with_length(self, length: float) -> Vec2:
        """The same direction with another length. A zero or non-finite vector counts as +x."""
        return new(Vec2, scaled(self.x, self.y, length))

    def with_z(self, z: float) -> Vec3:
        """This vector with an upward part."""
        return new(Vec3, (self.x, self.y, z))


class Vec3(NamedTuple):
    """A direction or velocity in space, with z up. Any `(x, y, z)` will do for one."""

    x: float
    y: float
    z: float

    def __add__(self, other: Sequence[float]) -> Vec3:
        x, y, z = other
        return new(Vec3, (self.x + x, self.y + y, self.z + z))

    def __radd__(self, other: Sequence[float]) -> Vec3:
        return self + other

    def __sub__(self, other: Sequence[float]) -> Vec3:
        x, y, z = other
        return new(Vec3, (self.x - x, self.y - y, self.z - z))

    def __rsub__(self, other: Sequence[float]) -> Vec3:
        return Vec3(*other) - self

    def __mul__(self, factor: float) -> Vec3:
        return new(Vec3, (self.x * factor, self.y * factor, self.z * factor))

    def __rmul__(self, factor: float) -> Vec3:
        return self * factor

    def __truediv__(self, divisor: float) -> Vec3:
        return new(Vec3, (self.x / divisor, self.y / divisor, self.z / divisor))

    def __neg__(self) -> Vec3:
        return new(Vec3, (-self.x, -self.y, -self.z))

    def dot(self, other: Sequence[float]) -> float:
        """The dot product."""
        x, y, z = other
        return self.x * x + self.y * y + self.z * z

    def length_squared(self) -> float:
        """The square of the length."""
        return self.dot(self)

    def length(self) -> float:
        """The length."""
        return sqrt(self.dot(self))

    def is_finite(self) -> bool:
        """Whether no part is NaN or infinite."""
        return all(map(isfinite, self))

    def unit(self) -> Vec3:
        """The same direction with length 1. A zero or non-finite vector gives +x."""
        return self.with_length(1.0)

    def with_length(self, length: float) -> Vec3:
        """The same direction with another length. A zero or non-finite vector counts as +x."""
        squared = self.dot(self)
        if TINY <= squared < HUGE:
            return self * (length / sqrt(squared))
        return _extreme_unit(self) * length

    def xy(self) -> Vec2:
        """The horizontal part."""
        return new(Vec2, (self.x, self.y))


def scaled(x: float, y: float, length: float) -> tuple[float, float]:
    """`Vec2.with_length` on bare numbers."""
    squared = x * x + y * y
    if TINY <= squared < HUGE:
        factor = length / sqrt(squared)
        return x * factor, y * factor
    return _extreme_unit(Vec3(x, y, 0.0)).xy() * length


def _extreme_unit(vector: Vec3) -> Vec3:
    largest = max(map(abs, vector))
    if not vector.is_finite() or largest == 0.0:
        return Vec3(1.0, 0.0, 0.0)
    vector /= largest
    return vector / vector.length()
