"""Change a pin's kind or note."""

from dataclasses import replace
from typing import ClassVar
from uuid import UUID

from planlift.editing.lookup import find, put
from planlift.editing.operation import Operation
from planlift.editing.operations.add_pin import pin_kind
from planlift.model.floor import Floor


class EditPin(Operation, frozen=True):
    in_metres: ClassVar[bool] = False

    pin: UUID
    kind: str | None = None
    note: str | None = None

    def draft(self, floor: Floor) -> Floor:
        pin = find(floor.pins, self.pin, "pin")
        kind = pin.kind if self.kind is None else pin_kind(self.kind)
        return put(floor, [replace(pin, kind=kind, note=pin.note if self.note is None else self.note)])

    def describe(self, floor: Floor) -> str:
        return "Edited a pin"

    def subjects(self) -> tuple[UUID | str, ...]:
        return (self.pin,)
