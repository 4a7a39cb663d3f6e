"""Opening simplification: reduce the mask of a door or window to the span between its two walls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from planlift.detection.detector import Label
from planlift.detection.evidence import Instance, Shares
from planlift.detection.rectangles import overlapping
from planlift.model.elements import OpeningKind
from planlift.model.groups import groups
from planlift.model.plane import Points, points_of, polygons
from planlift.model.rectangle import Rectangle

KINDS = {
    Label.DOOR: OpeningKind.DOOR,
    Label.WINDOW: OpeningKind.WINDOW,
    Label.GARAGE_DOOR: OpeningKind.GARAGE_DOOR,
}
# Masks that share this much of the smaller show the same symbol.
SAME_SYMBOL_SHARE = 0.6
# A mask is dilated by this much to find its walls.
DILATION_M = 0.25
# The thickness of an opening that continues no wall.
USUAL_THICKNESS_M = 0.1
NARROWEST_M = 0.35
# A span lies under its symbol for at least this share of its length.
LEAST_COVER = 0.6
STEP_M = 0.02


@dataclass(frozen=True)
class Symbol:
    """A door or window as all the views saw it."""

    instances: tuple[Instance, ...]
    confidence: float

    @property
    def hull(self) -> shapely.Polygon:
        return max(self.instances, key=lambda instance: instance.score).hull

    def vote(self, kind: OpeningKind) -> float:
        """The share of the symbol's confidence that goes to one kind."""
        total = sum(instance.score for instance in self.instances)
        return self.confidence * sum(one.score for one in self.instances if KINDS[one.label] is kind) / total

    def covers(self, points: Points) -> Shares:
        return np.asarray(np.mean([instance.covers(points) for instance in self.instances], 0), np.float32)


def merge_symbols(instances: Sequence[Instance], views: int) -> list[Symbol]:
    """Group the masks of each symbol, most certain first."""
    hulls = [instance.hull for instance in instances]
    pairs = [
        (a, b)
        for a, b in overlapping(hulls, SAME_SYMBOL_SHARE)
        if max(hulls[a].length / hulls[b].length, hulls[b].length / hulls[a].length) < 1.6
    ]
    symbols = []
    for group in groups(len(instances), pairs):
        members = tuple(instances[index] for index in group)
        symbols.append(Symbol(members, sum(member.score for member in members) / max(views, len(members))))
    return sorted(symbols, key=lambda symbol: -symbol.confidence)


class Walls:
    """The wall rectangles that spans are measured between."""

    def __init__(self, rectangles: Sequence[Rectangle]) -> None:
        self._rectangles = rectangles
        self._tree = shapely.STRtree(polygons([rectangle.corners() for rectangle in rectangles]))

    def span(self, symbol: Symbol) -> Rectangle | None:
        """The best-covered line across the symbol that is free of walls and ends on one, ideally two."""
        near = self._tree.query(symbol.hull, "dwithin", DILATION_M)
        solid = shapely.union_all(self._tree.geometries[near])
        lines = [(self._rectangles[index], 1.0) for index in near] + [
            (side, 0.8) for side in _sides(symbol.hull)
        ]
        spans = [
            (span, rank * weight) for line, weight in lines for span, rank in _free_span(symbol, line, solid)
        ]
        return max(spans, key=lambda pair: pair[1])[0] if spans else None


def _sides(hull: shapely.Polygon) -> Iterator[Rectangle]:
    """Lines for the U shape, where no wall points at the opening: a slim mask's axis, or a swing's edges."""
    corners = points_of(shapely.orient_polygons(hull.oriented_envelope))
    for start, end, following in zip(
        corners[:4], np.roll(corners[:4], -1), np.roll(corners[:4], -2), strict=True
    ):
        depth_m = abs(following - end)
        thickness_m = depth_m if depth_m < NARROWEST_M else USUAL_THICKNESS_M
        inward = (following - end) / depth_m * thickness_m / 2
        yield Rectangle(complex(start + inward), complex(end + inward), float(thickness_m))


def _free_span(symbol: Symbol, line: Rectangle, solid: shapely.Geometry) -> Iterator[tuple[Rectangle, float]]:
    """Continue a wall's axis under the symbol, as far as the next wall (an I) or wall face (an L)."""
    extent_m = ((points_of(symbol.hull) - line.start) / line.direction).real
    along_m = np.arange(extent_m.min() - DILATION_M, extent_m.max() + DILATION_M, STEP_M)
    points = line.start + line.direction * along_m
    blocked = shapely.contains_xy(solid, points.real, points.imag)
    sideways = 1j * line.direction * line.thickness_m / 2 * np.array([[-1], [0], [1]])
    covered = (symbol.covers(points + sideways).max(0) > 0.5) & ~blocked
    if covered.sum() * STEP_M < NARROWEST_M:
        return
    middle = np.flatnonzero(covered)[covered.sum() // 2]
    before, after = np.flatnonzero(blocked[:middle]), np.flatnonzero(blocked[middle:]) + middle
    first = before[-1] if len(before) else np.flatnonzero(covered)[0]
    last = after[0] if len(after) else np.flatnonzero(covered)[-1]
    cover = covered[first : last + 1].mean()
    walls = bool(len(before)) + bool(len(after))
    if (last - first) * STEP_M >= NARROWEST_M and cover >= LEAST_COVER and walls:
        kind = max(KINDS.values(), key=symbol.vote)
        span = Rectangle(
            complex(points[first]), complex(points[last]), line.thickness_m, symbol.confidence, kind
        )
        yield span, float(cover * walls * min(1, span.length_m / np.ptp(extent_m)))
