"""Change which way doors open."""

from dataclasses import replace
from typing import ClassVar, Literal
from uuid import UUID

from planlift.editing.errors import InvalidEdit
from planlift.editing.lookup import find_all, put
from planlift.editing.operation import Operation
from planlift.editing.words import phrase
from planlift.model.floor import Floor


class FlipOpening(Operation, frozen=True):
    in_metres: ClassVar[bool] = False

    openings: tuple[UUID, ...]
    flip: Literal["side", "hinge", "both"] = "side"

    def draft(self, floor: Floor) -> Floor:
        doors = [
            replace(door, swing=door.swing.flipped(self.flip != "side", self.flip != "hinge"), confidence=1.0)
            for door in find_all(floor.openings, self.openings, "opening")
            if door.swing
        ]
        if not doors:
            raise InvalidEdit("Only a hinged door or window can be flipped.")
        return put(floor, doors)

    def describe(self, floor: Floor) -> str:
        return f"Flipped {phrase(find_all(floor.openings, self.openings, 'opening'))}"

    def subjects(self) -> tuple[UUID | str, ...]:
        return self.openings
