"""Add a door, a window, a garage door or a passage."""

from uuid import UUID

from planlift.editing.lookup import check_unused, find
from planlift.editing.operation import Operation, Point
from planlift.editing.placing import free_spans, place
from planlift.model.axis import axes
from planlift.model.elements import Hinge, Opening, OpeningKind, Side, Swing
from planlift.model.floor import Floor

USUAL_WIDTHS_M = {
    OpeningKind.DOOR: 0.9,
    OpeningKind.WINDOW: 1.2,
    OpeningKind.GARAGE_DOOR: 2.4,
    OpeningKind.PASSAGE: 0.9,
}
# Where its wall is short, an opening of no stated width takes what there is, down to this share of the usual.
LEAST_SHARE = 0.5


class AddOpening(Operation, frozen=True):
    """It goes as near to a point as its wall has space for."""

    id: UUID
    wall: UUID
    at: Point
    """Its middle. A door with no stated swing opens to the side of the wall that this lies on."""
    kind: OpeningKind = OpeningKind.DOOR
    width_m: float | None = None
    swing: Swing | None = None

    def draft(self, floor: Floor) -> Floor:
        check_unused(floor, self.id)
        wall = find(floor.walls, self.wall, "wall")
        local = axes(floor)[wall.id].locate(complex(*self.at))
        swing = self.swing or Swing(Hinge.START, Side.LEFT if local.imag >= wall.offset_m else Side.RIGHT)
        opening = Opening(
            id=self.id,
            wall=wall.id,
            kind=self.kind,
            start_m=0,
            end_m=0,
            swing=swing if self.kind is OpeningKind.DOOR else None,
        )
        width_m = self.width_m
        if width_m is None:
            usual_m, free_m = USUAL_WIDTHS_M[self.kind], max(b - a for a, b in free_spans(floor, opening))
            width_m = free_m if LEAST_SHARE * usual_m < free_m < usual_m else usual_m
        return place(floor, opening, local.real, width_m)

    def describe(self, floor: Floor) -> str:
        return f"Added a {self.kind.value.replace('_', ' ')}"
