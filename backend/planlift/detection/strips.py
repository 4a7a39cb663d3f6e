"""Sharpening a proposed wall on the dense maps: find its two faces, and follow them as far as they go."""

import cmath
import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from planlift.detection.detector import Map
from planlift.detection.evidence import Evidence, Pixels, Shares, warp
from planlift.model.affine import Affine
from planlift.model.plane import Lengths
from planlift.model.rectangle import Rectangle

# The maps are sampled this many times a pixel across a wall, and once a pixel along it.
ACROSS_SAMPLES = 2
# Faces are looked for this far outside the proposal.
SEARCH_M = 0.22
# A face that strays further than this from its line has turned, or belongs to another thickness.
FACE_SLACK_M = 0.04
# How far past its ends a strip is first followed. It doubles for as long as the wall goes on.
FIRST_REACH_M = 1.5
# A strip ends this far inside the thicker mass that it runs into, so that the two touch.
EMBED_M = 0.06
# A face that is rough for less than this is still the same face.
ROUGH_M = 0.1
# An opening may look this much thicker than its wall, from its sill or its blur.
WIDER_GAP_M = 0.11
LONGEST_CROSSING_M = 1.3
THICKEST_M = 1.3
THINNEST_M = 0.04
SHORTEST_M = 0.07
MEASURABLE_M = 0.35
LEAST_SLOPE_SHARE = 0.3
# A strip must lie on the maps for this share of its length.
LEAST_SUPPORT = 0.8
_SHARE_PER_LEVEL = np.float32(1 / 255)

type Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class _Profile:
    """Cross-sections at every pixel along a rectangle, measured from its centre."""

    along_m: Lengths
    left_m: Lengths
    right_m: Lengths
    solid: Mask
    """Where the centre line is on a wall or an opening at all."""
    gap: Mask
    """Where it is more opening than wall."""

    def on_faces(self, thickness_m: float) -> Mask:
        strays_m = np.maximum(abs(self.left_m - thickness_m / 2), abs(self.right_m + thickness_m / 2))
        return self.solid & (strays_m < _slack_m(thickness_m))


def _slack_m(thickness_m: float) -> float:
    return FACE_SLACK_M + thickness_m * 0.03


def patch(evidence: Evidence, layer: Pixels, rectangle: Rectangle) -> Shares:
    """A map under a rectangle: a row for each pixel of its length, and columns from right to left."""
    return _shares(_pixels_under(evidence, layer, rectangle))


def _shares(pixels: Pixels) -> Shares:
    return pixels * _SHARE_PER_LEVEL


def _pixels_under(evidence: Evidence, layer: Pixels, rectangle: Rectangle) -> Pixels:
    step_m = evidence.pixel_m
    rows = max(1, round(rectangle.length_m / step_m))
    columns = 2 * max(1, round(rectangle.thickness_m / 2 / step_m * ACROSS_SAMPLES))
    along = (rectangle.end - rectangle.start) / rows
    across = 1j * rectangle.direction * step_m / ACROSS_SAMPLES
    corner = rectangle.start - across * columns / 2
    to_metres = Affine(across.real, along.real, corner.real, across.imag, along.imag, corner.imag)
    return warp(layer, to_metres.then(evidence.to_maps), (columns, rows))


def trace(evidence: Evidence, proposal: Rectangle, least_strength: float, *, turn: bool) -> Rectangle | None:
    """The straight strip of one thickness that a proposal lies on, through its doors and windows.

    A strip that may turn must show two parallel faces for long enough to measure its direction.
    """
    centred = _centre_on_ridge(evidence, proposal)
    if centred.confidence < least_strength:
        return None
    rough = _fit_faces(evidence, centred, turn)
    strip = seed = rough and _fit_faces(evidence, rough, turn)
    for _ in range(3):
        if strip is None:
            return None
        before_m = strip.length_m
        grown = _follow(evidence, strip)
        strip = grown and _fit_faces(evidence, grown, turn)
        if strip and abs(strip.length_m - before_m) < 2 * evidence.pixel_m:
            break
    # A longer wall of nearly the same thickness can draw a strip away from where it was looked for.
    if strip and seed and strip.distance_m(seed.centre) > EMBED_M:
        strip = seed
    if strip is None or strip.thickness_m > THICKEST_M:
        return None
    profile = _profile(evidence, strip, 0)
    if profile.solid.mean() < LEAST_SUPPORT:
        return None
    faces_m = profile.on_faces(strip.thickness_m).sum() * evidence.pixel_m
    return strip if faces_m >= (max(MEASURABLE_M, strip.thickness_m * 1.2) if turn else SHORTEST_M) else None


