"""What is drawn across a building and is no part of its fabric."""

import math

import cv2
import numpy as np
import shapely

from training.plans.chance import Chance
from training.plans.drawing import lettering
from training.plans.drawing.pen import Pen, Stroke
from training.plans.drawing.style import WHITE, Style
from training.plans.drawing.surroundings import draw_dimensions
from training.plans.figures import Frame, Points, diagonals, oval, points_of, rectangle, run, square, steps
from training.plans.plan import Convention, Plan

ESCAPE_GREEN, FIRE_RED = (0, 150, 70), (220, 20, 20)
# Notes are scattered by floor area, up to this much.
BUSIEST_M2 = 400


def draw_overlays(pen: Pen, plan: Plan, style: Style, chance: Chance) -> None:
    convention = style.convention
    busy = 0.3 if convention in (Convention.SALES, Convention.CAD, Convention.ESCAPE) else 1
    # Among single lines, nothing would tell a wall from a roof's edge.
    busy = 0.1 if convention is Convention.SKETCH else busy
    for draw, odds in (
        (_grid, 0.18 * busy),
        (_section_lines, 0.3 * busy),
        (_roof, 0.7 if convention is Convention.ARCHITECT else 0.15 * busy),
        (_inner_dimensions, 0.35 * busy),
        (_notes, 0.45 * busy),
        (_ducts, 0.04 if plan.domestic else 0.12),
        (_escape_routes, 1 if convention is Convention.ESCAPE else 0.02),
        (_handwriting, 0.25 if convention in (Convention.SALES, Convention.SKETCH) else 0.05),
        (_watermark, 0.06),
    ):
        if chance.odds(odds):
            draw(pen, plan, style, chance)


def _spot(plan: Plan, chance: Chance) -> complex:
    return chance.point(*plan.outline.bounds)


def _dogleg(plan: Plan, chance: Chance, reach_m: float) -> Points:
    return np.cumsum(
        run(_spot(plan, chance), chance.uniform(-reach_m, reach_m), 1j * chance.uniform(-reach_m, reach_m))
    )


def _grid(pen: Pen, plan: Plan, style: Style, chance: Chance) -> None:
    left, bottom, right, top = plan.outline.buffer(2.5).bounds
    stroke = style.notes.hair.dashed(chance.pick(0, 0.5, 1.2))
    for junction in chance.choices(plan.floor.junctions, k=chance.randint(2, 7)):
        for line in (junction.x_m + 1j * run(bottom, top), run(left, right) + 1j * junction.y_m):
            pen.line(line, stroke)
            pen.shape(oval(line[0], 0.35), style.notes.hair, style.paper)
            pen.text(lettering.tag(chance), line[0], 0.4, stroke.colour, style.font)


def _section_lines(pen: Pen, plan: Plan, style: Style, chance: Chance) -> None:
    left, bottom, right, top = plan.outline.buffer(chance.uniform(0.3, 1.5)).bounds
    for _ in range(chance.randint(1, 2)):
        at = _spot(plan, chance)
        line = chance.pick(run(left, right) + 1j * at.imag, at.real + 1j * run(bottom, top))
        pen.line(line, style.notes.dashed(chance.pick(0, 0, 0.4)))


def _roof(pen: Pen, plan: Plan, style: Style, chance: Chance) -> None:
    """Eaves, with a ridge and the hips and valleys that run in from the corners."""
    eaves = plan.outline.simplify(0.05).buffer(chance.uniform(0.4, 1), join_style="mitre")
    stroke = style.notes.dashed(chance.pick(0, 0, 0, 0.3))
    pen.area(eaves, stroke)
    if chance.odds(0.35):
        pen.area(eaves.buffer(-chance.uniform(0.1, 0.35), join_style="mitre"), stroke.hair)
    left, bottom, right, top = eaves.bounds
    middle = chance.uniform(0.4, 0.6) * (top - bottom) + bottom
    hip_m = chance.pick(0, min(right - left, top - bottom) / 2)
    pen.line(run(left + hip_m, right - hip_m) + 1j * middle, stroke.hair)
    if hip_m:
        for corner in points_of(eaves.exterior)[:12]:
            rise_m = middle - corner.imag
            inward = math.copysign(rise_m, (left + right) / 2 - corner.real)
            pen.line(corner + run(0, complex(inward, rise_m)), stroke.hair)
    else:
        pen.line(chance.uniform(left, right) + 1j * run(middle, chance.pick(bottom, top)), stroke.hair)


def _count(plan: Plan, chance: Chance, *densities: float) -> int:
    return int(chance.choice(densities) * min(plan.outline.area, BUSIEST_M2))


def _inner_dimensions(pen: Pen, plan: Plan, style: Style, chance: Chance) -> None:
    for _ in range(_count(plan, chance, 0.03, 0.12)):
        draw_dimensions(
            pen.at(Frame.along(_spot(plan, chance), chance.pick(1, 1j))), chance.uniform(1, 7), style, chance
        )


