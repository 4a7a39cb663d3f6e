"""Taking away the walls that are only the rim of a bath, a shower tray or a cubicle."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from uuid import UUID

import shapely

from planlift.labels.stamps import Stamp
from planlift.model.axis import axes
from planlift.model.elements import Room, RoomKind
from planlift.model.floor import Floor
from planlift.model.parts import keep_edges
from planlift.model.plane import coordinates
from planlift.model.rooms import form_rooms
from planlift.spaces.access import links, links_by_room
from planlift.spaces.claims import BAD_FIT, GOOD_FIT, claims_by_room, misfit, printed_m2
from planlift.spaces.kinds import SHAFT_M2

ON_BOUNDARY_M = 0.001
USES_WITH_CUBICLES = ("toilet", "changing")


def open_fittings(floor: Floor, stamps: Mapping[int, Sequence[Stamp]]) -> Floor:
    """A small space is part of the room beside it if that room's printed area counts it, as no duct's is."""
    claims = claims_by_room(floor, stamps)
    small = [room for index, room in enumerate(floor.rooms) if room.area_m2 < SHAFT_M2 and not claims[index]]
    rims: set[UUID] = set()
    for room, own in zip(floor.rooms, claims, strict=True):
        stated_m2 = printed_m2(own)
        if not stated_m2 or room.area_m2 > stated_m2 * (1 - BAD_FIT):
            continue
        beside = [other for other in small if _walls_between(floor, [room, other])]
        choices = [[other] for other in beside if other.kind is RoomKind.VOID]
        if own[0].stamp.use in USES_WITH_CUBICLES:
            doored = {link.beyond(room) for link in links_by_room(floor, links(floor))[room.id]}
            choices.append([other for other in beside if other in doored])
        for fittings in filter(None, choices):
            between = _walls_between(floor, [room, *fittings])
            whole_m2 = room.area_m2 + sum(other.area_m2 for other in fittings) + sum(between.values())
            if misfit(whole_m2, stated_m2) < GOOD_FIT:
                rims.update(between)
                small = [other for other in small if other not in fittings]
                break
    return form_rooms(keep_edges(floor, axes(floor).keys() - rims)) if rims else floor


def _walls_between(floor: Floor, rooms: Sequence[Room]) -> dict[UUID, float]:
    """The walls with one of the rooms on each side, and the square metres that each stands on."""
    if not any(a.centre_line.intersects(b.centre_line) for a, b in combinations(rooms, 2)):
        return {}
    axis_of = axes(floor)
    middles = [axis_of[wall.id].point(axis_of[wall.id].length_m / 2) for wall in floor.walls]
    points = shapely.points(coordinates(middles))
    sides = shapely.dwithin([[room.centre_line] for room in rooms], points, ON_BOUNDARY_M).sum(0)
    return {
        wall.id: wall.thickness_m * axis_of[wall.id].length_m
        for wall, count in zip(floor.walls, sides, strict=True)
        if count > 1
    }