def _centre_on_ridge(evidence: Evidence, proposal: Rectangle) -> Rectangle:
    """Move sideways onto the nearest ridge of the map. The confidence becomes that ridge's height."""
    wider = replace(proposal, thickness_m=proposal.thickness_m + 4 * evidence.pixel_m)
    across = patch(evidence, evidence.boundary, wider).mean(0)
    left_m = (np.arange(len(across)) + 0.5 - len(across) / 2) * evidence.pixel_m / ACROSS_SAMPLES
    top = across >= across.max() * 0.9
    middle_m = left_m[top][abs(left_m[top] - left_m[top].mean()).argmin()]
    shift = 1j * proposal.direction * float(middle_m)
    return Rectangle(proposal.start + shift, proposal.end + shift, proposal.thickness_m, float(across.max()))


def _profile(evidence: Evidence, strip: Rectangle, reach_m: float) -> _Profile:
    longer = strip.direction * reach_m
    region = Rectangle(strip.start - longer, strip.end + longer, strip.thickness_m + 2 * SEARCH_M)
    # NumPy is quickest along rows, and a strip is far longer than it is thick.
    boundary = cv2.transpose(_pixels_under(evidence, evidence.boundary, region))
    middle, count = len(boundary) // 2, boundary.shape[1]
    ridge = _shares(boundary[middle - 2 : middle + 2])
    centre = (ridge[1] + ridge[2]) / 2
    wall = patch(evidence, evidence.maps[Map.WALL], Rectangle(region.start, region.end, evidence.pixel_m))
    outward = np.concatenate([boundary[middle:], boundary[middle - 1 :: -1]], 1)
    inside = _shares(np.minimum.accumulate(outward).reshape(middle, 2, count))
    # A face is where the map falls through half of its height, however faint the wall.
    inside *= 2 / np.maximum(ridge.max(0), strip.confidence * 0.8)
    inside -= 0.5
    np.maximum(np.minimum(inside, 1, out=inside), 0, out=inside)
    left_m, right_m = inside.sum(0, dtype=float) * (evidence.pixel_m / ACROSS_SAMPLES)
    return _Profile(
        along_m=(np.arange(count) + 0.5 - count / 2) * region.length_m / count,
        left_m=left_m,
        right_m=-right_m,
        solid=centre > strip.confidence * 0.45,
        gap=wall[:, 0] + wall[:, 1] < centre,
    )


