"""Rooms that are open to the outdoors: closed only by a guess, or no longer closed at all."""

from collections.abc import Iterator
from itertools import pairwise

import shapely

from planlift.editing.limits import LEAST_LENGTH_M
from planlift.editing.operations import Batch, Confirm, Delete, DrawWall
from planlift.editing.words import phrase
from planlift.model.elements import Divider, Room, RoomKind
from planlift.review.item import Fix, Item, Kind, key_of, point_of
from planlift.review.survey import Survey
from planlift.spaces.access import BESIDE_M


def open_sides(survey: Survey) -> Iterator[Item]:
    """Recognition draws a divider where it sees indoors meet the open air with no wall."""
    for edge, left, right in survey.sides:
        room, axis = left or right, survey.axes[edge.id]
        guessed = isinstance(edge, Divider) and edge.confidence < 1 and axis.length_m > 2 * LEAST_LENGTH_M
        if guessed and room and not (left and right) and room.kind is RoomKind.ROOM:
            wall = DrawWall(survey.new_id(edge.id, "closing"), point_of(axis.start), point_of(axis.end))
            yield Item(
                key=key_of(Kind.LEAK, edge.id),
                kind=Kind.LEAK,
                place=point_of(axis.middle),
                message=f"No wall parts {phrase([room])} from outdoors for {axis.length_m:.2f} m.",
                elements=(edge.id,),
                fixes=(Fix("Close it with a wall", wall), Fix("It is open here", Confirm((edge.id,)))),
            )


def unplaced_rooms(survey: Survey) -> Iterator[Item]:
    for room in survey.floor.unplaced_rooms:
        leaks = survey.rooms_at([complex(*point_of(room.centre_line))]) == [None]
        walls = _missing_walls(survey, room) if leaks else ()
        kind = Kind.LEAK if walls else Kind.LOST_ROOM
        close = (Fix("Close it with walls", Batch(walls, "Closed a room")),) if walls else ()
        yield Item(
            key=key_of(kind, room.id),
            kind=kind,
            place=point_of(room.centre_line),
            message=f"Walls no longer enclose {phrase([room])}. Its data returns when they do.",
            elements=(room.id,),
            fixes=(*close, Fix("Discard its data", Delete((room.id,)))),
        )


def _missing_walls(survey: Survey, room: Room) -> tuple[DrawWall, ...]:
    boundary = room.centre_line.exterior
    standing = survey.edge_tree.geometries[survey.edge_tree.query(boundary, "dwithin", BESIDE_M)]
    missing = shapely.line_merge(boundary - shapely.union_all(shapely.buffer(standing, BESIDE_M)))
    sides = [
        (start, end)
        for run in shapely.get_parts(missing)
        for start, end in pairwise(run.simplify(LEAST_LENGTH_M).coords)
        if abs(complex(*end) - complex(*start)) > 3 * LEAST_LENGTH_M
    ]
    return tuple(DrawWall(survey.new_id(room.id, f"side {i}"), *side) for i, side in enumerate(sides))
