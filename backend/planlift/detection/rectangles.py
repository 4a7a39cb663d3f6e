"""Wall simplification: a rectangle for each mask, and one for each group of duplicates."""

import cmath
import math
from collections.abc import Sequence

import numpy as np
import shapely

from planlift.detection.evidence import Instance
from planlift.model.groups import groups
from planlift.model.plane import dot, points_of, polygons
from planlift.model.rectangle import Rectangle

# A mask whose convex hull is this many times its own area holds more than one wall.
CONVEXITY_LIMIT = 2.0
# Rectangles are duplicates when this share of the smaller lies in the other.
DUPLICATE_SHARE = 0.7
# Duplicates also lie the same way and are of a size. A stub inside a crossing wall is not that wall.
DUPLICATE_ANGLE = math.radians(20)
DUPLICATE_SIZE_RATIO = 2.5
SAME_END_M = 0.25


def fit_rectangle(instance: Instance) -> Rectangle | None:
    """The rectangle along the mask's least-squares line, or None if the mask is not one convex piece."""
    rows, columns = np.nonzero(instance.mask > 127)
    area_m2 = len(rows) * instance.from_mask.scale**2
    if instance.hull.area > CONVEXITY_LIMIT * area_m2:
        return None
    points = instance.from_mask.points(np.stack([columns, rows], -1) + 0.5) @ (1, 1j)
    centre = complex(points.mean())
    direction = cmath.rect(1, cmath.phase(((points - centre) ** 2).sum()) / 2)
    along_m = ((points_of(instance.hull) - centre) / direction).real
    first_m, last_m = float(along_m.min()), float(along_m.max())
    thickness_m = area_m2 / (last_m - first_m)
    return Rectangle(centre + direction * first_m, centre + direction * last_m, thickness_m, instance.score)


def merge_duplicates(rectangles: Sequence[Rectangle], views: int) -> list[Rectangle]:
    """Average the rectangles that measure one wall. The fewer views saw it, the less certain it is."""
    shapes = polygons([rectangle.corners() for rectangle in rectangles])

    def alike(one: Rectangle, other: Rectangle) -> bool:
        lengths_m = sorted((one.length_m, other.length_m))
        squat = min(one.length_m / one.thickness_m, other.length_m / other.thickness_m) < 1.5
        parallel = abs(dot(one.direction, other.direction)) > math.cos(DUPLICATE_ANGLE)
        return (parallel or squat) and lengths_m[1] < DUPLICATE_SIZE_RATIO * lengths_m[0]

    pairs = [(a, b) for a, b in overlapping(shapes, DUPLICATE_SHARE) if alike(rectangles[a], rectangles[b])]
    return [
        _average([rectangles[index] for index in group], views) for group in groups(len(rectangles), pairs)
    ]


def overlapping(shapes: Sequence[shapely.Geometry] | np.ndarray, share: float) -> list[tuple[int, int]]:
    """The pairs of shapes in which more than a share of the smaller lies in the other."""
    array = np.array(shapes, object)
    first, second = shapely.STRtree(array).query(array, "intersects")
    first, second = first[first < second], second[first < second]
    areas, bounds = shapely.area(array), shapely.bounds(array).reshape(-1, 2, 2)
    least = share * np.minimum(areas[first], areas[second])
    sides = np.minimum(bounds[first, 1], bounds[second, 1]) - np.maximum(bounds[first, 0], bounds[second, 0])
    enough = sides.prod(1) > least
    shared = shapely.area(shapely.intersection(array[first[enough]], array[second[enough]]))
    enough[enough] = shared > least[enough]
    return list(zip(first[enough].tolist(), second[enough].tolist(), strict=True))


def _average(group: list[Rectangle], views: int) -> Rectangle:
    scores = np.array([rectangle.confidence for rectangle in group])
    weights = scores * [rectangle.length_m for rectangle in group]
    heading = np.average([(rectangle.end - rectangle.start) ** 2 for rectangle in group], weights=weights)
    direction = cmath.rect(1, cmath.phase(heading) / 2)
    centre = complex(np.average([rectangle.centre for rectangle in group], weights=weights))
    thickness_m = float(np.average([rectangle.thickness_m for rectangle in group], weights=weights))
    ends_m = ((np.array([(rectangle.start, rectangle.end) for rectangle in group]) - centre) / direction).real
    # A view that saw only part of the wall says nothing about the end that it did not reach.
    lowest_m, highest_m = ends_m.min(), ends_m.max()
    same_m = min(SAME_END_M, (highest_m - lowest_m) / 2)
    first_m, last_m = (float(ends_m[abs(ends_m - end_m) < same_m].mean()) for end_m in (lowest_m, highest_m))
    confidence = float(scores.sum()) / max(views, len(group))
    return Rectangle(centre + direction * first_m, centre + direction * last_m, thickness_m, confidence)
