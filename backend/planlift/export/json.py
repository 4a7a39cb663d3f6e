"""planlift's own lossless document."""

from collections.abc import Iterator

import numpy as np
import shapely

from planlift.editing.limits import MOST_COUNT
from planlift.errors import UnreadableFile
from planlift.model.document import dump_building, load_building
from planlift.model.elements import Column, Divider, Element, Lift, Stair, Wall
from planlift.model.floor import Building, Floor

# No building reaches this far from its origin, or this high.
FARTHEST_M = 100_000.0


def write(building: Building) -> bytes:
    return dump_building(building)


def read(data: bytes) -> Building:
    """A document that a user brings, which other programs may have changed, so it is checked."""
    building = load_building(data.removeprefix(b"\xef\xbb\xbf"))
    if not 0 <= building.ground < len(building.floors):
        raise UnreadableFile("This model has no ground floor.")
    if place := building.georeference:
        # Imported on use, since pyproj is slow to load and most buildings have no place yet.
        from planlift.buildings.georeference import georeference

        georeference(place.latitude, place.longitude, place.bearing_deg)
    ids = [id for floor in building.floors for id in (floor.id, *(each.id for each in _elements(floor)))]
    if len(set(ids)) < len(ids):
        raise UnreadableFile("This model is damaged: two of its elements have the same ID.")
    for number, floor in enumerate(building.floors, 1):
        if fault := next(_faults(floor), None):
            raise UnreadableFile(f"Floor {number} of this model is damaged: {fault}.")
    return building


def _elements(floor: Floor) -> tuple[Element, ...]:
    graph = (*floor.junctions, *floor.walls, *floor.dividers, *floor.openings)
    return (*graph, *floor.columns, *floor.stairs, *floor.lifts, *floor.pins, *floor.rooms)


def _faults(floor: Floor) -> Iterator[str]:
    at = {junction.id: (junction.x_m, junction.y_m) for junction in floor.junctions}
    edges: list[Wall | Divider] = [*floor.walls, *floor.dividers]
    for edge in edges:
        if edge.start not in at or edge.end not in at or at[edge.start] == at[edge.end]:
            yield f"{edge.id} does not join two junctions"
    walls = {wall.id for wall in floor.walls}
    yield from (f"the wall {wall.id} has no thickness" for wall in floor.walls if wall.thickness_m <= 0)
    for opening in floor.openings:
        if opening.wall not in walls or opening.width_m <= 0:
            yield f"the opening {opening.id} is not a span of a wall"
    symbols: list[Column | Stair | Lift] = [*floor.columns, *floor.stairs, *floor.lifts]
    shapes = [(each.id, each.outline) for each in symbols]
    shapes += [(room.id, shape) for room in floor.rooms for shape in (room.net, room.centre_line)]
    yield from (f"{id} has no proper outline" for id, shape in shapes if not (shape.is_valid and shape.area))
    points = [*at.values(), *shapely.get_coordinates([shape for _, shape in shapes])]
    points += [(pin.x_m, pin.y_m) for pin in floor.pins]
    points += [(wall.thickness_m, wall.offset_m) for wall in floor.walls]
    points += [(floor.to_building.c, floor.to_building.f), (floor.elevation_m or 0, 0)]
    if np.abs(points).max() > FARTHEST_M:
        yield f"it reaches further than {FARTHEST_M / 1000:g} km"
    for room in floor.rooms:
        if not 0 <= (room.capacity or 0) <= MOST_COUNT:
            yield f"the room {room.id} has a capacity of {room.capacity}"
    if not 0 < floor.height_m < FARTHEST_M:
        yield "it has no height"
    move = floor.to_building
    is_turn_and_shift = np.allclose((move.scale, move.a, move.b), (1, move.e, -move.d), rtol=0, atol=1e-6)
    if not is_turn_and_shift or not floor.to_sheet.scale:
        yield "its transforms are not valid"
