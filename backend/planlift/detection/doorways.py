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
from planlift.model.plane import polygons
from planlift.model.rectangle import Rectangle

# Narrower gaps are the optimiser's to close. Wider ones are the open side of a room.
NARROWEST_M = 0.45
WIDEST_M = 1.3
# A gap with a wall end pointing across it needs only this trace in the dense maps.
LEAST_TRACE = 0.2
# An end with another rectangle this close is not loose.
TOUCH_M = 0.05


def faint_doorways(evidence: Evidence, rectangles: Sequence[Rectangle]) -> list[Rectangle]:
    """Doors, passages and lost pieces of wall, each straight ahead of a loose end."""
    shapes = polygons([rectangle.corners() for rectangle in rectangles])
    tree = shapely.STRtree(shapes)
    found: list[Rectangle] = []
    for index, rectangle in enumerate(rectangles):
        for side in (rectangle, rectangle.reversed()):
            ahead = Rectangle(side.end, side.end + side.direction * WIDEST_M, side.thickness_m)
            beam = polygons([ahead.corners(wider_m=TOUCH_M / 2)])[0]
            others = [other for other in tree.query(beam, "intersects") if other != index]
            hits = shapely.get_coordinates(shapely.intersection(shapes[others], beam)) @ (1, 1j)
            width_m = float(((hits - side.end) / side.direction).real.min()) if len(hits) else 0
            if width_m >= NARROWEST_M:
                gap = Rectangle(side.end, side.end + side.direction * width_m, side.thickness_m)
                if all(other.distance_m(gap.centre) > 0.1 for other in found) and (
                    seen := _judge(evidence, gap)
                ):
                    found.append(seen)
    return found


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
