"""One square view of a floor, with its truth as rasters."""

import cmath
import math
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from planlift.detection.detector import Label, Map
from training.examples.truth import Truth
from training.plans.chance import Chance, Colour
from training.plans.drawing.pen import Pen, Stroke
from training.plans.figures import Frame, points_of

SIDE_PX = 512
# Pictures and outlines are drawn at twice the size, so that a thin wall covers a share of a pixel.
LARGE_SIDE_PX = 2 * SIDE_PX
REGIONS = (Map.INSIDE, Map.STAIR, Map.SWING, Map.COLUMN, Map.LIFT, Map.VOID)
# An instance's pixels hold its serial number times this, plus its label.
LABEL_SPAN = 8
DIRECTION_STEPS = 240


class Example(NamedTuple):
    image: NDArray[np.uint8]
    """[SIDE_PX, SIDE_PX, 3]"""
    lines: NDArray[np.uint8]
    """Twice the size. 0, or 1 more than one of Map.WALL to Map.PASSAGE."""
    instances: NDArray[np.int16]
    """Twice the size. See LABEL_SPAN."""
    regions: NDArray[np.uint8]
    """A bit for each of REGIONS."""
    directions: NDArray[np.uint8]
    """0, or 1 more than the wall's angle in DIRECTION_STEPS of a half turn."""
    pixels_per_metre: NDArray[np.float32]
    known_regions: NDArray[np.uint8]
    """The bits of `regions` that were labelled."""


def random_scale(chance: Chance) -> float:
    """Mostly near the working scale, and at times far from it, as in the first look at a sheet."""
    return chance.log_uniform(27, 50) if chance.odds(0.88) else chance.log_uniform(8, 110)


def random_view(chance: Chance, building: BaseGeometry, pixels_per_metre: float) -> Frame:
    """From metres to the large raster: turned by any angle, but most often square-on or diagonal."""
    turn = chance.weighted(
        {0: 10, math.pi / 4: 3, chance.uniform(-0.05, 0.05): 2, chance.uniform(0, math.pi): 3}
    )
    x_axis = cmath.rect(2 * pixels_per_metre, turn + chance.pick(0, 0, 0, math.pi / 2))
    left, bottom, right, top = building.bounds
    view_m = SIDE_PX / pixels_per_metre
    play_x, play_y = (max(size_m - view_m * 0.6, view_m * 0.4) / 2 for size_m in (right - left, top - bottom))
    centre = complex(left + right, bottom + top) / 2 + chance.point(-play_x, -play_y, play_x, play_y)
    turned = Frame(0, x_axis, x_axis * -1j)
    return Frame(complex(SIDE_PX, SIDE_PX) - turned.vector(centre), turned.x_axis, turned.y_axis)


def label_rasters(truth: Truth, view: Frame, edge_px: int) -> list[NDArray[Any]]:
    """Lines, instances, regions and directions. Walls reach the outer side of an edge line that wide."""
    half = view.within(Frame(0, 0.5, 0.5j))
    lines = Pen(np.zeros((LARGE_SIDE_PX,) * 2, np.uint8), view)
    instances = Pen(np.zeros((LARGE_SIDE_PX,) * 2, np.int16), view)
    directions = Pen(np.zeros((SIDE_PX,) * 2, np.uint8), half)
    layers = {region: Pen(np.zeros((SIDE_PX,) * 2, np.uint8), half) for region in REGIONS}
    for kind, shape in truth.lines:
        _mark(lines, shape, kind + 1, edge_px)
    for serial, (label, shape) in enumerate(truth.instances):
        _mark(instances, shape, serial * LABEL_SPAN + label, edge_px)
    # Straight pieces overshoot at slanted corners.
    instances.raster[
        (instances.raster & (LABEL_SPAN - 1) == Label.WALL.value) & (lines.raster != Map.WALL + 1)
    ] = 0
    for direction, shape in truth.directions:
        step = round(cmath.phase(view.vector(direction)) / math.pi * DIRECTION_STEPS) % DIRECTION_STEPS
        _mark(directions, shape, step + 1, 1)
    for region, shape in truth.regions:
        _mark(layers[region], shape, 1 << REGIONS.index(region), 1)
    regions = np.bitwise_or.reduce([layer.raster for layer in layers.values()])
    return [lines.raster, instances.raster, regions, directions.raster]


def _mark(pen: Pen, shape: BaseGeometry, value: int, edge_px: int) -> None:
    level: Colour = (value, value, value)
    stroke = Stroke(level, edge_px) if edge_px > 1 else None
    if (
        isinstance(shape, shapely.Polygon)
        and not shape.is_empty
        and not shapely.get_num_interior_rings(shape)
    ):
        pen.shape(points_of(shape), stroke, level)
    else:
        pen.area(shape, stroke, level)


def make_example(
    image: NDArray[Any],
    rasters: list[NDArray[Any]],
    pixels_per_metre: float,
    known: tuple[Map, ...] = REGIONS,
) -> Example:
    lines, instances, regions, directions = rasters
    bits = sum(1 << REGIONS.index(region) for region in known)
    return Example(
        image,
        lines,
        instances,
        regions,
        directions,
        np.array(pixels_per_metre, np.float32),
        np.array(bits, np.uint8),
    )
