"""Finding curved walls, which stage 1 reports as many short rectangles that are tangent to one circle."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np
import shapely

from planlift.model.groups import groups
from planlift.model.plane import Points, cross, distance_to_crossing, dot, polygons
from planlift.model.rectangle import Rectangle

# The facets of a bay window turn more sharply than the tangents that a curve is traced in.
SHARPEST_BEND = math.radians(38)
# A curve shows at least three directions this far apart, and turns at least this far in all.
LEAST_BEND = math.radians(4)
LEAST_SWEEP = math.radians(25)
LEAST_RADIUS_M = 0.7
# No part of a tangent strays further than this from its curve, and none is further from the next.
STRAY_M = 0.09
GAP_M = 0.4
THICKNESS_SLACK_M = 0.08
# Chords that stand in for a curve stray this far from it: just too far for two to be taken as collinear.
CHORD_STRAY_M = 0.04


@dataclass(frozen=True)
class Curve:
    centre: complex
    radius_m: float
    start: float
    sweep: float
    """Anticlockwise from the start, both in radians."""
    pieces: tuple[Rectangle, ...]

    @property
    def thickness_m(self) -> float:
        return float(np.median([piece.thickness_m for piece in self.pieces]))

    def angle(self, point: complex) -> float:
        """How far round from the start a point lies. It is negative just before the start."""
        return (
            cmath.phase((point - self.centre) / cmath.rect(1, self.start + self.sweep / 2)) + self.sweep / 2
        )

    def chords(self) -> list[Rectangle]:
        """Straight walls from end to end, which the optimiser can join to their neighbours."""
        count = max(2, math.floor(self.sweep / math.sqrt(8 * CHORD_STRAY_M / self.radius_m)))
        angles = (self.start + self.sweep * index / count for index in range(count + 1))
        corners = [self.centre + cmath.rect(self.radius_m, angle) for angle in angles]
        confidence = float(np.mean([piece.confidence for piece in self.pieces]))
        return [Rectangle(start, end, self.thickness_m, confidence) for start, end in pairwise(corners)]


def separate_curves(rectangles: Sequence[Rectangle]) -> tuple[list[Rectangle], list[Curve]]:
    """The rectangles that are part of no curve, and the curves."""
    shapes = polygons([rectangle.corners() for rectangle in rectangles])
    pairs = shapely.STRtree(shapes).query(shapes, "dwithin", STRAY_M).T.tolist()
    pairs = [(a, b) for a, b in pairs if a < b and _continues(rectangles[a], rectangles[b])]
    straight, curves = [], []
    for group in groups(len(rectangles), pairs):
        rest = [rectangles[index] for index in group]
        while _turns(rest) and (curve := _longest_curve(rest)):
            curves.append(curve)
            rest = [rectangle for rectangle in rest if rectangle not in curve.pieces]
        straight += rest
    return straight, curves


def _continues(one: Rectangle, other: Rectangle) -> bool:
    alike = abs(one.thickness_m - other.thickness_m) < THICKNESS_SLACK_M
    return alike and abs(dot(one.direction, other.direction)) > math.cos(SHARPEST_BEND)


def _turns(rectangles: Sequence[Rectangle]) -> bool:
    directions: list[complex] = []
    for rectangle in rectangles:
        if all(abs(cross(rectangle.direction, seen)) > math.sin(LEAST_BEND) for seen in directions):
            directions.append(rectangle.direction)
    return len(directions) >= 3


def _longest_curve(rectangles: list[Rectangle]) -> Curve | None:
    """Try the circle that each two nearby tangents define, and fit again to all that agree with it."""
    points = np.array([(one.start, one.centre, one.end) for one in rectangles])
    best: Curve | None = None
    for one, other in combinations(rectangles, 2):
        apart_m = abs(one.centre - other.centre) - (one.length_m + other.length_m) / 2
        tried = best and one in best.pieces and other in best.pieces
        if tried or apart_m > 3 * GAP_M or abs(cross(one.direction, other.direction)) < math.sin(LEAST_BEND):
            continue
        radius_m = distance_to_crossing(one.centre, 1j * one.direction, other.centre, 1j * other.direction)
        centre, radius_m = one.centre + 1j * one.direction * radius_m, abs(radius_m)
        for slack in (2, 1.5, 1, 1):
            on_circle = abs(abs(points - centre) - radius_m).max(1) < STRAY_M * slack
            if on_circle.sum() < 3:
                break
            centre, radius_m = _fit_circle(points[on_circle])
        else:
            curve = _unbroken([rectangles[index] for index in np.flatnonzero(on_circle)], centre, radius_m)
            if curve and (best is None or len(curve.pieces) > len(best.pieces)):
                best = curve
    return best


def _fit_circle(points: Points) -> tuple[complex, float]:
    """Least squares. The middle of a tangent counts as it does in Simpson's rule."""
    mean = points.mean()
    local = points[:, [0, 1, 1, 1, 1, 2]].ravel() - mean
    terms = np.stack([2 * local.real, 2 * local.imag, np.ones(len(local))], -1)
    x, y, _ = np.linalg.lstsq(terms, abs(local) ** 2)[0]
    return complex(mean + complex(x, y)), float(abs(local - complex(x, y)).mean())


def _unbroken(tangents: list[Rectangle], centre: complex, radius_m: float) -> Curve | None:
    """The longest stretch of a circle that tangents cover with no gap, if it is enough to be a curve."""
    if radius_m < LEAST_RADIUS_M:
        return None
    tangents = sorted(tangents, key=lambda tangent: cmath.phase(tangent.centre - centre))
    best = None
    for first in range(len(tangents)):
        origin = cmath.phase(tangents[first].centre - centre)
        start = end = 0.0
        pieces = []
        for tangent in tangents[first:] + tangents[:first]:
            middle = (cmath.phase(tangent.centre - centre) - origin) % math.tau
            half = math.atan(tangent.length_m / 2 / radius_m)
            if (middle - half - end) * radius_m > GAP_M:
                break
            start, end = min(start, middle - half), max(end, middle + half)
            pieces.append(tangent)
        if end - start >= LEAST_SWEEP and _turns(pieces) and (best is None or end - start > best.sweep):
            best = Curve(centre, radius_m, origin + start, min(end - start, math.tau), tuple(pieces))
    return best
