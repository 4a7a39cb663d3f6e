"""Remembering derived geometry, so that an edit pays only for its own neighbourhood.

Each step of a derivation is a pure function of a few nearby shapes. A floor is always derived from end
to end by the same code, and the steps whose inputs an edit left alone are looked up.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, wraps
from threading import Lock
from typing import Any, cast
from weakref import WeakValueDictionary

import numpy as np
import shapely

from planlift.model.plane import Geometries

# Results kept for each step: enough for about eight floors of 300 rooms.
MOST_RESULTS = 16_384
# Whole floors kept for each step: those before and after the edits in progress.
MOST_FLOORS = 8

_clearers: list[Callable[[], None]] = []


def remembered[F: Callable[..., Any]](function: F) -> F:
    """For a step that takes a few hashable values."""
    cached = lru_cache(MOST_RESULTS)(function)
    _clearers.append(cached.cache_clear)
    return cast(F, cached)


def remembered_lately[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """For a step that takes a floor's tuples of elements, which are quick to compare but slow to hash."""
    latest: deque[tuple[object, R]] = deque(maxlen=MOST_FLOORS)
    lock = Lock()
    _clearers.append(latest.clear)

    @wraps(function)
    def recall(*arguments: P.args, **keywords: P.kwargs) -> R:
        given = (arguments, keywords)
        with lock:
            for index, (earlier, result) in enumerate(latest):
                if earlier == given:
                    del latest[index]
                    latest.appendleft((given, result))
                    return result
        result = function(*arguments, **keywords)
        with lock:
            latest.appendleft((given, result))
        return result

    return recall


def forget() -> None:
    """Make the next derivation start from scratch."""
    for clear in _clearers:
        clear()


class Same[T]:
    """A key that matches only the very object that it holds, for things that are slow to hash."""

    __slots__ = ("value",)

    def __init__(self, value: T) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.value is self.value


@dataclass(frozen=True, eq=False)
class Shape:
    """A geometry that hashes by identity. Equal geometries get the same one, for as long as it is kept."""

    geometry: shapely.Geometry
    wkb: bytes

    @cached_property
    def bounds(self) -> list[float]:
        """West, south, east and north limits."""
        return list(shapely.bounds(self.geometry).tolist())


# A shape lasts as long as some step remembers it, so that no floor is too large to find its own again.
_shapes: WeakValueDictionary[bytes, Shape] = WeakValueDictionary()


def _shape(wkb: bytes) -> Shape:
    return _shapes.get(wkb) or _shapes.setdefault(wkb, Shape(shapely.from_wkb(wkb), wkb))


def shape_of(geometry: shapely.Geometry) -> Shape:
    return _shape(shapely.to_wkb(geometry))


def shapes_of(geometries: Geometries | Sequence[shapely.Geometry]) -> list[Shape]:
    return [_shape(wkb) for wkb in shapely.to_wkb(np.asarray(geometries, object))]


def geometries_of(shapes: Sequence[Shape]) -> Geometries:
    return np.fromiter((shape.geometry for shape in shapes), object, len(shapes))


def near(shapes: Sequence[Shape], others: Sequence[Shape], reach_m: float = 0.0) -> list[list[int]]:
    """For each shape, the ascending indices of the others whose bounding boxes come within a distance."""
    if not shapes:
        return []
    boxes = geometries_of(shapes)
    if reach_m:
        boxes = shapely.box(*(shapely.bounds(boxes) + np.multiply(reach_m, (-1, -1, 1, 1))).T)
    first, second = shapely.STRtree(geometries_of(others)).query(boxes)
    found = second[np.lexsort((second, first))].tolist()
    stops = np.searchsorted(first, np.arange(len(shapes) + 1)).tolist()
    return [found[stops[index] : stops[index + 1]] for index in range(len(shapes))]
