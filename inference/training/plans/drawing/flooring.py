"""Draws what covers each room's floor."""

import math

from planlift.model.elements import Room
from training.plans.chance import Chance, Colour
from training.plans.drawing.colours import LAYER_COLOURS, faded
from training.plans.drawing.patterns import Pattern, Texture, paint
from training.plans.drawing.pen import Pen, Stroke
from training.plans.drawing.style import Flooring, Style
from training.plans.plan import WELLS, Use

WET = (Use.BATHROOM, Use.TOILET, Use.SAUNA, Use.KITCHEN)
PAVED = (Use.TERRACE, Use.COURTYARD)
TIMBER = (230, 190, 140)


def draw_flooring(pen: Pen, rooms: list[Room], style: Style, chance: Chance) -> None:
    usual = chance.colour(170, 255) if style.coloured else chance.grey(200, 250)
    departments = [_department(style, chance) for _ in range(3)]
    for room in rooms:
        angle, spacing_m = chance.pick(0, math.pi / 2, 0, math.pi / 4), chance.log_uniform(0.1, 0.6)
        ruled = chance.pick(Texture.GRID, Texture.GRID, Texture.HATCH, Texture.DOTS)
        pattern = Pattern(ground=style.paper)
        if room.use in WELLS:
            pattern = Pattern(ground=chance.maybe(0.15, chance.grey(190, 245)) or style.paper)
        elif style.flooring is Flooring.DEPARTMENTS:
            pattern = chance.pick(pattern, departments[0], *departments)
        elif style.flooring is Flooring.MATERIALS:
            ground = chance.pick(faded(TIMBER, chance.uniform(-0.5, 0.5)), chance.grey(130, 245), usual)
            texture = chance.pick(Texture.PLANKS, Texture.PLANKS, Texture.GRID, Texture.MOTTLE, Texture.PLAIN)
            pattern = Pattern(texture, ground, Stroke(_darker(ground)), spacing_m, angle)
        elif room.use in PAVED or (room.use in WET and style.flooring is Flooring.TILED_WET_ROOMS):
            if chance.odds(0.35 if room.use in PAVED else 0.8):
                pattern = Pattern(ruled, style.paper, style.furniture.hair, spacing_m, angle)
        elif style.flooring is Flooring.RULED:
            pattern = Pattern(ruled, style.paper, style.furniture.hair, spacing_m, angle)
        elif style.flooring is Flooring.ONE_COLOUR:
            pattern = Pattern(ground=usual)
        elif style.flooring is Flooring.COLOURS:
            other = chance.colour(chance.pick(110, 190), 255) if style.coloured else chance.grey(130, 255)
            pattern = Pattern(ground=chance.pick(usual, other, other))
        paint(pen, room.centre_line, pattern, chance)


def _department(style: Style, chance: Chance) -> Pattern:
    texture = chance.pick(Texture.HATCH, Texture.HATCH, Texture.GRID, Texture.PAIRS)
    stroke = Stroke(chance.pick(chance.choice(LAYER_COLOURS), chance.colour(0, 255)), chance.randint(1, 5))
    spacing_m = stroke.width_px * chance.log_uniform(0.04, 0.15)
    return Pattern(texture, style.paper, stroke, spacing_m, chance.pick(1, 1, -1, 0) * math.pi / 4)


def _darker(colour: Colour) -> Colour:
    return colour[0] * 3 // 4, colour[1] * 3 // 4, colour[2] * 3 // 4
