"""Telling rooms from the other spaces that walls enclose."""

from collections.abc import Callable
from dataclasses import replace
from uuid import UUID

from planlift.model.elements import OpeningKind, Room, RoomKind
from planlift.model.floor import Floor
from planlift.spaces.access import Link, links, links_by_room

# The smallest toilet is larger and wider than this. Anything less is a duct or a fitted cupboard.
LEAST_ROOM_M2 = 0.6
LEAST_WIDTH_M = 0.75
# A space with no way in is a shaft up to this size. A larger one is a room whose door was missed.
SHAFT_M2 = 3.0
# A light well takes less than this share of its floor.
LIGHT_WELL_SHARE = 0.2

type Indoors = Callable[[Room], float]
"""How likely a space is to be indoors, from 0 to 1."""


def too_narrow(room: Room) -> bool:
    return room.area_m2 < LEAST_ROOM_M2 or room.net.buffer(-LEAST_WIDTH_M / 2).is_empty


def classify_rooms(floor: Floor, indoors: Indoors) -> Floor:
    links_of = links_by_room(floor, links(floor))
    has_doors = sum(opening.is_hinged_door for opening in floor.openings) > 1
    most_m2 = LIGHT_WELL_SHARE * sum(room.area_m2 for room in floor.rooms)

    def classify(room: Room) -> Room:
        sure = indoors(room)
        if sure < 0.5:
            return replace(room, kind=RoomKind.OUTDOOR, confidence=1 - sure)
        entered = any(link.opening.kind is not OpeningKind.WINDOW for link in links_of[room.id])
        if too_narrow(room) or (not entered and room.area_m2 < SHAFT_M2):
            return replace(room, kind=RoomKind.VOID, confidence=sure)
        is_roof = has_doors and not entered and _looks_inwards(room, links_of[room.id])
        if is_roof or (room.area_m2 < most_m2 and _light_well(room, links_of)):
            return replace(room, kind=RoomKind.OUTDOOR, confidence=0.5)
        return replace(room, kind=RoomKind.ROOM, confidence=sure if entered else sure / 2)

    return replace(floor, rooms=tuple(map(classify, floor.rooms)))


def _light_well(room: Room, links_of: dict[UUID, list[Link]]) -> bool:
    """Whether a space has no door, while a room that looks into it has one that is clearly drawn."""
    own = links_of[room.id]
    inner = [link.opening for link in own if link.beyond(room)]
    if any(opening.is_hinged_door or opening.kind is OpeningKind.PASSAGE for opening in inner):
        return False
    lookers = [link.beyond(room) for link in own if link.opening.kind is OpeningKind.WINDOW]
    return any(link.opening.is_hinged_door for looker in lookers if looker for link in links_of[looker.id])


def _looks_inwards(room: Room, windows: list[Link]) -> bool:
    """A room whose door was missed has its windows in the outer wall. A flat roof has them all inside."""
    return bool(windows) and all(link.beyond(room) for link in windows)
