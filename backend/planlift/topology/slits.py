"""Filling the slits between walls that are close but share no joint, such as two side by side."""

from dataclasses import dataclass, replace
from uuid import UUID

import numpy as np
import shapely
from shapely import LineString, Polygon

from planlift.model.elements import Junction, Opening, OpeningKind, Wall
from planlift.model.floor import Floor
from planlift.model.outlines import GRID_M
from planlift.model.plane import Geometries, Indices, points_of, polygon_parts, polygons
from planlift.model.rectangle import Rectangle
from planlift.model.shapes import WallShape, wall_shapes
from planlift.model.split import split_severed

# A gap narrower than this many typical walls is no space that anyone could use.
SLIT_WALLS = 1.25
# Shapes this close touch.
TOUCH_M = 50 * GRID_M
# An infill is at least this long, and bites this far into the walls on its two sides.
LEAST_INFILL_M = 0.03
BITE_M = 0.001
CONFIDENCE = 0.3
# An infill in a corner can leave a new slit beside it. Small infills that meet become one larger post.
MOST_ROUNDS = 12
POST_SLITS = 4
POST_GROWTH_M = 0.01


@dataclass(frozen=True)
class _Gaps:
    """The narrowest lines between pieces of wall that are close but do not touch."""

    shapes: list[WallShape]
    solids: shapely.STRtree
    slit_m: float
    links: Geometries
    starts_on: Geometries
    ends_on: Geometries


def fill_slits(floor: Floor) -> Floor:
    infills: list[Rectangle] = []
    filled = split_severed(floor)
    for _ in range(MOST_ROUNDS):
        gaps = _gaps(filled)
        blocked, more = _blocked_passages(gaps), _infills(gaps)
        if not (blocked or more):
            break
        for infill in more:
            infills = _absorb(infills, infill, POST_SLITS * gaps.slit_m)
        floor = replace(floor, openings=tuple(one for one in floor.openings if one.id not in blocked))
        filled = split_severed(_with_walls(floor, infills))
    return filled


def _absorb(infills: list[Rectangle], new: Rectangle, most_m: float) -> list[Rectangle]:
    shapes = polygons([infill.corners() for infill in (new, *infills)])
    met = [
        infill
        for infill, shape in zip(infills, shapes[1:], strict=True)
        if shape.dwithin(shapes[0], POST_GROWTH_M) and max(infill.length_m, new.length_m) < most_m
    ]
    if not met:
        return [*infills, new]
    direction = met[0].direction
    corners = np.array([infill.corners(POST_GROWTH_M, POST_GROWTH_M) for infill in (new, *met)]) / direction
    middle_m = (corners.imag.min() + corners.imag.max()) / 2
    start, end = (
        direction * complex(along_m, middle_m) for along_m in (corners.real.min(), corners.real.max())
    )
    post = Rectangle(start, end, float(np.ptp(corners.imag)))
    return [*(infill for infill in infills if infill not in met), post]


def _with_walls(floor: Floor, infills: list[Rectangle]) -> Floor:
    junctions, walls = list(floor.junctions), list(floor.walls)
    for infill in infills:
        start, end = (Junction(x_m=point.real, y_m=point.imag) for point in (infill.start, infill.end))
        junctions += start, end
        walls.append(Wall(start=start.id, end=end.id, thickness_m=infill.thickness_m, confidence=CONFIDENCE))
    return replace(floor, junctions=tuple(junctions), walls=tuple(walls))


def _gaps(floor: Floor) -> _Gaps:
    shapes = wall_shapes(floor)
    solids = np.array([solid for shape in shapes for solid in shape.solids], object)
    typical_m = 2 * float(np.median(shapely.area(solids) / shapely.length(solids))) if len(solids) else 0
    tree = shapely.STRtree(solids)
    first, second = tree.query(solids, "dwithin", SLIT_WALLS * typical_m)
    first, second, links = _narrowest_links(solids, first, second)
    return _Gaps(shapes, tree, SLIT_WALLS * typical_m, links, solids[first], solids[second])


