"""Lock or unlock doors."""

from dataclasses import replace
from typing import ClassVar
from uuid import UUID

from planlift.editing.errors import InvalidEdit
from planlift.editing.lookup import find_all, put
from planlift.editing.operation import Operation
from planlift.editing.words import phrase
from planlift.model.elements import OpeningKind
from planlift.model.floor import Floor

LOCKABLE = (OpeningKind.DOOR, OpeningKind.GARAGE_DOOR)


class LockOpening(Operation, frozen=True):
    in_metres: ClassVar[bool] = False

    openings: tuple[UUID, ...]
    locked: bool = True

    def draft(self, floor: Floor) -> Floor:
        doors = [one for one in find_all(floor.openings, self.openings, "opening") if one.kind in LOCKABLE]
        if not doors:
            raise InvalidEdit("Only a door or a garage door can be locked.")
        return put(floor, [replace(door, locked=self.locked) for door in doors])

    def describe(self, floor: Floor) -> str:
        doors = phrase(find_all(floor.openings, self.openings, "opening"))
        return f"Locked {doors}" if self.locked else f"Unlocked {doors}"

    def subjects(self) -> tuple[UUID | str, ...]:
        return self.openings
