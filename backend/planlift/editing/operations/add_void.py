"""Cut a void, such as an atrium, out of the floor."""

from dataclasses import replace
from uuid import UUID

from planlift.editing.drawing import end_at, landing
from planlift.editing.errors import InvalidEdit
from planlift.editing.lookup import check_unused, put
from planlift.editing.operation import Operation, Point
from planlift.editing.outline import outline_of
from planlift.editing.settle import settle
from planlift.model.elements import Divider, RoomKind
from planlift.model.floor import Floor
from planlift.model.ids import derived_id
from planlift.model.outlines import GRID_M
from planlift.model.plane import polygon_parts
from planlift.model.rooms import form_rooms

# A room that is left with less than this share of itself has become part of the void.
LEAST_SHARE = 0.1


class AddVoid(Operation, frozen=True):
    """Draws dividers round an outline, where no wall runs, and makes what they enclose a void."""

    id: UUID
    outline: tuple[Point, ...]

    def result(self, floor: Floor) -> Floor:
        check_unused(floor, self.id)
        landed = [landing(floor, complex(*corner), spare_openings=True) for corner in self.outline]
        outline = outline_of([(corner.real, corner.imag) for corner in landed], "void")
        corners = [end_at(floor, complex(*corner), self.id) for corner in outline.exterior.coords[:-1]]
        dividers = [
            Divider(id=derived_id(start.id, "divider"), start=start.id, end=end.id)
            for start, end in zip(corners, corners[1:] + corners[:1], strict=True)
            if start.id != end.id
        ]
        rooms = []
        for room in floor.rooms:
            if room.centre_line.intersects(outline):
                # However large the void, the room that it is cut from is what lies round it.
                rest = polygon_parts(
                    room.centre_line.difference(outline, grid_size=GRID_M),
                    LEAST_SHARE * room.centre_line.area,
                )
                rooms.append(replace(room, centre_line=rest[0]) if rest else room)
        draft = put(floor, [*corners, *dividers, *rooms])
        settled = form_rooms(settle(floor, draft))
        inside = [room for room in settled.rooms if outline.contains(room.net.representative_point())]
        if not inside:
            raise InvalidEdit("There is no free floor inside that outline.")
        voids = [
            replace(room, kind=RoomKind.VOID, typed=tuple(sorted({*room.typed, "kind"}))) for room in inside
        ]
        old = {room.id for room in (*floor.rooms, *floor.unplaced_rooms)}
        new = max((room for room in voids if room.id not in old), key=lambda room: room.area_m2, default=None)
        settled = put(settled, voids)
        return replace(settled, rooms=tuple(replace(r, id=self.id) if r is new else r for r in settled.rooms))

    def describe(self, floor: Floor) -> str:
        return "Added a void"
