"""Wall outlines that meet at every junction with no gap and no overlap."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

import shapely
from shapely import MultiPolygon, Polygon

from planlift.model.axis import Axis, axis_between
from planlift.model.corners import Band, End, joined_ends, ring
from planlift.model.elements import Junction, Wall
from planlift.model.floor import Floor
from planlift.model.memo import Shape, geometries_of, near, remembered, remembered_lately, shape_of
from planlift.model.plane import coordinates, dot, polygon_parts

# Overlays round to this grid, so that shared edges stay shared and leave no slivers.
GRID_M = 1e-6
# Anything smaller that an overlay leaves is rounding, not wall.
CRUMB_M2 = 1e-5
# Free space smaller than a hand is a chink between walls, not a space of its own.
LEAST_SPACE_M2 = 0.01
# The walls round a chink are this close to each other.
KNOT_M = 0.1
# Walls that overlap can leave a chink, and so can one that is shorter than this many thicknesses.
STUB = 4
# The cosine of 45 degrees.
ACUTE = 0.7
# A chink that opens through a crack this narrow is still a chink.
CRACK_M = 5e-4


@dataclass(frozen=True, eq=False)
class Body:
    """What shows of a wall."""

    axis: Axis
    pieces: tuple[Polygon, ...]
    """Largest first. `split_severed` leaves no wall with more than one."""
    outline: Shape
    """The largest piece, or an empty polygon."""


@dataclass(frozen=True)
class _Joined:
    bands: list[Band]
    starts: list[End]
    ends: list[End]
    butts: set[tuple[int, int]]
    """The index of a wall, and of one that it butts against."""


def wall_outlines(floor: Floor) -> dict[UUID, Polygon]:
    """Each wall's footprint, its openings included. It is empty if thicker walls wholly hide the wall."""
    return {wall: pieces[0] if pieces else Polygon() for wall, pieces in wall_pieces(floor).items()}


def wall_pieces(floor: Floor) -> dict[UUID, list[Polygon]]:
    """What shows of each wall, largest first."""
    return {wall.id: list(body.pieces) for wall, body in zip(floor.walls, wall_bodies(floor), strict=True)}


def wall_bodies(floor: Floor) -> tuple[Body, ...]:
    """In the order of the floor's walls."""
    return _bodies(floor.junctions, floor.walls)


def clear_spans(floor: Floor) -> dict[UUID, tuple[float, float]]:
    """The stretch of each wall's axis that an opening may take: between the walls that meet its ends."""
    return dict(_clear_spans(floor.junctions, floor.walls))


@remembered_lately
def _clear_spans(junctions: tuple[Junction, ...], walls: tuple[Wall, ...]) -> dict[UUID, tuple[float, float]]:
    joined = _joined(junctions, walls)
    return {
        wall.id: (start.clear_m, end.length_m - end.clear_m)
        for wall, start, end in zip(walls, joined.starts, joined.ends, strict=True)
    }


@remembered
def _band(start: complex, end: complex, bulge: float, thickness_m: float, offset_m: float) -> Band:
    return Band(axis_between(start, end, bulge), thickness_m, offset_m)


@remembered_lately
def _joined(junctions: tuple[Junction, ...], walls: tuple[Wall, ...]) -> _Joined:
    at = {junction.id.int: junction.place for junction in junctions}
    bands = [_band(at[w.start.int], at[w.end.int], w.bulge, w.thickness_m, w.offset_m) for w in walls]
    meeting: dict[int, list[tuple[int, bool]]] = defaultdict(list)
    for index, wall in enumerate(walls):
        meeting[wall.start.int].append((index, True))
        meeting[wall.end.int].append((index, False))
    ends: dict[tuple[int, bool], End] = {}
    butts = set()
    for group in meeting.values():
        shaped = joined_ends(tuple([(bands[index], starts) for index, starts in group]))
        for member, end in zip(group, shaped, strict=True):
            ends[member] = end
            for host in end.hosts:
                butts.add((member[0], group[host][0]))
    indices = range(len(walls))
    return _Joined(bands, [ends[i, True] for i in indices], [ends[i, False] for i in indices], butts)


@remembered_lately
def _bodies(junctions: tuple[Junction, ...], walls: tuple[Wall, ...]) -> tuple[Body, ...]:
    joined = _joined(junctions, walls)
    shapes = list(map(_whole, joined.bands, joined.starts, joined.ends))
    neighbours = near(shapes, shapes, KNOT_M)
    hosts, betters = _rivals(shapes, neighbours, joined)
    # Each round reads only the round before, so that no change spreads along a chain of walls.
    for winners_of in (hosts, betters):
        before, shapes = shapes, shapes.copy()
        for loser, winners in winners_of.items():
            shapes[loser] = _less(before[loser], tuple([before[winner] for winner in winners]))
    stubs = (i for i, band in enumerate(joined.bands) if band.axis.length_m < STUB * band.thickness_m)
    pairs = (
        (a, b)
        for a, others in (*hosts.items(), *betters.items())
        for b in others
        if not _is_plain_corner(joined, a, b)
    )
    _fill_chinks(shapes, neighbours, {*stubs, *(index for pair in pairs for index in pair)})
    return tuple(map(_body, joined.bands, shapes))


