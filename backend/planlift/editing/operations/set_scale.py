"""Set the floor's scale from a known length."""

import math
from dataclasses import replace
from typing import Literal
from uuid import UUID

from planlift.editing.errors import InvalidEdit
from planlift.editing.limits import check_length, check_place
from planlift.editing.operation import Operation, Point
from planlift.editing.settle import settle
from planlift.model.affine import Affine
from planlift.model.floor import Floor, ScaleSource
from planlift.model.rooms import form_rooms
from planlift.model.transform import transform

# No estimate is further out than this, so the length was typed in the wrong unit.
MOST_FACTOR = 50


class SetScale(Operation, frozen=True):
    """Two points, and how far apart they truly are. Their present distance confirms the scale."""

    start: Point
    end: Point
    length_m: float
    source: Literal["user", "areas"] = "user"
    """Where the length came from, which the floor then gives as the source of its scale."""

    def result(self, floor: Floor) -> Floor:
        check_length(min(math.dist(self.start, self.end), self.length_m), "The known length")
        factor = self.length_m / math.dist(self.start, self.end)
        if not 1 / MOST_FACTOR <= factor <= MOST_FACTOR:
            raise InvalidEdit(
                f"That would change the floor's size more than {MOST_FACTOR} times. Check the unit."
            )
        if math.isclose(factor, 1):
            return replace(floor, scale_source=ScaleSource(self.source))
        grow = Affine.stretch(factor, factor)
        scaled = replace(transform(floor, grow), scale_source=ScaleSource(self.source))
        for junction in scaled.junctions:
            check_place(junction.place)
        # Typed thicknesses stay, which moves the corners that openings must keep clear of.
        untyped = replace(floor, walls=tuple(replace(wall, thickness_typed=False) for wall in floor.walls))
        return form_rooms(settle(transform(untyped, grow), scaled))

    def describe(self, floor: Floor) -> str:
        return f"Set the scale: {math.dist(self.start, self.end):.2f} m is {self.length_m:.2f} m"

    def subjects(self) -> tuple[UUID | str, ...]:
        return ("scale_source",)