def _fit_faces(evidence: Evidence, strip: Rectangle, turn: bool) -> Rectangle | None:
    """Turn, shift and thicken a strip to fit the cross-sections that most of its length agrees on."""
    profile = _profile(evidence, strip, 0)
    widths_m, middles_m = profile.left_m - profile.right_m, (profile.left_m + profile.right_m) / 2
    edge_m = strip.thickness_m / 2 + SEARCH_M - evidence.pixel_m
    usable = profile.solid & (profile.left_m < edge_m) & (profile.right_m > -edge_m)
    # Glazing is often drawn thinner than its wall, so the wall's own faces count where there are some.
    if np.count_nonzero(walled := usable & ~profile.gap) > 0.25 * np.count_nonzero(usable):
        usable = walled
    if (count := np.count_nonzero(usable)) < 2:
        return _widen(evidence, strip, turn) if profile.solid.mean() > 0.5 else None
    typical_m = np.sort(widths_m[usable])[count * 2 // 5]
    usable &= abs(widths_m - typical_m) < _slack_m(typical_m)
    along_m, middles_m = profile.along_m[usable], middles_m[usable]
    slope = 0.0
    # A slope that is measured on a small part of a strip would swing the rest off its wall.
    if turn and along_m[-1] - along_m[0] > max(0.2, typical_m * 0.7, strip.length_m * LEAST_SLOPE_SHARE):
        half = len(along_m) // 2
        slope = median((middles_m[-half:] - middles_m[:half]) / (along_m[-half:] - along_m[:half]))
    centre = strip.centre + 1j * strip.direction * median(middles_m - slope * along_m)
    half_length = strip.direction * cmath.rect(strip.length_m / 2, math.atan(slope))
    thickness_m = max(median(widths_m[usable]), THINNEST_M)
    return replace(strip, start=centre - half_length, end=centre + half_length, thickness_m=thickness_m)


def _widen(evidence: Evidence, strip: Rectangle, turn: bool) -> Rectangle | None:
    """Look further for faces that lie outside the search."""
    wider = replace(strip, thickness_m=strip.thickness_m + 2 * SEARCH_M)
    return _fit_faces(evidence, wider, turn) if wider.thickness_m < THICKEST_M + 2 * SEARCH_M else None


def _follow(evidence: Evidence, strip: Rectangle) -> Rectangle | None:
    """Lengthen or shorten a strip to where its faces end. It passes through walls that cross it."""
    reach_m = FIRST_REACH_M
    while True:
        profile = _profile(evidence, strip, reach_m)
        inner_m = strip.thickness_m / 2 - _slack_m(strip.thickness_m)
        filled = profile.solid & (profile.left_m > inner_m) & (profile.right_m < -inner_m)
        opening = profile.solid & profile.gap
        own = profile.on_faces(strip.thickness_m) | (
            opening & (profile.left_m - profile.right_m < strip.thickness_m + WIDER_GAP_M)
        )
        passable = bridge_gaps(filled | opening, round(ROUGH_M / evidence.pixel_m), profile.solid)
        # What goes on for longer than any wall is thick is no crossing wall, but a thicker one in line.
        for first, stop in true_stretches(passable & ~own):
            if (stop - first) * evidence.pixel_m > LONGEST_CROSSING_M:
                passable[(first + stop) // 2] = False
        seeded = own & (abs(profile.along_m) <= strip.length_m / 2)
        stretches = [(seeded[first:stop].sum(), first, stop) for first, stop in true_stretches(passable)]
        count, first, stop = max(stretches, default=(0, 0, 0))
        if not count:
            return None
        if first > 0 and stop < len(passable):
            break
        reach_m *= 2
    anchors = (np.flatnonzero(own[first:stop]) + first).tolist()
    embed = round(EMBED_M / evidence.pixel_m)
    first_m = profile.along_m[max(anchors[0] - embed, first)] - evidence.pixel_m / 2
    last_m = profile.along_m[min(anchors[-1] + embed, stop - 1)] + evidence.pixel_m / 2
    start, end = (strip.centre + strip.direction * float(along_m) for along_m in (first_m, last_m))
    return replace(strip, start=start, end=end)


def median(values: Lengths) -> float:
    """NumPy's own takes ten times as long on arrays this small."""
    ordered = np.sort(values)
    return float(ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


def true_stretches(mask: Mask) -> list[tuple[int, int]]:
    """The start and stop of each unbroken stretch."""
    padded = np.zeros(len(mask) + 2, bool)
    padded[1:-1] = mask
    edges = (padded[1:] != padded[:-1]).nonzero()[0].tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def bridge_gaps(mask: Mask, longest: int, allowed: Mask) -> Mask:
    """Fill the short breaks in a mask that lie wholly where that is allowed."""
    bridged = mask.copy()
    for first, stop in true_stretches(~mask):
        if stop - first <= longest and first > 0 and stop < len(mask) and allowed[first:stop].all():
            bridged[first:stop] = True
    return bridged