def _blocked_passages(gaps: _Gaps) -> set[UUID]:
    """The passages that another wall stands in, so that only a slit of them is left."""
    opened = (shape for shape in gaps.shapes if any(_is_passage(opening) for opening, _ in shape.cutters))
    passages = [one for shape in opened for one in shape.openings if _is_passage(one.opening)]
    tree = shapely.STRtree([passage.gap for passage in passages])
    walls = gaps.solids
    blocked = set()
    for link, index in tree.query(gaps.links, "dwithin", TOUCH_M).T:
        solid = shapely.union_all(walls.geometries[walls.query(gaps.links[link], "dwithin", TOUCH_M)])
        if (gaps.links[link] - solid.buffer(2 * TOUCH_M)).dwithin(tree.geometries[index], TOUCH_M):
            blocked.add(passages[index].opening.id)
    return blocked


def _is_passage(opening: Opening) -> bool:
    return opening.kind is OpeningKind.PASSAGE


def _infills(gaps: _Gaps) -> list[Rectangle]:
    shapes, slit_m, links = gaps.shapes, gaps.slit_m, gaps.links
    outlines = shapely.STRtree([shape.outline for shape in shapes])
    beside = outlines.geometries[np.unique(outlines.query(links, "dwithin", BITE_M)[1])]
    built = shapely.union_all(beside).buffer(TOUCH_M, join_style="mitre")
    shapely.prepare(built)
    infills: list[Rectangle] = []
    for index in np.flatnonzero(~shapely.covers(built, links)):
        link = links[index]
        if all(infill.distance_m(complex(*link.centroid.coords[0])) > slit_m for infill in infills):
            near = shapely.union_all(outlines.geometries[outlines.query(link, "dwithin", 3 * slit_m)])
            infills.append(_infill(link, gaps.starts_on[index], gaps.ends_on[index], near, slit_m))
    return infills


def _narrowest_links(
    solids: Geometries, first: Indices, second: Indices
) -> tuple[Indices, Indices, Geometries]:
    """The shortest lines between pairs that do not touch. Parallel faces have one at each end."""
    distances_m = shapely.distance(solids[first], solids[second])
    apart = distances_m > TOUCH_M
    corners, pair = shapely.get_coordinates(solids[first[apart]], return_index=True)
    first, second = first[apart][pair], second[apart][pair]
    links = shapely.shortest_line(shapely.points(corners), solids[second])
    narrowest = shapely.length(links) < distances_m[apart][pair] + TOUCH_M
    return first[narrowest], second[narrowest], links[narrowest]


def _infill(
    link: LineString, one: Polygon, other: Polygon, near: shapely.Geometry, slit_m: float
) -> Rectangle:
    """The rectangle across a slit: as long as its two sides stay close, or back to the corner behind it."""
    facing = shapely.intersection(one, other.buffer(link.length * 1.01 + BITE_M, quad_segs=2))
    # Round a corner, most of the link may run through a third wall.
    link = max(shapely.get_parts(link.difference(near)), key=lambda part: part.length)
    start, end = (complex(*point) for point in shapely.get_coordinates(link)[[0, -1]])
    along = 1j * (end - start) / abs(end - start)
    around = link.buffer(2 * slit_m)
    pockets = polygon_parts(around.difference(near).difference(link.buffer(TOUCH_M)))
    behind = [pocket for pocket in pockets if not pocket.intersects(around.exterior.buffer(TOUCH_M))]
    reach_m = ((points_of([link, facing, *behind]) - start) / along).real
    first_m, last_m = min(reach_m.min(), -LEAST_INFILL_M / 2), max(reach_m.max(), LEAST_INFILL_M / 2)
    middle = (start + end) / 2

    def between(from_m: float, to_m: float) -> Rectangle:
        return Rectangle(
            middle + along * float(from_m), middle + along * float(to_m), link.length + 2 * BITE_M
        )

    # An infill that ran on through another wall would be severed, and only its larger piece would show.
    free = polygon_parts(polygons([between(first_m, last_m).corners()])[0].difference(near))
    if len(free) > 1:
        own = min(free, key=link.centroid.distance)
        reach_m = ((points_of(own) - start) / along).real
        first_m, last_m = reach_m.min() - BITE_M, reach_m.max() + BITE_M
    return between(first_m, last_m)
