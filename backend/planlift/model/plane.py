"""Small tools for the plane, where a point or direction is the complex number x + y j."""

import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

# GEOS divides by zero as it mitres two sides in line, and discards the result. NumPy reports the flag.
warnings.filterwarnings("ignore", "(divide by zero|invalid value) encountered in buffer", RuntimeWarning)

type Geometries = NDArray[Any]
"""An array of Shapely geometries, which NumPy's types cannot describe more closely."""
type Indices = NDArray[np.intp]
type Lengths = NDArray[np.float64]
type Points = NDArray[np.complex128]


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


def cross(a: complex, b: complex) -> float:
    """Positive when b points to the left of a."""
    return a.real * b.imag - a.imag * b.real


def distance_to_crossing(
    point: complex, direction: complex, other: complex, other_direction: complex
) -> float:
    """How far to go from a point, in a direction, to reach the line through another."""
    return cross(other - point, other_direction) / cross(direction, other_direction)


def distances_to_segments(point: complex | Points, starts: Points, ends: Points) -> Lengths:
    chords = ends - starts
    return np.asarray(abs(starts + chords * ((point - starts) / chords).real.clip(0, 1) - point))


def coordinates(points: Sequence[complex] | Points) -> NDArray[np.float64]:
    """Points as an array whose last axis is (x, y)."""
    return np.array(points, complex, order="C")[..., None].view(np.float64)


def points_of(geometry: shapely.Geometry | Geometries | Sequence[shapely.Geometry]) -> Points:
    """Every vertex, in order."""
    return shapely.get_coordinates(np.asarray(geometry, object)).view(complex)[:, 0]


def _flatten(runs: Sequence[Sequence[complex]]) -> tuple[NDArray[np.float64], Indices]:
    points = coordinates([point for run in runs for point in run])
    return points, np.repeat(np.arange(len(runs)), [len(run) for run in runs])


def lines(runs: Sequence[Sequence[complex]]) -> Geometries:
    if not runs:
        return np.empty(0, object)
    points, owners = _flatten(runs)
    return np.asarray(shapely.linestrings(points, indices=owners))


def polygons(rings: Sequence[Sequence[complex]]) -> Geometries:
    if not rings:
        return np.empty(0, object)
    points, owners = _flatten(rings)
    return np.asarray(shapely.polygons(shapely.linearrings(points, indices=owners)))


def polygon_parts(geometry: shapely.Geometry, least_area: float = 0.0) -> list[shapely.Polygon]:
    """The polygons in any geometry that are larger than an area, largest first."""
    if isinstance(geometry, shapely.Polygon):
        return [geometry] if geometry.area > least_area else []
    parts = shapely.get_parts(shapely.get_parts(geometry))
    areas = shapely.area(parts)
    return [parts[i] for i in np.argsort(-areas, kind="stable") if areas[i] > least_area]
