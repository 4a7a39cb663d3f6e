"""The line or arc that a wall follows between its junctions."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from planlift.model.elements import Divider, Junction, Wall
from planlift.model.floor import Floor
from planlift.model.memo import remembered, remembered_lately
from planlift.model.plane import cross, dot

# Arcs are drawn as chords that stray this far from the true curve: below what any plan resolves.
CHORD_ERROR_M = 0.002


@dataclass(frozen=True)
class Axis:
    """Points and directions are complex numbers, x + y j, so that multiplying by j turns left."""

    start: complex
    end: complex
    bulge: float = 0.0

    @cached_property
    def sweep(self) -> float:
        """The angle that the direction turns through from start to end, in radians."""
        return 4 * math.atan(self.bulge)

    @cached_property
    def length_m(self) -> float:
        chord = abs(self.end - self.start)
        return chord * self.sweep / (2 * math.sin(self.sweep / 2)) if self.bulge else chord

    @property
    def middle(self) -> complex:
        return self.point(self.length_m / 2)

    @cached_property
    def centre(self) -> complex:
        """Of an arc's circle."""
        return self.start + 1j * self.direction(0) * self.length_m / self.sweep

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """West, south, east and north limits. An arc's are not tight."""
        xs, ys = sorted((self.start.real, self.end.real)), sorted((self.start.imag, self.end.imag))
        rise_m = abs(self.bulge * (self.end - self.start)) / 2
        return xs[0] - rise_m, ys[0] - rise_m, xs[1] + rise_m, ys[1] + rise_m

    def direction(self, along_m: float) -> complex:
        chord = (self.end - self.start) / abs(self.end - self.start)
        if not self.bulge:
            return chord
        return chord * cmath.rect(1, self.sweep * (along_m / self.length_m - 0.5))

    def point(self, along_m: float, left_m: float = 0.0) -> complex:
        direction = self.direction(along_m)
        if not self.bulge:
            return self.start + direction * complex(along_m, left_m)
        return self.centre + 1j * direction * (left_m - self.length_m / self.sweep)

    def locate(self, point: complex) -> complex:
        """How far along the whole line or circle a point lies, plus j times how far to its left."""
        if not self.bulge:
            direction = self.direction(0)
            return complex(dot(point - self.start, direction), cross(direction, point - self.start))
        turn = cmath.phase((point - self.centre) / (self.middle - self.centre))
        left_m = self.length_m / self.sweep - math.copysign(abs(point - self.centre), self.sweep)
        return complex((0.5 + turn / self.sweep) * self.length_m, left_m)

    def nearest(self, point: complex) -> float:
        """The distance along the axis of its closest point to another."""
        return min(max(self.locate(point).real, 0.0), self.length_m)

    def distance_m(self, point: complex) -> float:
        return abs(self.point(self.nearest(point)) - point)

    def bulge_between(self, from_m: float, to_m: float) -> float:
        return math.tan(self.sweep * (to_m - from_m) / self.length_m / 4)

    def line(self, from_m: float, to_m: float, left_m: float = 0.0) -> list[complex]:
        """Points that follow the axis between two distances, at a distance to its left."""
        chords = 1
        if self.bulge:
            chord_m = math.sqrt(8 * CHORD_ERROR_M * abs(self.length_m / self.sweep))
            chords = max(1, math.ceil(abs(to_m - from_m) / chord_m))
        return [self.point(from_m + (to_m - from_m) * i / chords, left_m) for i in range(chords + 1)]

    def band(self, from_m: float, to_m: float, right_m: float, left_m: float) -> list[complex]:
        """The anticlockwise ring of a strip along the axis. Both sides are measured to the left."""
        return self.line(from_m, to_m, right_m) + self.line(to_m, from_m, left_m)


def axes(floor: Floor) -> dict[UUID, Axis]:
    """The axis of every wall and divider, by its ID."""
    return dict(edge_axes(floor.junctions, floor.walls, floor.dividers))


@remembered_lately
def edge_axes(
    junctions: tuple[Junction, ...], walls: tuple[Wall, ...], dividers: tuple[Divider, ...]
) -> dict[UUID, Axis]:
    at = {junction.id.int: junction.place for junction in junctions}
    straight = {
        divider.id: axis_between(at[divider.start.int], at[divider.end.int], 0.0) for divider in dividers
    }
    return {
        wall.id: axis_between(at[wall.start.int], at[wall.end.int], wall.bulge) for wall in walls
    } | straight


@remembered
def axis_between(start: complex, end: complex, bulge: float) -> Axis:
    return Axis(start, end, bulge)
