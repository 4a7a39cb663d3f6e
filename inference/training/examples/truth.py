"""The shapes that the network should find on a floor, in metres."""

import cmath
import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from uuid import UUID

import shapely
from shapely.geometry.base import BaseGeometry

from planlift.detection.detector import Label, Map
from planlift.detection.sharpen import GAP_MAPS
from planlift.model.axis import axes
from planlift.model.elements import OpeningKind, RoomKind
from planlift.model.floor import Floor
from planlift.model.plane import cross, dot
from planlift.model.shapes import WallShape
from training.plans.figures import Frame, Points, corners_of, polygon
from training.plans.plan import Use

GAP_LABELS = {Map.DOOR: Label.DOOR, Map.WINDOW: Label.WINDOW, Map.GARAGE_DOOR: Label.GARAGE_DOOR}
# A divider has no thickness, so it is marked as a band about as wide as a partition.
DIVIDER_HALF_M = 0.06
# Nothing is drawn in a doorway, so in a very thin wall the network could not place it to the pixel.
LEAST_GAP_HALF_M = 0.045
# A curved wall is taught as straight pieces that each turn no more than this.
PIECE_TURN = math.radians(15)
# A larger mass is a chimney or a buttress: wall, but no column.
LARGEST_COLUMN_M = 0.95


@dataclass
class Truth:
    """Where shapes overlap, the later one in its list has the pixel."""

    lines: list[tuple[Map, BaseGeometry]] = field(default_factory=list)
    """Map.WALL to Map.PASSAGE."""
    regions: list[tuple[Map, BaseGeometry]] = field(default_factory=list)
    directions: list[tuple[complex, BaseGeometry]] = field(default_factory=list)
    instances: list[tuple[Label, BaseGeometry]] = field(default_factory=list)

    def add_moved(self, other: "Truth", place: Frame) -> None:
        to_place = place.affine

        def move(shape: BaseGeometry) -> BaseGeometry:
            return shape if place == Frame() else to_place.geometry(shape)

        self.lines += [(kind, move(shape)) for kind, shape in other.lines]
        self.regions += [(region, move(shape)) for region, shape in other.regions]
        self.directions += [(place.vector(direction), move(shape)) for direction, shape in other.directions]
        self.instances += [(label, move(shape)) for label, shape in other.instances]

    def add_wall_piece(self, piece: BaseGeometry, direction: complex) -> None:
        self.instances.append((Label.WALL, piece))
        self.directions.append((direction, piece))

    def add_column(self, outline: BaseGeometry) -> None:
        first, second, *_ = corners_of(outline).tolist()
        self.lines.append((Map.WALL, outline))
        self.add_wall_piece(outline, second - first)
        if abs(second - first) < LARGEST_COLUMN_M:
            self.regions.append((Map.COLUMN, outline))

    def add_stair(self, outline: BaseGeometry) -> None:
        self.regions.append((Map.STAIR, outline))
        self.instances.append((Label.STAIR, outline))

    def add_gap(
        self, kind: Map, gap: BaseGeometry, direction: complex, sweeps: list[shapely.Polygon]
    ) -> None:
        self.lines.append((kind, gap))
        self.directions.append((direction, gap))
        self.regions += [(Map.SWING, sweep) for sweep in sweeps]
        if kind in GAP_LABELS:
            self.instances.append((GAP_LABELS[kind], shapely.GeometryCollection([gap, *sweeps])))


