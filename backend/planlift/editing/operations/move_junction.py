"""Drag a junction."""

from dataclasses import replace
from uuid import UUID

from planlift.editing.drawing import landing
from planlift.editing.lookup import find, put
from planlift.editing.moving import move_junctions
from planlift.editing.operation import Operation, Point
from planlift.model.floor import Floor


class MoveJunction(Operation, frozen=True):
    """Its walls follow. Dropped on a wall or on another junction, it joins that."""

    junction: UUID
    to: Point

    def draft(self, floor: Floor) -> Floor:
        junction = find(floor.junctions, self.junction, "junction")
        to = landing(floor, complex(*self.to), moving={junction.id})
        return put(
            move_junctions(floor, [junction.id], to - junction.place),
            [replace(junction, x_m=to.real, y_m=to.imag)],
        )

    def describe(self, floor: Floor) -> str:
        return "Moved a junction"

    def subjects(self) -> tuple[UUID | str, ...]:
        return (self.junction,)
