"""Add a column, a stair or a lift."""

from typing import Literal
from uuid import UUID

from planlift.editing.lookup import check_unused, put
from planlift.editing.operation import Operation, Point
from planlift.editing.outline import outline_of
from planlift.model.elements import Column, Lift, Stair
from planlift.model.floor import Floor

KINDS: dict[str, type[Column | Stair | Lift]] = {"column": Column, "stair": Stair, "lift": Lift}


class AddFootprint(Operation, frozen=True):
    id: UUID
    kind: Literal["column", "stair", "lift"]
    outline: tuple[Point, ...]

    def draft(self, floor: Floor) -> Floor:
        check_unused(floor, self.id)
        return put(floor, [KINDS[self.kind](id=self.id, outline=outline_of(self.outline, self.kind))])

    def describe(self, floor: Floor) -> str:
        return f"Added a {self.kind}"
