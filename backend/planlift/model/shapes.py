"""The plan view of a floor: what the viewer draws and what every export is made from."""

import cmath
import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import shapely
from shapely import Polygon

from planlift.model.axis import Axis
from planlift.model.elements import Hinge, Opening, Side, Wall
from planlift.model.floor import Floor
from planlift.model.memo import Same, remembered
from planlift.model.outlines import CRUMB_M2, GRID_M, Body, wall_bodies
from planlift.model.plane import coordinates, polygon_parts

SWEEP_CHORDS = 12


@dataclass(frozen=True)
class OpeningShape:
    opening: Opening
    gap: Polygon
    """The part of its wall's outline that it takes."""
    sweeps: tuple[Polygon, ...]
    """The sector that each leaf passes over: the hinge first, then the arc from shut to open."""


@dataclass(frozen=True)
class WallShape:
    wall: Wall
    axis: Axis
    outline: Polygon
    """The whole footprint, openings included."""
    solids: tuple[Polygon, ...]
    """The pieces of the outline between its openings."""
    cutters: tuple[tuple[Opening, Polygon], ...]
    """Each opening, with a band that reaches through the wall there."""

    @cached_property
    def openings(self) -> tuple[OpeningShape, ...]:
        """Made when asked for, since recognition needs few of them."""
        return tuple(
            OpeningShape(opening, gap, _sweeps(self.wall, self.axis, opening))
            for opening, cutter in self.cutters
            for gap in polygon_parts(shapely.intersection(self.outline, cutter, grid_size=GRID_M), CRUMB_M2)[
                :1
            ]
        )


def wall_shapes(floor: Floor) -> list[WallShape]:
    """The shapes of the walls that can be seen, each with its openings."""
    openings_in: dict[int, list[Same[Opening]]] = defaultdict(list)
    for opening in floor.openings:
        openings_in[opening.wall.int].append(Same(opening))
    return [
        _untouched(Same(wall), body, *openings_in[wall.id.int])
        for wall, body in zip(floor.walls, wall_bodies(floor), strict=True)
        if body.pieces
    ]


@remembered
def _untouched(wall: Same[Wall], body: Body, *openings: Same[Opening]) -> WallShape:
    """Most walls are the very ones of the last edit, and are found without hashing their values."""
    return _cut_openings(wall.value, body, tuple(opening.value for opening in openings))


@remembered
def _cut_openings(wall: Wall, body: Body, openings: tuple[Opening, ...]) -> WallShape:
    axis, outline = body.axis, body.pieces[0]
    past_faces_m = (wall.offset_m - wall.thickness_m * 0.6, wall.offset_m + wall.thickness_m * 0.6)
    cutters = [Polygon(coordinates(axis.band(one.start_m, one.end_m, *past_faces_m))) for one in openings]
    solids = [outline]
    for cutter in cutters:
        # On a grid, a sliver collapses to a line, which the next overlay would refuse.
        whole = solids[0] if len(solids) == 1 else shapely.MultiPolygon(solids)
        solids = polygon_parts(shapely.difference(whole, cutter, grid_size=GRID_M), CRUMB_M2)
    return WallShape(wall, axis, outline, tuple(solids), tuple(zip(openings, cutters, strict=True)))


def _sweeps(wall: Wall, axis: Axis, opening: Opening) -> tuple[Polygon, ...]:
    if opening.swing is None:
        return ()
    sweeps = []
    for hinge, side in opening.swing.doors:
        leftward = 1 if side is Side.LEFT else -1
        face_m = wall.offset_m + leftward * wall.thickness_m / 2
        start, end = axis.point(opening.start_m, face_m), axis.point(opening.end_m, face_m)
        middle, turn = (start + end) / 2, leftward * math.radians(opening.swing.opened_deg)
        leaves = {
            Hinge.START: [(start, end, turn)],
            Hinge.END: [(end, start, -turn)],
            Hinge.BOTH: [(start, middle, turn), (end, middle, -turn)],
        }[hinge]
        sweeps += [_sector(*leaf) for leaf in leaves]
    return tuple(sweeps)


def _sector(hinge: complex, latch: complex, turn: float) -> Polygon:
    angles = (turn * i / SWEEP_CHORDS for i in range(SWEEP_CHORDS + 1))
    return Polygon(
        coordinates([hinge, *(hinge + (latch - hinge) * cmath.rect(1, angle) for angle in angles)])
    )
