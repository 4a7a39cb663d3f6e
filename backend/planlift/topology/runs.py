"""Merging collinear walls and openings into runs, so that wall, opening, wall becomes one wall."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import shapely

from planlift.model.elements import OpeningKind
from planlift.model.plane import dot, polygons
from planlift.model.rectangle import Rectangle
from planlift.topology.directions import may_turn, snap_directions

# Faces closer than this are one face, measured twice.
SAME_FACE_M = 0.035
# A change of thickness that is shorter than this is the blur of a corner.
LEAST_STRETCH_M = 0.12
# The pieces of a run all overlap sideways by this share of the thinnest, and the axis lies there.
LEAST_COMMON_SHARE = 0.3
# A passage at the end of a run reaches past it, to whatever wall the run is lengthened to.
PASSAGE_REACH_M = 1.0


@dataclass(frozen=True)
class Stretch:
    """Part of a run, as distances along its axis and to the left of it."""

    from_m: float
    to_m: float
    right_m: float
    left_m: float
    confidence: float = 1.0

    @property
    def length_m(self) -> float:
        return self.to_m - self.from_m

    @property
    def thickness_m(self) -> float:
        return self.left_m - self.right_m

    @property
    def middle_m(self) -> float:
        return (self.left_m + self.right_m) / 2

    def mismatch_m(self, other: "Stretch") -> float:
        return max(abs(self.left_m - other.left_m), abs(self.right_m - other.right_m))


@dataclass(frozen=True)
class Run:
    """A straight line of wall. Its stretches follow one another with no gap, from 0 to its length."""

    origin: complex
    direction: complex
    stretches: tuple[Stretch, ...]
    openings: tuple[Rectangle, ...]

    @property
    def length_m(self) -> float:
        return self.stretches[-1].to_m

    def point(self, along_m: float, left_m: float = 0.0) -> complex:
        return self.origin + self.direction * complex(along_m, left_m)

    def locate(self, point: complex) -> complex:
        """A point as (along the axis) + (to its left) j."""
        return (point - self.origin) / self.direction

    def stretch_at(self, along_m: float) -> Stretch:
        return next((stretch for stretch in self.stretches if along_m <= stretch.to_m), self.stretches[-1])

    def body(self, stretch: Stretch) -> Rectangle:
        ends = (self.point(along_m, stretch.middle_m) for along_m in (stretch.from_m, stretch.to_m))
        return Rectangle(next(ends), next(ends), stretch.thickness_m)


def merge_runs(rectangles: Sequence[Rectangle], gap_m: float) -> tuple[list[Run], complex]:
    """Join rectangles that lie on one line with at most a gap between them, and square the lines up.

    Also gives the plan's main direction.
    """
    group_of = {index: [index] for index in range(len(rectangles))}
    for a, b in _neighbours(rectangles, gap_m):
        if group_of[a] is not group_of[b]:
            merged = group_of[a] + group_of[b]
            if _collinear([rectangles[index] for index in merged]):
                group_of.update(dict.fromkeys(merged, merged))
    groups = [[rectangles[i] for i in group] for first, group in group_of.items() if first == min(group)]
    runs = [make_run(group) for group in groups]
    lines, square = snap_directions([Rectangle(run.origin, run.point(run.length_m), 0) for run in runs])
    turned = [
        replace(run, origin=line.start, direction=line.direction)
        for run, line in zip(runs, lines, strict=True)
    ]
    return turned, square


def _neighbours(rectangles: Sequence[Rectangle], gap_m: float) -> list[tuple[int, int]]:
    """Pairs that may be collinear, those in best line first."""
    shapes = polygons([rectangle.corners(gap_m / 2) for rectangle in rectangles])
    pairs = []
    for a, b in shapely.STRtree(shapes).query(shapes, "intersects").T.tolist():
        one, other = rectangles[a], rectangles[b]
        if a < b and abs(dot(one.direction, other.direction)) > 0.9:
            sideways_m = abs(((other.centre - one.centre) / one.direction).imag)
            pairs.append((round(sideways_m + abs(one.thickness_m - other.thickness_m), 6), a, b))
    return [(a, b) for _, a, b in sorted(pairs)]


def _project(rectangles: Sequence[Rectangle], origin: complex, direction: complex) -> list[Stretch]:
    stretches = []
    for rectangle in rectangles:
        centre = (rectangle.centre - origin) / direction
        half = complex(rectangle.length_m, rectangle.thickness_m) / 2
        low, high = centre - half, centre + half
        stretches.append(Stretch(low.real, high.real, low.imag, high.imag, rectangle.confidence))
    return stretches


def _direction(rectangles: Sequence[Rectangle]) -> complex:
    """The least-squares direction. Each thickness has a line of its own, since a step would tilt it."""
    alike: list[list[Rectangle]] = []
    for rectangle in sorted(rectangles, key=lambda rectangle: rectangle.thickness_m):
        if not alike or rectangle.thickness_m - alike[-1][0].thickness_m > SAME_FACE_M:
            alike.append([])
        alike[-1].append(rectangle)
    moment = 0j
    for group in alike:
        mean = sum(one.centre * one.length_m for one in group) / sum(one.length_m for one in group)
        moment += sum(
            one.length_m * ((one.centre - mean) ** 2 + (one.end - one.start) ** 2 / 12) for one in group
        )
    return cmath.rect(1, cmath.phase(moment) / 2)


def _common_band(stretches: Sequence[Stretch]) -> tuple[float, float]:
    return max(stretch.right_m for stretch in stretches), min(stretch.left_m for stretch in stretches)


def _collinear(rectangles: Sequence[Rectangle]) -> bool:
    direction = _direction(rectangles)
    stretches = _project(rectangles, 0, direction)
    right_m, left_m = _common_band(stretches)
    enough_m = LEAST_COMMON_SHARE * min(stretch.thickness_m for stretch in stretches)
    return left_m - right_m >= enough_m and all(may_turn(rectangle, direction) for rectangle in rectangles)


def make_run(rectangles: Sequence[Rectangle]) -> Run:
    direction = _direction(rectangles)
    pieces = _project(rectangles, 0, direction)
    walls = [piece for piece, source in zip(pieces, rectangles, strict=True) if source.opening is None]
    stretches = _cover(_unify_faces(walls or pieces), pieces)
    along_m, axis_m = stretches[0].from_m, sum(_common_band(stretches)) / 2
    shifted = tuple(
        Stretch(s.from_m - along_m, s.to_m - along_m, s.right_m - axis_m, s.left_m - axis_m, s.confidence)
        for s in stretches
    )
    openings = _openings(rectangles, pieces, direction)
    return Run(direction * complex(along_m, axis_m), direction, shifted, openings)


def _openings(
    rectangles: Sequence[Rectangle], pieces: list[Stretch], direction: complex
) -> tuple[Rectangle, ...]:
    """A passage is seen faintly and in parts. It runs on to what is built, and leaves no post."""
    seen = list(zip(rectangles, pieces, strict=True))
    built = [piece for rectangle, piece in seen if rectangle.opening is not OpeningKind.PASSAGE]
    openings = [one for one in rectangles if one.opening not in (None, OpeningKind.PASSAGE)]
    spans: dict[tuple[float, float], Rectangle] = {}
    for passage, piece in sorted(seen, key=lambda pair: pair[0].confidence * pair[0].length_m):
        if passage.opening is OpeningKind.PASSAGE:
            middle_m = (piece.from_m + piece.to_m) / 2
            first_m = min(one.from_m for one in pieces) - PASSAGE_REACH_M
            last_m = max(one.to_m for one in pieces) + PASSAGE_REACH_M
            from_m = max((one.to_m for one in built if one.to_m <= middle_m), default=first_m)
            to_m = min((one.from_m for one in built if one.from_m >= middle_m), default=last_m)
            start, end = (direction * complex(along_m, piece.middle_m) for along_m in (from_m, to_m))
            spans[from_m, to_m] = replace(passage, start=start, end=end)
    return (*openings, *spans.values())


def _unify_faces(walls: list[Stretch]) -> list[Stretch]:
    """Give pieces with nearly the same cross-section exactly the same one: their mean by length."""
    groups: list[list[Stretch]] = []
    for wall in sorted(walls, key=lambda wall: -wall.length_m):
        group = next((group for group in groups if wall.mismatch_m(group[0]) < SAME_FACE_M), None)
        if group is None:
            groups.append([wall])
        else:
            group.append(wall)
    unified = []
    for group in groups:
        total_m = sum(wall.length_m for wall in group)
        right_m = sum(wall.right_m * wall.length_m for wall in group) / total_m
        left_m = sum(wall.left_m * wall.length_m for wall in group) / total_m
        confidence = sum(wall.confidence * wall.length_m for wall in group) / total_m
        unified += [Stretch(wall.from_m, wall.to_m, right_m, left_m, confidence) for wall in group]
    return unified


def _cover(walls: list[Stretch], pieces: list[Stretch]) -> list[Stretch]:
    """One cross-section for each place along the run: the thickest wall's, or a neighbour's in a gap."""
    cuts = sorted({along_m for piece in pieces for along_m in (piece.from_m, piece.to_m)})
    solid: list[Stretch] = []
    for from_m, to_m in pairwise(cuts):
        if covering := [wall for wall in walls if wall.from_m <= from_m and to_m <= wall.to_m]:
            thickest = max(covering, key=lambda wall: wall.thickness_m)
            solid.append(replace(thickest, from_m=from_m, to_m=to_m))
    solid = _join_equal(solid)
    longest = max(solid, key=lambda stretch: stretch.length_m)
    solid = _join_equal([s for s in solid if s.length_m >= LEAST_STRETCH_M or s is longest])
    bounds = [cuts[0], *(_step(before, after, pieces) for before, after in pairwise(solid)), cuts[-1]]
    return [
        replace(stretch, from_m=from_m, to_m=to_m)
        for stretch, (from_m, to_m) in zip(solid, pairwise(bounds), strict=True)
    ]


def _join_equal(stretches: list[Stretch]) -> list[Stretch]:
    joined = stretches[:1]
    for stretch in stretches[1:]:
        if stretch.mismatch_m(joined[-1]) == 0:
            joined[-1] = replace(joined[-1], to_m=stretch.to_m)
        else:
            joined.append(stretch)
    return joined


def _step(before: Stretch, after: Stretch, pieces: list[Stretch]) -> float:
    """Where the thickness changes. An opening between two walls joins the one that it is more like."""
    middle_m = (before.to_m + after.from_m) / 2
    between = next((piece for piece in pieces if piece.from_m < middle_m < piece.to_m), None)
    if between is None:
        return middle_m
    return after.from_m if between.mismatch_m(before) <= between.mismatch_m(after) else before.to_m
