"""Change an opening's width."""

from typing import Literal
from uuid import UUID

from planlift.editing.lookup import find
from planlift.editing.operation import Operation
from planlift.editing.placing import place
from planlift.editing.words import phrase
from planlift.model.floor import Floor


class ResizeOpening(Operation, frozen=True):
    """It moves along its wall if it would otherwise reach a corner or another opening."""

    opening: UUID
    width_m: float
    keep: Literal["middle", "start", "end"] = "middle"
    """What stays in place. Start is the jamb nearer to the wall's start."""

    def draft(self, floor: Floor) -> Floor:
        opening = find(floor.openings, self.opening, "opening")
        onward = {"middle": 0, "start": 0.5, "end": -0.5}[self.keep]
        middle_m = opening.middle_m + onward * (self.width_m - opening.width_m)
        return place(floor, opening, middle_m, self.width_m)

    def describe(self, floor: Floor) -> str:
        return f"Made {phrase([find(floor.openings, self.opening, 'opening')])} {self.width_m:.2f} m wide"

    def subjects(self) -> tuple[UUID | str, ...]:
        return (self.opening,)
