"""Keeping what people have entered when a floor is recognised again, or from a revised drawing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from shapely import Polygon

from planlift.editing.operations.lock_opening import LOCKABLE
from planlift.model.affine import Affine
from planlift.model.axis import axes
from planlift.model.elements import Lift, Opening, Room, Stair
from planlift.model.floor import Floor, ScaleSource
from planlift.model.identity import ROOM_DATA, has_data, is_blank, overlaps, within_hidden
from planlift.model.rooms import form_rooms
from planlift.model.transform import transform

# Two rooms are one if this share of the smaller lies in the larger: so the larger part of a split matches.
LEAST_SHARED = 0.5
# A door within half a leaf of a locked one is that door.
SAME_DOOR_M = 0.45


def carry_over(old: Floor, new: Floor, to_old: Affine | None = None) -> Floor:
    """A newly recognised floor in the old one's place, with the old one's IDs, data, pins and settings.

    `to_old` maps the new floor's metres to the old one's. Leave it out when both are of the same sheet.
    """
    to_old = to_old or new.to_sheet.then(old.to_sheet.inverse())
    if new.scale_source is not ScaleSource.USER and (
        old.scale_source is ScaleSource.USER or new.scale_source is ScaleSource.ESTIMATE
    ):
        new = replace(transform(new, to_old), scale_source=old.scale_source)
    else:
        to_new_scale = Affine.stretch(1 / to_old.scale, 1 / to_old.scale)
        old, new = transform(old, to_new_scale), transform(new, to_old.then(to_new_scale))
    new = form_rooms(new)
    olds = (*old.rooms, *old.unplaced_rooms)
    was = matches([room.centre_line for room in olds], [room.centre_line for room in new.rooms])
    lost = [room for index, room in enumerate(olds) if index not in was.values()]
    hidden = within_hidden(olds, [room.centre_line for room in new.rooms])
    rooms = [replace(room, hidden=True) if j in hidden else room for j, room in enumerate(new.rooms)]
    return replace(
        old,
        junctions=new.junctions,
        walls=new.walls,
        dividers=new.dividers,
        openings=_with_locks(old, new),
        columns=new.columns,
        stairs=_with_old_ids(old.stairs, new.stairs),
        lifts=_with_old_ids(old.lifts, new.lifts),
        rooms=tuple(_inherit(olds[was[j]], room) if j in was else room for j, room in enumerate(rooms)),
        unplaced_rooms=tuple(room for room in lost if has_data(room) and _was_entered(room)),
        doubts=new.doubts,
        checked=False,
        scale_source=new.scale_source,
        page=new.page,
        to_sheet=new.to_sheet,
        weights=new.weights,
    )


def matches(olds: Sequence[Polygon], news: Sequence[Polygon]) -> dict[int, int]:
    """For the index of each new polygon that has one, the index of the old one that it continues."""
    found: dict[int, int] = {}
    for i, j, shared_m2 in overlaps(olds, news):
        if (
            j not in found
            and i not in found.values()
            and shared_m2 > LEAST_SHARED * min(olds[i].area, news[j].area)
        ):
            found[j] = i
    return found


def _was_entered(room: Room) -> bool:
    """Whether it holds anything that no drawing could give again."""
    return bool(room.hidden or room.typed or room.fields or room.department or room.capacity is not None)


def _inherit(old: Room, new: Room) -> Room:
    kept: dict[str, Any] = {
        name: getattr(old, name)
        for name in (*ROOM_DATA, "kind")
        if name in old.typed or is_blank(getattr(new, name))
    }
    return replace(new, **kept, id=old.id, fields=new.fields | old.fields, typed=old.typed)


def _with_old_ids[E: Stair | Lift](olds: tuple[E, ...], news: tuple[E, ...]) -> tuple[E, ...]:
    """Links between floors name these by ID. One that a person drew or confirmed stays, found or not."""
    was = matches([old.outline for old in olds], [new.outline for new in news])
    found = (replace(new, id=olds[was[j]].id) if j in was else new for j, new in enumerate(news))
    return (*found, *(old for i, old in enumerate(olds) if i not in was.values() and old.confidence == 1))


def _with_locks(old: Floor, new: Floor) -> tuple[Opening, ...]:
    old_axes, new_axes = axes(old), axes(new)
    locks = [old_axes[door.wall].point(door.middle_m) for door in old.openings if door.locked]
    return tuple(
        replace(door, locked=True)
        if door.kind in LOCKABLE
        and any(abs(new_axes[door.wall].point(door.middle_m) - lock) < SAME_DOOR_M for lock in locks)
        else door
        for door in new.openings
    )
