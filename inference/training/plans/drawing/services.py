"""What other trades add to rooms. Much of it is as long and as straight as a wall, or curved as a swing."""

import math

import cv2
import numpy as np
import shapely

from planlift.model.elements import Room
from training.plans.chance import Chance
from training.plans.drawing import lettering
from training.plans.drawing.colours import faded
from training.plans.drawing.patterns import Pattern, Texture, paint
from training.plans.drawing.pen import Pen, Stroke
from training.plans.drawing.style import Style
from training.plans.figures import (
    Frame,
    arc,
    diagonals,
    inner_point,
    oval,
    points_of,
    rectangle,
    run,
    square,
    steps,
)
from training.plans.plan import Convention

LEAST_HALL_M2 = 25


def draw_services(pen: Pen, rooms: list[Room], style: Style, chance: Chance) -> None:
    busy = {Convention.TECHNICAL: 2.5, Convention.ARCHITECT: 1, Convention.MIXED: 1}.get(
        style.convention, 0.5
    )
    busy = 0 if style.convention is Convention.SKETCH else busy
    for draw, odds, share_of_rooms in (
        (_turning_circle, 0.12, 0.3),
        (_soffit, 0.2, 0.4),
        (_beams, 0.08, 0.3),
        (_wiring, 0.06, 0.7),
        (_pipes, 0.06, 0.4),
        (_finishes, 0.12, 0.6),
        (_markings, 0.2, 0.6),
        (_zone, 0.05, 0.4),
    ):
        if chance.odds(odds * busy):
            colour = chance.colour(0, 230) if style.coloured else style.notes.colour
            for room in rooms:
                if chance.odds(share_of_rooms):
                    draw(pen, room, Stroke(colour, style.notes.width_px), style, chance)


def _anywhere(room: Room, chance: Chance) -> complex:
    return chance.point(*room.net.bounds)


def _lines_across(pen: Pen, room: Room, offsets_m: list[float], stroke: Stroke, chance: Chance) -> None:
    """Parallel lines from wall to wall, set out from one point."""
    at, along = _anywhere(room, chance), chance.pick(1, 1j)
    ends = at + along * (run(-40, 40) + 1j * np.array(offsets_m)[:, None])
    inside = shapely.intersection(shapely.linestrings(ends.real, ends.imag), room.net)
    pen.lines([points_of(line) for line in shapely.get_parts(inside) if line.length], stroke)


def _turning_circle(pen: Pen, room: Room, stroke: Stroke, style: Style, chance: Chance) -> None:
    centre, radius_m = inner_point(room.net), chance.uniform(0.6, 1.1)
    pen.shape(oval(centre, radius_m), stroke.hair.dashed(chance.pick(0, 0.15)))
    if chance.odds(0.5):
        pen.line(centre + run(-1, 1) * radius_m * chance.pick(1, 0.6 + 0.8j), stroke.hair)


def _soffit(pen: Pen, room: Room, stroke: Stroke, style: Style, chance: Chance) -> None:
    """Where a ceiling drops, or a roof's slope passes head height."""
    _lines_across(pen, room, [0], stroke.dashed(chance.pick(0, 0.15, 0.25, 0.5)), chance)


def _beams(pen: Pen, room: Room, stroke: Stroke, style: Style, chance: Chance) -> None:
    width_m, spacing_m = chance.uniform(0.05, 0.25), chance.log_uniform(0.5, 2)
    offsets_m = [y + side_m for y in steps(-8, 8, spacing_m) for side_m in (0, width_m)]
    _lines_across(pen, room, offsets_m, stroke.hair.dashed(chance.pick(0, 0.2, 0.4)), chance)


def _wiring(pen: Pen, room: Room, stroke: Stroke, style: Style, chance: Chance) -> None:
    lamp = inner_point(room.net)
    pen.shape(chance.pick(oval(lamp, 0.15), lamp + rectangle(-0.6, -0.15, 0.6, 0.15)), stroke)
    pen.lines(diagonals(square(lamp, 0.11)), stroke)
    for _ in range(chance.randint(1, 5)):
        at = complex(points_of(room.net.exterior.interpolate(chance.random(), normalized=True))[0])
        pen.shape(chance.pick(oval(at, 0.11), square(at, 0.1)), stroke, chance.maybe(0.3, stroke.colour))
        if chance.odds(0.5):
            shares = np.linspace(0, 1, 10)
            wire = lamp + (at - lamp) * (shares + 0.8j * shares * (1 - shares))
            pen.line(wire, stroke.hair.dashed(chance.pick(0, 0.15)))


def _pipes(pen: Pen, room: Room, stroke: Stroke, style: Style, chance: Chance) -> None:
    offsets_m = [index * 0.09 for index in range(chance.pick(1, 1, 3, 6))]
    _lines_across(
        pen, room, offsets_m, stroke.bolder(chance.pick(0, 0, 1)).dashed(chance.pick(0.2, 0.3, 0.6)), chance
    )
    pen.text(f"Ø{chance.pick(50, 110, 160)}", _anywhere(room, chance), 0.2, stroke.colour, style.font)


def _finishes(pen: Pen, room: Room, stroke: Stroke, style: Style, chance: Chance) -> None:
    """A block of small print, and a pointer such as marks an entrance or a level."""
    own = pen.at(Frame.along(_anywhere(room, chance), chance.pick(1, 1j)))
    for line in range(chance.randint(1, 5)):
        own.text(
            f"{lettering.note(chance)} {lettering.length(chance)}", -0.2j * line, 0.16, style.ink, style.font
        )
    pen.shape(_anywhere(room, chance) + run(0, 0.35, 0.17 + 0.25j), stroke, chance.maybe(0.4, stroke.colour))


def _markings(pen: Pen, room: Room, stroke: Stroke, style: Style, chance: Chance) -> None:
    """A court, or the edge of a rug or a platform, well clear of the walls."""
    if room.area_m2 < LEAST_HALL_M2:
        return
    stroke, centre = stroke.bolder(chance.pick(0, 0, 1)), inner_point(room.net)
    court = room.net.buffer(-chance.uniform(0.6, 1.5), join_style="mitre")
    pen.area(court, stroke, chance.maybe(0.3, faded(stroke.colour, 0.8)))
    if chance.odds(0.4):
        pen.area(court.buffer(-chance.uniform(0.1, 0.5), join_style="mitre"), stroke.hair)
    if chance.odds(0.6) and not court.is_empty:
        left, bottom, _, top = court.bounds
        pen.lines([centre.real + 1j * run(bottom, top), arc(centre, 0.9, 0, math.tau, 25)], stroke)
        pen.line(arc(complex(left, centre.imag), (top - bottom) * 0.35, -math.pi / 2, math.pi / 2), stroke)


def _zone(pen: Pen, room: Room, stroke: Stroke, style: Style, chance: Chance) -> None:
    """A wash or a hatch over a room and its walls, for a fire compartment or a tenant."""
    part = pen.window(rectangle(*room.centre_line.bounds))
    if part is None:
        return
    hatch = Pattern(chance.pick(Texture.HATCH, Texture.GRID), None, stroke, chance.log_uniform(0.12, 0.6))
    marked = Pen(part.raster.copy(), part.frame)
    paint(
        marked, room.centre_line, chance.pick(hatch, hatch, Pattern(ground=faded(stroke.colour, 0.6))), chance
    )
    part.raster[:] = cv2.multiply(part.raster, marked.raster, scale=1 / 255)
