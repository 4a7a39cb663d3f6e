"""Combining the two read-outs: instances propose walls, and the dense maps fix them and add the rest."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from planlift.detection.detector import Map
from planlift.detection.evidence import TO_CENTRES, Evidence, Pixels
from planlift.detection.leftovers import seeds_in, wall_direction
from planlift.detection.strips import THICKEST_M, patch, trace, true_stretches
from planlift.model.elements import OpeningKind
from planlift.model.plane import coordinates, distances_to_segments
from planlift.model.rectangle import Rectangle

# A wall that the Mask R-CNN proposes needs only a faint ridge in the dense maps. Others need a clear one.
PROPOSED_STRENGTH = 0.25
RECOVERED_STRENGTH = 0.45
# A strip is kept if this share of it, or this much of it, is wall that no earlier strip explains.
LEAST_NEWS = 0.12
ENOUGH_NEWS_M2 = 0.03
MOST_PASSES = 8
# A change between wall and opening that is shorter than this is noise.
LEAST_PART_M = 0.07
LEAST_GAP_M = 0.25

GAP_MAPS = {
    OpeningKind.DOOR: Map.DOOR,
    OpeningKind.WINDOW: Map.WINDOW,
    OpeningKind.GARAGE_DOOR: Map.GARAGE_DOOR,
    OpeningKind.PASSAGE: Map.PASSAGE,
}


def sharpen(evidence: Evidence, proposals: Sequence[Rectangle]) -> list[Rectangle]:
    """The walls and the gaps in them that the dense maps show, starting from the proposals."""
    tracing = _Tracing(evidence)
    proposals = sorted(proposals, key=lambda one: -one.confidence * one.length_m)
    stubs = [proposal for proposal in proposals if not tracing.follow(proposal, PROPOSED_STRENGTH)]
    tracing.recover(tracing.follow)
    for stub in stubs:
        tracing.follow_square(stub, RECOVERED_STRENGTH)
    tracing.recover(tracing.follow_square)
    return [part for strip in tracing.strips for part in _parts(evidence, strip)]


class _Tracing:
    """The strips traced so far, and the part of the dense maps that they explain."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.strips: list[Rectangle] = []
        self._starts, self._ends = np.zeros(0, complex), np.zeros(0, complex)
        self.unexplained = evidence.boundary.copy()

    def follow(self, seed: Rectangle, least_strength: float) -> bool:
        """Trace a seed in whatever direction its faces take. Tells whether the seed is now accounted for."""
        if self._explained(seed):
            return True
        if seed.length_m < 2 * seed.thickness_m:
            seed = seed.turned_to(wall_direction(self.evidence, seed.centre))
        return self._keep(trace(self.evidence, seed, least_strength, turn=True))

    def follow_square(self, seed: Rectangle, least_strength: float) -> bool:
        """Trace a seed that is too short to show its direction, along or across the nearest wall."""
        if self._explained(seed) or not self.strips:
            return False
        nearest = self._nearest(seed.centre).direction
        traced = [
            trace(self.evidence, seed.turned_to(direction), least_strength, turn=False)
            for direction in (nearest, 1j * nearest)
        ]
        return self._keep(
            max(traced, key=lambda strip: self._news_m2(strip) * self._news(strip) if strip else 0)
        )

    def recover(self, follow: Callable[[Rectangle, float], bool]) -> None:
        """Trace what no proposal led to, until nothing is left that has not been tried."""
        untried = np.ones_like(self.unexplained)
        left_over = np.flatnonzero(self.unexplained > int(255 * RECOVERED_STRENGTH))
        for _ in range(MOST_PASSES):
            left_over = left_over[np.logical_and(self.unexplained.flat[left_over], untried.flat[left_over])]
            seeds = seeds_in(self.evidence, left_over)
            for seed in seeds:
                follow(seed, RECOVERED_STRENGTH)
                _erase(self.evidence, untried, seed)
            if not seeds:
                break

    def _nearest(self, point: complex) -> Rectangle:
        """Centre lines are measured all at once, and then only the strips that may be nearest."""
        distances_m = distances_to_segments(point, self._starts, self._ends)
        near = np.flatnonzero(distances_m <= distances_m.min() + THICKEST_M)
        return min((self.strips[index] for index in near), key=lambda strip: strip.distance_m(point))

    def _news(self, strip: Rectangle) -> float:
        return float(patch(self.evidence, self.unexplained, strip).mean())

    def _news_m2(self, strip: Rectangle) -> float:
        return self._news(strip) * strip.length_m * strip.thickness_m

    def _explained(self, seed: Rectangle) -> bool:
        return self._news(seed) < LEAST_NEWS / 2

    def _keep(self, strip: Rectangle | None) -> bool:
        if strip is None or (self._news(strip) < LEAST_NEWS and self._news_m2(strip) < ENOUGH_NEWS_M2):
            return False
        self.strips.append(strip)
        self._starts, self._ends = np.append(self._starts, strip.start), np.append(self._ends, strip.end)
        _erase(self.evidence, self.unexplained, strip)
        return True


def _erase(evidence: Evidence, canvas: Pixels, strip: Rectangle) -> None:
    corners = strip.corners(evidence.pixel_m / 2, evidence.pixel_m)
    fixed_point = evidence.to_maps.then(TO_CENTRES).points(coordinates(corners)) * 16
    cv2.fillConvexPoly(canvas, fixed_point.round().astype(np.int32), (0,), cv2.LINE_8, 4)


def _parts(evidence: Evidence, strip: Rectangle) -> list[Rectangle]:
    """Cut a strip into its solid pieces and its gaps."""
    core = replace(strip, thickness_m=strip.thickness_m * 0.7)
    shares = np.stack(
        [patch(evidence, evidence.maps[layer], core).mean(1) for layer in (Map.WALL, *GAP_MAPS.values())]
    )
    step_m = strip.length_m / shares.shape[1]
    gap = shares[1:].sum(0) > shares[0]
    for first, stop in true_stretches(~gap):
        gap[first:stop] = (stop - first) * step_m < LEAST_PART_M and first > 0 and stop < len(gap)
    for first, stop in true_stretches(gap):
        gap[first:stop] = (stop - first) * step_m >= LEAST_GAP_M
    parts = []
    for first, stop in true_stretches(gap) + true_stretches(~gap):
        start, end = (strip.start + strip.direction * step_m * index for index in (first, stop))
        means = shares[:, first:stop].mean(1)
        kind = list(GAP_MAPS)[means[1:].argmax()] if gap[first] else None
        confidence = float(means[1:].sum() if kind else means[0])
        parts.append(Rectangle(start, end, strip.thickness_m, min(confidence, 1), kind))
    return parts
