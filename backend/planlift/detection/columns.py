"""Telling columns from walls: a column is a short, squat mass that stands by itself."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Point

from planlift.detection.detector import Map
from planlift.detection.evidence import Evidence
from planlift.model.elements import Column, OpeningKind
from planlift.model.plane import polygons
from planlift.model.rectangle import Rectangle

LARGEST_M = 1.2
SMALLEST_M = 0.12
MOST_SLENDER = 2.5
# A mass this close to a wall is a pier of that wall.
APART_M = 0.12
# The corners of a round column's rectangle are bare.
BARE_CORNERS = 0.35
LEAST_CONFIDENCE = 0.6


def separate_columns(
    evidence: Evidence, rectangles: Sequence[Rectangle]
) -> tuple[list[Rectangle], list[Column]]:
    """The rectangles that are not columns, and the columns."""
    shapes = polygons([rectangle.corners() for rectangle in rectangles])
    squat = np.array([_squat(rectangle) for rectangle in rectangles], bool)
    alone = squat.copy()
    built = np.array([rectangle.opening is not OpeningKind.PASSAGE for rectangle in rectangles], bool)
    alone[shapely.STRtree(shapes[built & ~squat]).query(shapes, "dwithin", APART_M)[0]] = False
    columns: list[Column] = []
    outlines, tree = np.full(len(shapes), None), shapely.STRtree(shapes)
    for index in np.flatnonzero(alone)[np.argsort(-shapely.area(shapes[alone]))].tolist():
        rectangle = rectangles[index]
        sure = (
            rectangle.confidence >= LEAST_CONFIDENCE
            and min(rectangle.length_m, rectangle.thickness_m) >= SMALLEST_M
        )
        near = outlines[tree.query(shapes[index], "dwithin", LARGEST_M)]
        if sure and not shapely.intersects(near, shapes[index]).any():
            outlines[index] = _disc(rectangle) if _round(evidence, rectangle) else shapes[index]
            columns.append(Column(outline=outlines[index], confidence=rectangle.confidence))
    return [rectangle for rectangle, taken in zip(rectangles, alone, strict=True) if not taken], columns


def _squat(rectangle: Rectangle) -> bool:
    shorter_m, longer_m = sorted((rectangle.length_m, rectangle.thickness_m))
    return rectangle.opening is None and longer_m <= min(LARGEST_M, MOST_SLENDER * shorter_m)


def _round(evidence: Evidence, rectangle: Rectangle) -> bool:
    if min(rectangle.length_m, rectangle.thickness_m) < 10 * evidence.pixel_m:
        return False
    half_m = max(rectangle.length_m, rectangle.thickness_m) / 2
    corners = rectangle.centre + rectangle.direction * half_m * 0.85 * np.array(
        [1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j]
    )
    even = abs(rectangle.length_m - rectangle.thickness_m) < half_m / 2
    return even and float(evidence.at(Map.WALL, corners).mean()) < BARE_CORNERS


def _disc(rectangle: Rectangle) -> shapely.Polygon:
    radius_m = max(rectangle.length_m, rectangle.thickness_m) / 2
    return shapely.orient_polygons(
        Point(rectangle.centre.real, rectangle.centre.imag).buffer(radius_m, quad_segs=6)
    )
