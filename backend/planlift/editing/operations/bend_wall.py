"""Bend a wall into an arc, or straighten it."""

import cmath
import math
from dataclasses import replace
from uuid import UUID

from planlift.editing.errors import InvalidEdit
from planlift.editing.lookup import find, put
from planlift.editing.operation import Operation, Point
from planlift.model.axis import axes
from planlift.model.floor import Floor

# An arc that rises less than this is straight.
LEAST_RISE_M = 0.01
# Three quarters of a circle. More takes two walls.
MOST_SWEEP = 1.5 * math.pi


class BendWall(Operation, frozen=True):
    wall: UUID
    through: Point | None = None
    """A point that the arc passes through. None, or a point between the wall's ends, straightens it."""

    def draft(self, floor: Floor) -> Floor:
        wall = find(floor.walls, self.wall, "wall")
        axis = axes(floor)[wall.id]
        bulge = 0.0 if self.through is None else bulge_through(axis.start, complex(*self.through), axis.end)
        arc = replace(axis, bulge=bulge)
        if bulge and abs(arc.length_m / arc.sweep) < wall.thickness_m / 2 + abs(wall.offset_m):
            raise InvalidEdit("This wall is too thick to bend so tightly.")
        return put(floor, [replace(wall, bulge=bulge, confidence=1.0)])

    def describe(self, floor: Floor) -> str:
        return "Bent a wall" if self.through else "Straightened a wall"

    def subjects(self) -> tuple[UUID | str, ...]:
        return (self.wall,)


def bulge_through(start: complex, middle: complex, end: complex) -> float:
    """Of the arc through three points."""
    sweep = 2 * cmath.phase((end - middle) * (middle - start).conjugate())
    if abs(sweep) > MOST_SWEEP:
        raise InvalidEdit("One wall can bend through at most three quarters of a circle.")
    bulge = math.tan(sweep / 4)
    return bulge if abs(bulge * (end - start)) / 2 >= LEAST_RISE_M else 0.0
