"""Which spaces each opening joins."""

from dataclasses import dataclass
from uuid import UUID

import shapely

from planlift.model.axis import axes
from planlift.model.elements import Opening, Room
from planlift.model.floor import Floor

# How far from a wall's axis to look for the space beside it.
BESIDE_M = 0.01


@dataclass(frozen=True)
class Link:
    opening: Opening
    left: Room | None
    right: Room | None
    """None is the open air."""

    def beyond(self, room: Room) -> Room | None:
        return self.right if self.left is room else self.left


def links(floor: Floor) -> list[Link]:
    tree = shapely.STRtree([room.centre_line for room in floor.rooms])
    axis_of = axes(floor)

    def room_at(opening: Opening, left_m: float) -> Room | None:
        point = axis_of[opening.wall].point(opening.middle_m, left_m)
        return next(
            (floor.rooms[i] for i in tree.query(shapely.Point(point.real, point.imag), "within")), None
        )

    return [
        Link(opening, room_at(opening, BESIDE_M), room_at(opening, -BESIDE_M)) for opening in floor.openings
    ]


def links_by_room(floor: Floor, every: list[Link]) -> dict[UUID, list[Link]]:
    """The openings that lead out of each room."""
    found: dict[UUID, list[Link]] = {room.id: [] for room in floor.rooms}
    for link in every:
        for room in (link.left, link.right):
            if room and link.left is not link.right:
                found[room.id].append(link)
    return found
