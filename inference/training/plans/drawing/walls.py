"""Draws walls and columns."""

import cv2
import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from planlift.model.shapes import WallShape
from training.plans.chance import Chance
from training.plans.drawing.patterns import paint
from training.plans.drawing.pen import Pen, Stroke
from training.plans.drawing.style import BLACK, Style, WallStyle
from training.plans.figures import corners_of, polygon, run, steps

# Pieces are grown by this before they are joined, so that rounding leaves no seam between them.
WELD_M = 0.001
HEAVIER = 1.4
LEAST_FLUED_WALL_M = 0.28


def draw_walls(
    pen: Pen, walls: list[WallShape], columns: list[shapely.Polygon], style: Style, chance: Chance
) -> None:
    thinnest_m = min((shape.wall.thickness_m for shape in walls), default=0)
    heavy = [shape for shape in walls if shape.wall.thickness_m > thinnest_m * HEAVIER]
    solids = [solid for shape in walls for solid in shape.solids]
    heavy_body = _welded([*(solid for shape in heavy for solid in shape.solids), *columns])
    body = _welded([*solids, *columns])
    if style.shadow_m:
        _draw_shadow(pen, body, style.shadow_m)
    _draw_body(pen, body, style.light_walls, chance)
    if style.heavy_walls != style.light_walls:
        _draw_body(pen, heavy_body, style.heavy_walls, chance)
    if style.odd_walls:
        odd = [solid for shape in walls if chance.odds(0.25) for solid in shape.solids]
        _draw_body(pen, _welded(odd), style.odd_walls, chance)
    detail = (style.heavy_walls.edge or Stroke(style.ink)).hair
    thickest_m = max((shape.wall.thickness_m for shape in walls), default=0)
    for layer in range(style.heavy_walls.layers):
        pen.area(heavy_body.buffer(-thickest_m * (0.18 + 0.17 * layer), join_style="mitre"), detail)
    if style.heavy_walls.flues:
        for shape in heavy:
            _draw_flues(pen, shape, detail, chance)
    for solid in (solid for shape in heavy for solid in shape.solids):
        _draw_within(pen, solid, style.heavy_walls, detail, chance)
    if style.seams:
        for solid in (*solids, *columns):
            pen.area(solid, detail)


def _welded(solids: list[shapely.Polygon]) -> BaseGeometry:
    return shapely.GeometryCollection(solids).buffer(WELD_M, join_style="mitre")


def _draw_body(pen: Pen, body: BaseGeometry, style: WallStyle, chance: Chance) -> None:
    paint(pen, body, style.body, chance)
    pen.area(body, style.edge)


def _draw_shadow(pen: Pen, body: BaseGeometry, shadow_m: float) -> None:
    shaded = Pen(pen.raster.copy(), pen.frame)
    shaded.area(affinity.translate(body, shadow_m, -shadow_m), None, BLACK)
    pen.raster[:] = cv2.addWeighted(pen.raster, 0.7, shaded.raster, 0.3, 0)


def _draw_within(pen: Pen, solid: shapely.Polygon, style: WallStyle, stroke: Stroke, chance: Chance) -> None:
    """Insulation and piers, in a straight piece of wall."""
    if not (style.insulated or style.piers):
        return
    a, b, _, d = corners_of(solid).tolist()
    length_m, across = abs(b - a), d - a
    if solid.area < 0.7 * length_m * abs(across):
        return
    if style.insulated:
        shares = np.arange(0, 1, 0.07 / length_m)
        pen.line(a + (b - a) * shares + across * np.where(np.arange(len(shares)) % 2, 0.25, 0.7), stroke)
    if style.piers and chance.odds(0.5):
        for at_m in steps(chance.uniform(0.2, 1.2), length_m - 0.2, chance.uniform(0.5, 2.5)):
            pen.line(a + (b - a) * at_m / length_m + run(0, across), style.piers)


def _draw_flues(pen: Pen, shape: WallShape, stroke: Stroke, chance: Chance) -> None:
    if shape.wall.thickness_m < LEAST_FLUED_WALL_M or chance.odds(0.4):
        return
    half_m, length_m = shape.wall.thickness_m * chance.uniform(0.2, 0.3), chance.uniform(0.25, 0.8)
    for start_m in steps(0.3, shape.axis.length_m - length_m, length_m + chance.uniform(0.15, 0.9)):
        flue = run(*shape.axis.band(start_m, start_m + length_m, -half_m, half_m))
        if any(solid.contains(polygon(flue)) for solid in shape.solids):
            pen.shape(flue, stroke)
