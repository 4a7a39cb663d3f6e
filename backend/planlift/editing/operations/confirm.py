"""Say that recognition got some elements right."""

from dataclasses import replace
from typing import ClassVar
from uuid import UUID

from planlift.editing.lookup import everything, find_all, put
from planlift.editing.operation import Operation
from planlift.editing.words import phrase
from planlift.model.floor import Doubt, Floor


class Confirm(Operation, frozen=True):
    """Gives them full confidence."""

    in_metres: ClassVar[bool] = False

    ids: tuple[UUID, ...]

    def draft(self, floor: Floor) -> Floor:
        parts = find_all(everything(replace(floor, unplaced_rooms=())), self.ids, "element")
        return put(floor, [replace(part, confidence=1.0) for part in parts if not isinstance(part, Doubt)])

    def describe(self, floor: Floor) -> str:
        return f"Confirmed {phrase(find_all(everything(floor), self.ids, 'element'))}"
