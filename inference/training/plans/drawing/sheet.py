"""Draws a whole plan, from the paper up."""

from uuid import UUID

import cv2
import numpy as np
import shapely

from planlift.model.axis import axes
from planlift.model.elements import Room, RoomKind
from training.plans.chance import Chance
from training.plans.drawing.flooring import draw_flooring
from training.plans.drawing.openings import draw_openings
from training.plans.drawing.overlays import draw_overlays
from training.plans.drawing.patterns import Texture
from training.plans.drawing.pen import Pen
from training.plans.drawing.room_labels import draw_label
from training.plans.drawing.rooms import draw_contents, draw_cupboard
from training.plans.drawing.services import draw_services
from training.plans.drawing.style import Style
from training.plans.drawing.surroundings import draw_surroundings
from training.plans.drawing.walls import draw_walls
from training.plans.figures import Points, polygon, rectangle, run
from training.plans.layout.fittings import doorways
from training.plans.plan import Convention, Plan, Use
from training.plans.symbols.stairs import draw_flight

# Symbols reach this far from the wall or room that they belong to.
OVERHANG_M = 1.5
RAILED = (Use.TERRACE, Use.ATRIUM, Use.LIGHT_WELL)


def draw_paper(pen: Pen, built: shapely.Polygon, style: Style, chance: Chance) -> None:
    cv2.rectangle(pen.raster, (0, 0), pen.raster.shape[1::-1], style.paper, cv2.FILLED)
    draw_surroundings(pen, built, style, chance)


def draw_plan(pen: Pen, plan: Plan, style: Style, chance: Chance) -> dict[UUID, list[Points]]:
    """Draw as much as the pen's raster shows. Returns the leaves' sweeps as they are drawn."""
    seen = pen.reach().buffer(OVERHANG_M)
    shapely.prepare(seen)
    rooms = [room for room in plan.floor.rooms if seen.intersects(room.net)]
    walls = [wall for wall in plan.walls if seen.intersects(wall.outline)]

    draw_flooring(pen, rooms, style, chance)
    _draw_rails(pen, plan, style, chance)
    _furnish(pen, plan, rooms, style, chance)
    draw_walls(pen, walls, [column.outline for column in plan.floor.columns], style, chance)
    if style.lining_m:
        outer_m = max(wall.thickness_m for wall in plan.floor.walls)
        within = plan.outline.buffer(style.lining_m - outer_m / 2, join_style="mitre")
        for wall in walls:
            if wall.wall.thickness_m == outer_m:
                pen.area(shapely.MultiPolygon(wall.solids).buffer(0).intersection(within), None, style.ink)
    indoors = shapely.MultiPolygon([room.centre_line for room in rooms if room.kind is not RoomKind.OUTDOOR])
    sweeps = draw_openings(pen, walls, indoors, style, chance)
    for room in rooms:
        draw_label(pen, room, style, chance)
    draw_services(pen, rooms, style, chance)
    draw_overlays(pen, plan, style, chance)
    return sweeps


def _draw_rails(pen: Pen, plan: Plan, style: Style, chance: Chance) -> None:
    """Dividers round terraces and voids are rails, or beams overhead. The rest are seldom drawn at all."""
    railed = [room.centre_line for room in plan.floor.rooms if room.use in RAILED]
    axis_of, stroke = axes(plan.floor), style.furniture
    # A parapet is told from a wall by being hollow, which it can be only where walls are not.
    hollow = style.light_walls.body.texture is Texture.PLAIN and style.light_walls.body.ground == style.paper
    parapet_m = 0.03 if hollow else chance.uniform(0.05, 0.13)
    half_m, dash_m = chance.pick(
        (0, 0), (0.025, 0), (0.04, 0), (0.1, 0.3), (0.12, 0.5), (parapet_m, 0), (parapet_m, 0)
    )
    if style.convention is Convention.TECHNICAL and chance.odds(0.6):
        half_m, dash_m = parapet_m, 0
    marked_odds, beam_m = chance.pick(0, 0, 0.1, 0.6), chance.pick(0, 0, 0.1)
    for divider in plan.floor.dividers:
        axis = axis_of[divider.id]
        middle = (axis.start + axis.end) / 2
        if np.any(shapely.dwithin(railed, shapely.Point(middle.real, middle.imag), 0.02)):
            pen.shape(run(*axis.band(0, axis.length_m, -half_m, half_m)), stroke.dashed(dash_m))
        elif chance.odds(marked_odds):
            pen.lines(
                [run(axis.point(0, y), axis.point(axis.length_m, y)) for y in {beam_m, -beam_m}],
                stroke.hair.dashed(0.25),
            )


def _furnish(pen: Pen, plan: Plan, rooms: list[Room], style: Style, chance: Chance) -> None:
    fronts = [
        polygon(cupboard.frame.points(rectangle(0, -0.3, cupboard.width_m, cupboard.depth_m)))
        for cupboard in plan.cupboards
    ]
    taken = shapely.STRtree(
        [*doorways(plan.floor).geometries, *(stair.outline for stair in plan.floor.stairs), *fronts]
    )
    for room in rooms:
        draw_contents(pen, room, list(taken.geometries[taken.query(room.net)]), style, chance)
    for cupboard in plan.cupboards:
        draw_cupboard(pen, cupboard, style, chance)
    for frame, flight in plan.flights:
        draw_flight(pen.at(frame), flight, style, chance)