def floor_truth(
    floor: Floor, walls: list[WallShape], drawn_sweeps: Mapping[UUID, list[Points]] | None = None
) -> Truth:
    truth = Truth()
    indoors = [room for room in floor.rooms if room.kind is not RoomKind.OUTDOOR]
    truth.regions += [(Map.INSIDE, room.centre_line) for room in indoors]
    truth.regions += [(Map.VOID, room.net) for room in indoors if room.kind is RoomKind.VOID]
    truth.regions += [(Map.VOID, room.net) for room in floor.rooms if room.use == Use.LIGHT_WELL]
    truth.regions += [(Map.LIFT, room.net) for room in indoors if room.use == Use.LIFT]
    for stair in floor.stairs:
        truth.add_stair(stair.outline)
    axis_of, tree = axes(floor), shapely.STRtree([room.centre_line for room in indoors])
    for axis in (axis_of[divider.id] for divider in floor.dividers):
        middle = (axis.start + axis.end) / 2
        if len(tree.query(shapely.Point(middle.real, middle.imag), "dwithin", DIVIDER_HALF_M)):
            band = polygon(axis.band(0, axis.length_m, -DIVIDER_HALF_M, DIVIDER_HALF_M))
            truth.add_gap(Map.PASSAGE, band, axis.direction(0), [])
    for wall in walls:
        for shape in wall.openings:
            opening = shape.opening
            drawn = (drawn_sweeps or {}).get(opening.id)
            sweeps = list(shape.sweeps) if drawn is None else [polygon(sweep) for sweep in drawn]
            direction = wall.axis.direction((opening.start_m + opening.end_m) / 2)
            gap, offset_m = shape.gap, wall.wall.offset_m
            if wall.wall.thickness_m < 2 * LEAST_GAP_HALF_M and opening.kind is not OpeningKind.WINDOW:
                sides_m = (offset_m - LEAST_GAP_HALF_M, offset_m + LEAST_GAP_HALF_M)
                gap = polygon(wall.axis.band(opening.start_m, opening.end_m, *sides_m))
            truth.add_gap(GAP_MAPS[opening.kind], gap, direction, sweeps)
    truth.lines += [(Map.WALL, solid) for wall in walls for solid in wall.solids]
    for piece in sorted(
        _straight_pieces(walls), key=lambda piece: (piece.thickness_m, abs(piece.end - piece.start))
    ):
        truth.add_wall_piece(piece.outline, piece.end - piece.start)
    for column in floor.columns:
        truth.add_column(column.outline)
    return truth


@dataclass(frozen=True)
class _Piece:
    start: complex
    end: complex
    thickness_m: float

    @property
    def outline(self) -> shapely.Polygon:
        side = (self.end - self.start) / abs(self.end - self.start) * 0.5j * self.thickness_m
        return polygon([self.start - side, self.end - side, self.end + side, self.start + side])


def _straight_pieces(walls: list[WallShape]) -> list[_Piece]:
    """The longest rectangles of solid wall. They run through junctions, and stop at openings."""
    by_line: dict[tuple[float, ...], list[_Piece]] = defaultdict(list)
    for piece in _solid_spans(walls):
        direction = (piece.end - piece.start) / abs(piece.end - piece.start)
        # The cut between the two senses of a line lies at an angle that few walls have.
        if dot(direction, cmath.rect(1, 0.3)) < 0:
            piece, direction = _Piece(piece.end, piece.start, piece.thickness_m), -direction
        line = (round(cmath.phase(direction), 2), round(cross(direction, piece.start) + 0.013, 1))
        by_line[*line, round(piece.thickness_m, 2)].append(piece)
    merged: list[_Piece] = []
    for (angle, *_), pieces in by_line.items():
        direction = cmath.rect(1, angle)
        first, *rest = sorted(pieces, key=lambda piece: dot(piece.start, direction))
        merged.append(first)
        for piece in rest:
            last = merged[-1]
            if dot(piece.start - last.end, direction) > 0.02:
                merged.append(piece)
            elif dot(piece.end - last.end, direction) > 0:
                merged[-1] = _Piece(last.start, piece.end, last.thickness_m)
    return merged


def _solid_spans(walls: list[WallShape]) -> list[_Piece]:
    meeting = defaultdict(list)
    for shape in walls:
        meeting[shape.wall.start].append((shape.axis.direction(0), shape.wall.thickness_m))
        meeting[shape.wall.end].append((shape.axis.direction(shape.axis.length_m), shape.wall.thickness_m))
    pieces = []
    for shape in walls:
        wall, axis = shape.wall, shape.axis
        before_m, after_m = (
            max(
                thickness_m / 2 * abs(cross(axis.direction(along_m), way))
                for way, thickness_m in meeting[end]
            )
            for end, along_m in ((wall.start, 0), (wall.end, axis.length_m))
        )
        gaps = sorted(end for gap in shape.openings for end in (gap.opening.start_m, gap.opening.end_m))
        ends = [-before_m, *gaps, axis.length_m + after_m]
        for start_m, end_m in zip(ends[::2], ends[1::2], strict=True):
            if end_m - start_m > 0.01:
                count = 1 + int(abs(axis.sweep) * (end_m - start_m) / axis.length_m / PIECE_TURN)
                points = (
                    axis.point(start_m + (end_m - start_m) * i / count, wall.offset_m)
                    for i in range(count + 1)
                )
                pieces += [_Piece(start, end, wall.thickness_m) for start, end in pairwise(points)]
    return pieces