def _notes(pen: Pen, plan: Plan, style: Style, chance: Chance) -> None:
    for _ in range(_count(plan, chance, 0.02, 0.08, 0.25)):
        at, colour = _spot(plan, chance), chance.pick(style.notes.colour, style.text_colours[0])
        kind = chance.weighted({"text": 4, "leader": 2, "mark": 3, "skylight": 0.4})
        if kind == "text":
            height_m, turn = style.text_m * chance.uniform(0.5, 0.9), chance.pick(0, 0, math.pi / 2)
            pen.text(lettering.note(chance), at, height_m, colour, style.font, turn)
        elif kind == "leader":
            pen.line(_dogleg(plan, chance, 4), Stroke(colour, 1, chance.pick(0, 0.2, 0.4)))
        elif kind == "mark":
            pen.shape(chance.pick(oval(at, chance.uniform(0.1, 0.28)), square(at, 0.2)), Stroke(colour))
            pen.text(lettering.tag(chance), at, 0.26, colour, style.font)
        else:
            pane = at + rectangle(0, 0, 0.8, chance.uniform(0.8, 1.3))
            pen.lines([pane, *diagonals(pane)], Stroke(colour, 1, 0.15), closed=True)


def _ducts(pen: Pen, plan: Plan, style: Style, chance: Chance) -> None:
    stroke = Stroke(
        chance.colour(0, 255) if style.coloured else style.notes.colour, 1, chance.pick(0, 0, 0.3)
    )
    for _ in range(chance.randint(1, 5)):
        route, half_m = _dogleg(plan, chance, 8), chance.uniform(0.1, 0.3)
        line = shapely.LineString([(point.real, point.imag) for point in route])
        pen.area(line.buffer(half_m, join_style="mitre", cap_style="flat"), stroke)
        for end in route[[0, 2]]:
            pen.lines([square(end, 0.3), *diagonals(square(end, 0.3))], stroke, closed=True)
        for x in steps(min(route.real), max(route.real), 1.2):
            pen.line(complex(x, route[0].imag) + 1j * run(-half_m, half_m), stroke)


def _escape_routes(pen: Pen, plan: Plan, style: Style, chance: Chance) -> None:
    width_px = max(2, round(chance.uniform(0.04, 0.14) * pen.pixels_per_metre))
    stroke = Stroke(chance.pick(ESCAPE_GREEN, ESCAPE_GREEN, FIRE_RED), width_px, chance.pick(0, 0, 0.6))
    half_m = chance.uniform(0.2, 0.45)
    for _ in range(3 + _count(plan, chance, 0.02, 0.04)):
        route = _dogleg(plan, chance, 7)
        pen.line(route, stroke)
        pen.shape(route[1] + rectangle(-2, -1, 2, 1) * half_m, None, stroke.colour)
        pen.shape(route[1] + run(half_m * 1.5, 0.7j * half_m, -0.7j * half_m), None, WHITE)
        sign = _spot(plan, chance)
        pen.shape(
            chance.pick(square(sign, half_m), oval(sign, half_m)), None, chance.pick(FIRE_RED, (20, 60, 190))
        )
        pen.text(lettering.tag(chance), sign, half_m * 1.5, WHITE, style.font)


def _handwriting(pen: Pen, plan: Plan, style: Style, chance: Chance) -> None:
    stroke = Stroke(chance.pick((40, 50, 170), (210, 40, 40), chance.grey(0, 130)), chance.randint(1, 4))
    for _ in range(chance.pick(0, 3, 12)):
        pen.lines(
            diagonals(square(_spot(plan, chance), chance.uniform(0.1, 0.35)) + chance.point(0, 0, 0.1, 0.1)),
            stroke,
        )
    for _ in range(chance.randint(2, 10)):
        jitter = chance.arrays.normal(0, 0.12, (chance.randint(12, 70), 2)) @ np.array([0.6, 1j])
        word = np.convolve(jitter * 1.6, np.ones(3) / 3, "valid") + np.arange(len(jitter) - 2) * 0.035
        stroke_across = np.cumsum(
            jitter / 8 + chance.pick(0.06, 0.06j, chance.point(-0.06, -0.06, 0.06, 0.06))
        )
        pen.line(_spot(plan, chance) + chance.pick(word, word, stroke_across), stroke)


def _watermark(pen: Pen, plan: Plan, style: Style, chance: Chance) -> None:
    marked = Pen(pen.raster.copy(), pen.frame)
    height_m, turn = chance.uniform(1, 2.5), chance.pick(0, 0.6)
    marked.text(
        lettering.note(chance), _spot(plan, chance), height_m, chance.colour(0, 200), style.font, turn
    )
    pen.raster[:] = cv2.addWeighted(pen.raster, 0.75, marked.raster, 0.25, 0)
