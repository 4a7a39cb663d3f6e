"""Splitting a wall or a divider in two."""

from dataclasses import replace
from uuid import UUID

from shapely import Polygon

from planlift.model.axis import Axis, axis_of_edge
from planlift.model.elements import Divider, Junction, Wall
from planlift.model.floor import Floor
from planlift.model.ids import derived_id
from planlift.model.outlines import wall_bodies

# A jamb may lie at the very end of its wall, where a split would leave a half with no direction.
LEAST_HALF_M = 0.001


def split_edge[E: Wall | Divider](floor: Floor, edge: E, along_m: float) -> tuple[Floor, E, E]:
    """The floor with a new junction on an edge, and the edge's two halves. The first keeps its ID."""
    axis = axis_of_edge(floor, edge)
    place = axis.point(along_m)
    taken = {junction.id for junction in floor.junctions}
    junction = Junction(id=derived_id(edge.id, "junction", place, taken), x_m=place.real, y_m=place.imag)
    edges: list[Wall | Divider] = [*floor.walls, *floor.dividers]
    first, second = halves(
        edge, axis, junction, derived_id(edge.id, "half", place, {old.id for old in edges})
    )
    index = [old.id.int for old in edges].index(edge.id.int)
    edges[index : index + 1] = first, second
    openings = tuple(
        replace(opening, wall=second.id, start_m=opening.start_m - along_m, end_m=opening.end_m - along_m)
        if opening.wall.int == edge.id.int and opening.start_m >= along_m
        else opening
        for opening in floor.openings
    )
    floor = replace(
        floor,
        junctions=(*floor.junctions, junction),
        walls=tuple(edge for edge in edges if isinstance(edge, Wall)),
        dividers=tuple(edge for edge in edges if isinstance(edge, Divider)),
        openings=openings,
    )
    return floor, first, second


def halves[E: Wall | Divider](edge: E, axis: Axis, junction: Junction, second_id: UUID) -> tuple[E, E]:
    first, second = replace(edge, end=junction.id), replace(edge, id=second_id, start=junction.id)
    if isinstance(first, Wall) and isinstance(second, Wall):
        along_m = axis.nearest(junction.place)
        first = replace(first, bulge=axis.bulge_between(0, along_m))
        second = replace(second, bulge=axis.bulge_between(along_m, axis.length_m))
    return first, second


def split_severed(floor: Floor) -> Floor:
    """Split each wall that a thicker one cuts right through, inside that one, so that both pieces show."""
    while severed := _severed(floor):
        before = floor
        for wall_id, pieces in severed:
            wall = next(wall for wall in floor.walls if wall.id.int == wall_id.int)
            axis = axis_of_edge(floor, wall)
            extents = sorted(
                sorted(axis.nearest(complex(*point)) for point in piece.exterior.coords)
                for piece in pieces[:2]
            )
            hidden_from_m, hidden_to_m = extents[0][-1], extents[1][0]
            along_m = beside_openings(floor, wall, (hidden_from_m + hidden_to_m) / 2)
            if hidden_from_m < hidden_to_m and LEAST_HALF_M < along_m < axis.length_m - LEAST_HALF_M:
                floor, _, _ = split_edge(floor, wall, along_m)
        if floor is before or len(severed) <= len(_severed(floor)):
            break
    return floor


def _severed(floor: Floor) -> list[tuple[UUID, tuple[Polygon, ...]]]:
    bodies = zip(floor.walls, wall_bodies(floor), strict=True)
    return [(wall.id, body.pieces) for wall, body in bodies if len(body.pieces) > 1]


def beside_openings(floor: Floor, edge: Wall | Divider, along_m: float) -> float:
    """An opening lies in one wall, so a wall is split at a jamb and never between jambs."""
    for opening in floor.openings:
        if opening.wall.int == edge.id.int and opening.start_m < along_m < opening.end_m:
            return min(opening.start_m, opening.end_m, key=lambda jamb_m: abs(jamb_m - along_m))
    return along_m
