"""Rooms with no way in."""

from collections.abc import Iterator

import shapely

from planlift.editing.operations import AddOpening, EditRooms, MergeRooms, RetypeOpening
from planlift.editing.words import phrase
from planlift.model.elements import Divider, OpeningKind, Room, RoomKind
from planlift.model.identity import has_data
from planlift.model.outlines import clear_spans
from planlift.review.item import Fix, Item, Kind, key_of, point_of
from planlift.review.survey import Survey
from planlift.spaces.kinds import SHAFT_M2

# A door needs this much wall.
LEAST_DOOR_M = 0.6


def doorless_rooms(survey: Survey) -> Iterator[Item]:
    floor = survey.floor
    ways_up = shapely.STRtree([way.outline.centroid for ways in (floor.stairs, floor.lifts) for way in ways])
    for room in floor.rooms:
        if (
            room.kind is RoomKind.ROOM
            and not _ways_in(survey, room)
            and not len(ways_up.query(room.centre_line, "contains"))
        ):
            void = Fix("Make it a void", EditRooms((room.id,), kind=RoomKind.VOID))
            fixes = list(_entrances(survey, room))
            fixes.insert(0 if room.area_m2 < SHAFT_M2 and not has_data(room) else len(fixes), void)
            yield Item(
                key=key_of(Kind.NO_DOOR, room.id),
                kind=Kind.NO_DOOR,
                place=point_of(room.net),
                message=f"There is no door into {phrase([room])}.",
                elements=(room.id,),
                fixes=tuple(fixes),
            )


def _ways_in(survey: Survey, room: Room) -> int:
    return sum(
        isinstance(edge, Divider)
        + sum(one.kind is not OpeningKind.WINDOW for one in survey.openings_in[edge.id])
        for edge, _ in survey.borders[room.id]
    )


def _entrances(survey: Survey, room: Room) -> Iterator[Fix]:
    """A room is most often entered from its best-connected neighbour, which is the hall or corridor."""
    clear = clear_spans(survey.floor)
    borders = sorted(
        (
            (wall, beyond if beyond and beyond.kind is RoomKind.ROOM else None)
            for wall, beyond in survey.borders[room.id]
        ),
        key=lambda border: (
            _ways_in(survey, border[1]) if border[1] else -1,
            survey.axes[border[0].id].length_m,
        ),
        reverse=True,
    )
    inner_windows = (window for wall, beyond in borders if beyond for window in survey.openings_in[wall.id])
    if window := next(inner_windows, None):
        yield Fix("Make its inner window a door", RetypeOpening((window.id,), OpeningKind.DOOR))
    for wall, _ in borders:
        if not survey.openings_in[wall.id] and clear[wall.id][1] - clear[wall.id][0] >= LEAST_DOOR_M:
            yield Fix(
                "Add a door",
                AddOpening(survey.new_id(room.id, "door"), wall.id, point_of(survey.axes[wall.id].middle)),
            )
            break
    if borders and (beyond := borders[0][1]):
        yield Fix(f"Merge it with {phrase([beyond])}", MergeRooms((beyond.id, room.id)))
