"""Finding the doorways that both read-outs saw only faintly, from the wall ends that stand beside them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from planlift.detection.detector import Map
from planlift.detection.evidence import Evidence
from planlift.detection.strips import patch
from planlift.detection.swings import find_swing
from planlift.model.elements import OpeningKind
from planlift.model.plane import Geometries, Indices, lines, polygons
from planlift.model.rectangle import Rectangle

# Narrower gaps are the optimiser's to close. Wider ones are the open side of a room.
NARROWEST_M = 0.45
WIDEST_M = 1.3
# A gap with a wall end pointing across it needs only this trace in the dense maps.
LEAST_TRACE = 0.2
# An end with another rectangle this close is not loose.
TOUCH_M = 0.05
# A gap is found from both of its ends.
SAME_GAP_M = 0.1


def faint_doorways(evidence: Evidence, rectangles: Sequence[Rectangle]) -> list[Rectangle]:
    """Doors, passages and lost pieces of wall, each straight ahead of a loose end."""
    found: list[Rectangle] = []
    for gap in _gaps_ahead(rectangles):
        is_new = all(other.distance_m(gap.centre) > SAME_GAP_M for other in found)
        if is_new and (seen := _judge(evidence, gap)):
            found.append(seen)
    return found


def _gaps_ahead(rectangles: Sequence[Rectangle]) -> list[Rectangle]:
    """From each end to the first rectangle in its way, where that is as far as a doorway is wide."""
    sides = [side for rectangle in rectangles for side in (rectangle, rectangle.reversed())]
    shapes = polygons([rectangle.corners() for rectangle in rectangles])
    beams = polygons([_ahead(side, WIDEST_M).corners(wider_m=TOUCH_M / 2) for side in sides])
    tree = shapely.STRtree(shapes)

    def met_by(probes: Geometries, owners: Indices) -> tuple[Indices, Indices]:
        probe, other = tree.query(probes, "intersects")
        is_other = other != owners[probe] // 2
        return owners[probe[is_other]], other[is_other]

    # Most ends touch something, and are ruled out with no overlay.
    every = np.arange(len(sides))
    loose = np.setdiff1d(every, met_by(lines([(s.end, _ahead(s, TOUCH_M).end) for s in sides]), every)[0])
    own, other = met_by(beams[loose], loose)
    hits, pair = shapely.get_coordinates(shapely.intersection(shapes[other], beams[own]), return_index=True)
    ends, directions = np.array([(side.end, side.direction) for side in sides], complex).reshape(-1, 2).T
    widths_m = np.full(len(sides), np.inf)
    np.minimum.at(widths_m, own[pair], ((hits @ (1, 1j) - ends[own[pair]]) / directions[own[pair]]).real)
    return [
        _ahead(side, width_m)
        for side, width_m in zip(sides, widths_m.tolist(), strict=True)
        if NARROWEST_M <= width_m < np.inf
    ]


def _ahead(side: Rectangle, length_m: float) -> Rectangle:
    return Rectangle(side.end, side.end + side.direction * length_m, side.thickness_m)


def _judge(evidence: Evidence, gap: Rectangle) -> Rectangle | None:
    def trace(layer: Map) -> float:
        return float(np.median(patch(evidence, evidence.maps[layer], gap).max(1)))

    swing = find_swing(gap, lambda points: evidence.at(Map.SWING, points))
    traces = {
        None: trace(Map.WALL),
        OpeningKind.DOOR: trace(Map.DOOR) + (LEAST_TRACE if swing else 0),
        OpeningKind.PASSAGE: trace(Map.PASSAGE) + trace(Map.WINDOW),
    }
    if sum(traces.values()) < LEAST_TRACE:
        return None
    kind = max(traces, key=lambda kind: traces[kind])
    if kind is OpeningKind.DOOR and not swing:
        kind = OpeningKind.PASSAGE
    confidence = min(sum(traces.values()), 0.5)
    return replace(
        gap, opening=kind, confidence=confidence, swing=swing if kind is OpeningKind.DOOR else None
    )
