"""Taking away the walls that are only the rim of a bath, a shower tray or a cubicle."""

from collections.abc import Mapping, Sequence
from uuid import UUID

import numpy as np
import shapely

from planlift.labels.stamps import Stamp
from planlift.model.axis import axes
from planlift.model.elements import Room, RoomKind
from planlift.model.floor import Floor
from planlift.model.parts import without_edges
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
    short = [
        (room, own[0].stamp.use, stated_m2)
        for room, own in zip(floor.rooms, claims, strict=True)
        if (stated_m2 := printed_m2(own)) and room.area_m2 <= stated_m2 * (1 - BAD_FIT)
    ]
    small = [
        room for room, own in zip(floor.rooms, claims, strict=True) if room.area_m2 < SHAFT_M2 and not own
    ]
    if not (short and small):
        return floor
    tree, partitions = shapely.STRtree([room.centre_line for room in small]), _Partitions(floor)
    links_of = links_by_room(floor, links(floor))
    rims: set[UUID] = set()
    taken: set[UUID] = set()
    for room, use, stated_m2 in short:
        touching = (small[index] for index in sorted(tree.query(room.centre_line, "intersects")))
        beside = [other for other in touching if other.id not in taken and partitions.between([room, other])]
        choices = [[other] for other in beside if other.kind is RoomKind.VOID]
        if use in USES_WITH_CUBICLES:
            doored = {beyond.id for link in links_of[room.id] if (beyond := link.beyond(room))}
            choices.append([other for other in beside if other.id in doored])
        for fittings in filter(None, choices):
            between = partitions.between([room, *fittings])
            whole_m2 = room.area_m2 + sum(other.area_m2 for other in fittings) + sum(between.values())
            if misfit(whole_m2, stated_m2) < GOOD_FIT:
                rims.update(between)
                taken.update(other.id for other in fittings)
                break
    return form_rooms(without_edges(floor, rims)) if rims else floor


class _Partitions:
    def __init__(self, floor: Floor) -> None:
        self._walls, self._axis_of = floor.walls, axes(floor)
        middles = coordinates([self._axis_of[wall.id].middle for wall in floor.walls])
        self._middles = shapely.STRtree(np.asarray(shapely.points(middles)))

    def between(self, rooms: Sequence[Room]) -> dict[UUID, float]:
        """The walls with one of the rooms on each side, and the square metres that each stands on."""
        _, near = self._middles.query([room.centre_line for room in rooms], "dwithin", ON_BOUNDARY_M)
        walls = (self._walls[index] for index in np.flatnonzero(np.bincount(near) > 1))
        return {wall.id: wall.thickness_m * self._axis_of[wall.id].length_m for wall in walls}