@remembered
def _whole(band: Band, start: End, end: End) -> Shape:
    polygon = Polygon(coordinates(ring(band.axis, start, end)))
    return shape_of(shapely.make_valid(polygon, method="structure", keep_collapsed=False))


@remembered
def _body(band: Band, shape: Shape) -> Body:
    return Body(band.axis, tuple(polygon_parts(shape.geometry, CRUMB_M2)), _largest(shape))


@remembered
def _largest(shape: Shape) -> Shape:
    pieces = polygon_parts(shape.geometry, CRUMB_M2)
    largest = pieces[0] if pieces else Polygon()
    return shape if largest is shape.geometry else shape_of(largest)


def _rivals(
    shapes: list[Shape], neighbours: list[list[int]], joined: _Joined
) -> tuple[dict[int, list[int]], dict[int, list[int]]]:
    """Whom each wall yields shared area to: those that it butts against, then the thicker or earlier."""
    hosts: dict[int, list[int]] = defaultdict(list)
    betters: dict[int, list[int]] = defaultdict(list)
    for a, others in enumerate(neighbours):
        later = [b for b in others if b > a]
        for position in _overlapping(shapes[a], tuple([shapes[b] for b in later])):
            b = later[position]
            a_butts, b_butts = (a, b) in joined.butts, (b, a) in joined.butts
            a_yields = (
                a_butts if a_butts != b_butts else joined.bands[a].thickness_m < joined.bands[b].thickness_m
            )
            loser, winner = (a, b) if a_yields else (b, a)
            (hosts if a_butts != b_butts else betters)[loser].append(winner)
    return hosts, betters


@remembered
def _overlapping(shape: Shape, others: tuple[Shape, ...]) -> list[int]:
    return [
        position
        for position, other in enumerate(others)
        if _shared_box_m2(shape, other) > CRUMB_M2 and _overlap(shape, other)
    ]


def _shared_box_m2(one: Shape, other: Shape) -> float:
    a, b = one.bounds, other.bounds
    return max(min(a[2], b[2]) - max(a[0], b[0]), 0) * (min(a[3], b[3]) - max(a[1], b[1]))


@remembered
def _overlap(one: Shape, other: Shape) -> bool:
    return shapely.intersection(one.geometry, other.geometry).area > CRUMB_M2


@remembered
def _less(shape: Shape, others: tuple[Shape, ...]) -> Shape:
    rest = shape.geometry
    for other in others:
        rest = shapely.difference(rest, other.geometry, grid_size=GRID_M)
        rest = rest if isinstance(rest, Polygon) else MultiPolygon(polygon_parts(rest, CRUMB_M2))
    return shape_of(rest)


def _is_plain_corner(joined: _Joined, a: int, b: int) -> bool:
    """Whether two straight walls leave one junction too far apart to come near each other again."""
    return not (joined.bands[a].axis.bulge or joined.bands[b].axis.bulge) and any(
        one.junction == other.junction and dot(one.outward, other.outward) < ACUTE
        for one in (joined.starts[a], joined.ends[a])
        for other in (joined.starts[b], joined.ends[b])
    )


def _fill_chinks(shapes: list[Shape], neighbours: list[list[int]], knotted: set[int]) -> None:
    """Give each pinhole that a knot of walls leaves to the wall that borders it most."""
    for index in sorted(knotted):
        if knot := neighbours[index]:
            filled = _filled(shapes[index], tuple([shapes[member] for member in knot]))
            for member, shape in zip(knot, filled, strict=True):
                shapes[member] = shape


@remembered
def _filled(centre: Shape, knot: tuple[Shape, ...]) -> tuple[Shape, ...]:
    # Only a wall's largest piece shows, so a lesser one that others enclose is a chink too.
    geometries, filled = geometries_of(tuple(map(_largest, knot))), list(knot)
    # Further out, a hole may hold walls that are not among these.
    known = shapely.envelope(centre.geometry).buffer(KNOT_M, join_style="mitre")
    for part in polygon_parts(shapely.union_all(geometries).buffer(CRACK_M / 2, join_style="bevel")):
        for hole in map(Polygon, part.interiors):
            if hole.area <= LEAST_SPACE_M2 and known.contains(edge := hole.buffer(CRACK_M, quad_segs=1)):
                owner = shapely.area(shapely.intersection(geometries, edge)).argmax()
                built = shapely.union_all(geometries, grid_size=GRID_M)
                free = polygon_parts(shapely.difference(edge, built, grid_size=GRID_M))
                filled = [_without_pieces_in(shape, edge) for shape in filled]
                grown = shapely.union_all([filled[owner].geometry, *free], grid_size=GRID_M)
                filled[owner] = shape_of(MultiPolygon(polygon_parts(grown)))
    return tuple(filled)


def _without_pieces_in(shape: Shape, chink: Polygon) -> Shape:
    pieces = polygon_parts(shape.geometry)
    kept = pieces[:1] + [piece for piece in pieces[1:] if not chink.contains(piece)]
    return shape if len(kept) == len(pieces) else shape_of(MultiPolygon(kept))
