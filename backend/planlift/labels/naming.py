"""Giving each room what its stamps say."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from planlift.labels.stamps import Stamp, room_indices
from planlift.labels.terms import says_enclosed, use_of
from planlift.model.elements import Room, RoomKind
from planlift.model.floor import Floor

# A smaller closet is a piece of furniture.
LEAST_CLOSET_M2 = 0.5
_KINDS = {"void": RoomKind.VOID, "outdoor": RoomKind.OUTDOOR}


def name_rooms(floor: Floor, stamps: Sequence[Stamp]) -> Floor:
    held: dict[int | None, list[Stamp]] = defaultdict(list)
    for stamp, index in zip(stamps, room_indices(floor, [stamp.middle for stamp in stamps]), strict=True):
        held[index].append(stamp)
    return replace(
        floor, rooms=tuple(_named(room, held[i]) if i in held else room for i, room in enumerate(floor.rooms))
    )


def _named(room: Room, stamps: list[Stamp]) -> Room:
    stamps = sorted(stamps, key=lambda stamp: (-_rank(stamp), stamp.middle.imag, stamp.middle.real))
    names = [stamp for stamp in stamps if stamp.name]
    # "Living" and "Dining" both name the room. A cupboard or an unknown word beside them does not.
    names = names[:1] + [stamp for stamp in names[1:] if _rank(stamp) >= 2]
    name = " / ".join(dict.fromkeys(stamp.name.rstrip("/ ") for stamp in names))
    return replace(
        room,
        name=name,
        number=" / ".join(dict.fromkeys(stamp.number for stamp in stamps if stamp.number)),
        use=next(filter(None, (use_of(stamp.name) for stamp in names)), ""),
        kind=_kind(room, stamps, names),
        printed_area_m2=sum(stamp.area_m2 or 0 for stamp in stamps) or None,
    )


def _rank(stamp: Stamp) -> int:
    if stamp.area_m2 or stamp.number:
        return 3
    return {"": 0, "closet": 1}.get(stamp.use, 2)


def _kind(room: Room, stamps: list[Stamp], names: list[Stamp]) -> RoomKind:
    """A label that says what the space is outranks what the network made of it."""
    kinds = {
        RoomKind.ROOM if says_enclosed(stamp.name) else _KINDS.get(stamp.use, RoomKind.ROOM)
        for stamp in names
        # A cupboard is no room for having a name.
        if stamp.use and (stamp.use != "closet" or room.area_m2 >= LEAST_CLOSET_M2)
    }
    # Shafts are numbered too, but the open air is not.
    if not kinds and room.kind is RoomKind.OUTDOOR and any(stamp.number for stamp in stamps):
        return RoomKind.ROOM
    return kinds.pop() if len(kinds) == 1 else room.kind
