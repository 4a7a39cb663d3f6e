"""Where each opening is, and which spaces it joins."""

from dataclasses import dataclass
from uuid import UUID

from planlift.model.axis import axes
from planlift.model.elements import Opening, OpeningKind, Room
from planlift.model.floor import Floor
from planlift.model.places import rooms_at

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
    """The spaces on the two sides of each opening's axis, whatever stands in front of it."""
    axis_of, rooms = axes(floor), [*floor.rooms, None]
    left, right = (
        rooms_at(floor, [axis_of[one.wall].point(one.middle_m, left_m) for one in floor.openings])
        for left_m in (BESIDE_M, -BESIDE_M)
    )
    return [Link(one, rooms[i], rooms[j]) for one, i, j in zip(floor.openings, left, right, strict=True)]


def door_places(floor: Floor) -> list[tuple[Opening, complex]]:
    """Each door, with the middle of its span."""
    axis_of = axes(floor)
    doors = (opening for opening in floor.openings if opening.kind is OpeningKind.DOOR)
    return [(door, axis_of[door.wall].point(door.middle_m)) for door in doors]


def links_by_room(floor: Floor, every: list[Link]) -> dict[UUID, list[Link]]:
    """The openings that lead out of each room."""
    found: dict[UUID, list[Link]] = {room.id: [] for room in floor.rooms}
    for link in every:
        for room in (link.left, link.right):
            if room and link.left is not link.right:
                found[room.id].append(link)
    return found
