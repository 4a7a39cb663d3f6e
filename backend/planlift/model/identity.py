"""Which of a floor's newly derived spaces is which of its rooms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from shapely import Polygon

from planlift.model.elements import Room
from planlift.model.floor import Floor
from planlift.model.ids import derived_id
from planlift.model.outlines import GRID_M, LEAST_SPACE_M2

# What people know of a room, as opposed to what its walls say.
ROOM_DATA = ("name", "number", "use", "department", "capacity")


@dataclass(frozen=True)
class Space:
    centre_line: Polygon
    net: Polygon
    key: tuple[bytes, bytes]
    """Both polygons as WKB, to find the rooms that have not changed."""


def is_blank(value: object) -> bool:
    return value is None or value == ""


def has_data(room: Room) -> bool:
    return room.hidden or bool(room.fields) or not all(is_blank(getattr(room, name)) for name in ROOM_DATA)


def merged(kept: Room, gone: Room) -> Room:
    """A room that has taken in another, and whatever it lacked of the other's data.

    What a person typed in the other also replaces what was only read from the drawing.
    """
    taken: dict[str, Any] = {
        name: getattr(gone, name)
        for name in ROOM_DATA
        if not is_blank(getattr(gone, name))
        and (is_blank(getattr(kept, name)) or (name in gone.typed and name not in kept.typed))
    }
    both_m2 = kept.printed_area_m2 and gone.printed_area_m2 and kept.printed_area_m2 + gone.printed_area_m2
    return replace(
        kept,
        **taken,
        fields=gone.fields | kept.fields,
        hidden=kept.hidden or gone.hidden,
        printed_area_m2=both_m2 or kept.printed_area_m2 or gone.printed_area_m2,
        typed=tuple(sorted({*kept.typed, *(taken.keys() & gone.typed)})),
    )


def overlaps(first: Sequence[Polygon], second: Sequence[Polygon]) -> Iterator[tuple[int, int, float]]:
    """The indices of the pairs that share area, with that area, largest first."""
    ones, others = np.array(first, object), np.array(second, object)
    # Neighbours share only a side, and far outnumber the rest.
    i, j = shapely.STRtree(others).query(shapely.buffer(ones, -2 * GRID_M, join_style="bevel"), "intersects")
    shared_m2 = shapely.area(shapely.intersection(ones[i], others[j], grid_size=GRID_M))
    for pair in np.lexsort((j, i, -shared_m2.round(6))):
        if shared_m2[pair] > LEAST_SPACE_M2:
            yield int(i[pair]), int(j[pair]), float(shared_m2[pair])


def within_hidden(rooms: Sequence[Room], shapes: Sequence[Polygon]) -> set[int]:
    """The indices of the shapes that lie mostly in a hidden room, or hold most of one."""
    hidden = [room.centre_line for room in rooms if room.hidden]
    pairs = overlaps(hidden, shapes) if hidden else ()
    return {j for i, j, shared_m2 in pairs if shared_m2 > min(hidden[i].area, shapes[j].area) / 2}


def with_spaces(floor: Floor, spaces: Sequence[Space]) -> Floor:
    """Give each room the space that it shares most with. Rooms keep their order, and new ones come last."""
    free = {space.key: space for space in spaces}
    polygons = np.array([(room.centre_line, room.net) for room in floor.rooms], object).reshape(-1, 2)
    keys = shapely.to_wkb(polygons).tolist()
    changed = [room for room, key in zip(floor.rooms, keys, strict=True) if not free.pop(tuple(key), None)]
    if not changed and not free:
        return floor
    open_spaces = list(free.values())
    lines = [space.centre_line for space in open_spaces]
    holders: dict[int, Room] = {}
    lost = dict(enumerate(changed))
    pairs = list(overlaps([room.centre_line for room in changed], lines))
    for i, j, _ in pairs:
        if i in lost and j not in holders:
            holders[j] = lost.pop(i)
    for i, j, shared_m2 in pairs:
        if i in lost and shared_m2 > lost[i].centre_line.area / 2:
            holders[j] = merged(holders[j], lost.pop(i))
    unplaced = dict(enumerate(floor.unplaced_rooms))
    for i, j, shared_m2 in overlaps([room.centre_line for room in floor.unplaced_rooms], lines):
        if i in unplaced and j not in holders and shared_m2 > unplaced[i].centre_line.area / 2:
            holders[j] = unplaced.pop(i)

    rooms = {room.id: room for room in floor.rooms}
    taken = {*rooms, *(room.id for room in floor.unplaced_rooms)}
    for room_id in {room.id for room in changed} - {room.id for room in holders.values()}:
        del rooms[room_id]
    hidden = within_hidden([*changed, *floor.unplaced_rooms], lines)
    for j, space in enumerate(open_spaces):
        if j in holders:
            room = replace(holders[j], centre_line=space.centre_line, net=space.net)
        else:
            inside = space.net.representative_point()
            room_id = derived_id(floor.id, "room", complex(inside.x, inside.y), taken)
            room = Room(id=room_id, centre_line=space.centre_line, net=space.net, hidden=j in hidden)
        rooms[room.id] = room
    worth_keeping = [room for room in lost.values() if has_data(room) or room.printed_area_m2]
    unplaced_rooms = (*unplaced.values(), *worth_keeping)
    return replace(floor, rooms=tuple(rooms.values()), unplaced_rooms=unplaced_rooms)
