"""What lies round a building on its sheet and is no part of it."""

import math
from itertools import pairwise

from shapely import Polygon, box

from training.plans.chance import Chance
from training.plans.drawing import lettering
from training.plans.drawing.patterns import Pattern, Texture, paint
from training.plans.drawing.pen import Pen, Stroke
from training.plans.drawing.style import Style
from training.plans.figures import Frame, oval, rectangle, run, steps
from training.plans.symbols import furniture


def draw_surroundings(pen: Pen, outline: Polygon, style: Style, chance: Chance) -> None:
    for draw, odds in (
        (_ground, 0.08),
        (_paving, 0.3),
        (_neighbours, 0.12),
        (_garden, 0.4),
        (_dimension_chains, 0.45),
        (_border_and_title_block, 0.35),
        (_table, 0.4),
        (_captions, 0.7),
        (_plot, 0.15),
        (_outdoor_steps, 0.2),
        (_scanner_margin, 0.06),
    ):
        if chance.odds(odds):
            draw(pen, outline, style, chance)


def draw_dimensions(pen: Pen, length_m: float, style: Style, chance: Chance) -> None:
    """A chain of dimensions along the pen's x axis."""
    inner = [chance.uniform(0, length_m) for _ in range(chance.randint(0, min(9, int(length_m / 1.5))))]
    marks, reach_m = sorted([0, *inner, length_m]), chance.uniform(0.1, 0.7)
    pen.line(run(-0.15, length_m + 0.15), style.notes)
    pen.lines([x + run(-0.12j, reach_m * 1j) for x in marks], style.notes.hair)
    pen.lines([x + run(-0.07 - 0.07j, 0.07 + 0.07j) for x in marks], style.notes.bolder(1))
    for start, end in pairwise(marks):
        if end - start > 0.6:
            at = complex((start + end) / 2, style.text_m * 0.55)
            pen.text(lettering.length(chance), at, style.text_m * 0.8, style.text_colours[0], style.font)


def _beside(outline: Polygon, chance: Chance, least_m: float, most_m: float) -> Frame:
    """A frame outside one side of the building, whose y axis points away from it."""
    start, end = chance.choice(list(pairwise(rectangle(*outline.bounds)[[0, 3, 2, 1, 0]].tolist())))
    along = (end - start) / abs(end - start)
    return Frame.along(
        start + (end - start) * chance.random() + 1j * along * chance.uniform(least_m, most_m), along
    )


def _ground(pen: Pen, outline: Polygon, style: Style, chance: Chance) -> None:
    colour = chance.colour(120, 250) if style.coloured else chance.grey(190, 250)
    pattern = Pattern(chance.pick(Texture.MOTTLE, Texture.DOTS, Texture.PLAIN), colour, style.furniture)
    paint(pen, outline.envelope.buffer(chance.uniform(1, 7), join_style="mitre"), pattern, chance)


def _paving(pen: Pen, outline: Polygon, style: Style, chance: Chance) -> None:
    for _ in range(chance.randint(1, 3)):
        at = outline.exterior.interpolate(chance.random(), normalized=True)
        low, high = chance.point(1, 1, 4, 4), chance.point(1, 1, 4, 4)
        area = box(at.x - low.real, at.y - low.imag, at.x + high.real, at.y + high.imag)
        if chance.odds(0.5):
            texture = chance.pick(Texture.HATCH, Texture.GRID, Texture.PLANKS, Texture.DOTS)
            angle, spacing_m = chance.pick(0, math.pi / 2, math.pi / 4), chance.log_uniform(0.1, 0.6)
            paint(pen, area, Pattern(texture, None, style.furniture.hair, spacing_m, angle), chance)
        pen.area(area, style.furniture.dashed(chance.pick(0, 0, 0.3)))


def _neighbours(pen: Pen, outline: Polygon, style: Style, chance: Chance) -> None:
    for _ in range(chance.randint(1, 3)):
        plot = rectangle(0, 0, chance.uniform(3, 14), chance.uniform(3, 9))
        pen.at(_beside(outline, chance, -1, 3)).shape(plot, Stroke(style.ink, chance.randint(1, 3)))


def _plot(pen: Pen, outline: Polygon, style: Style, chance: Chance) -> None:
    """Boundaries and paths, at any angle, and the roofs of lower storeys."""
    stroke = Stroke(style.ink, chance.randint(1, 3), chance.pick(0, 0, 0.3, 0.8))
    for _ in range(chance.randint(1, 4)):
        slant = complex(1, chance.pick(0, chance.uniform(-0.5, 0.5)))
        lines = [run(-20, 20) * slant + 1j * y for y in (0, chance.uniform(0.1, 1.2))[: chance.pick(1, 1, 2)]]
        pen.at(_beside(outline, chance, 0.8, 5)).lines(lines, stroke)


def _outdoor_steps(pen: Pen, outline: Polygon, style: Style, chance: Chance) -> None:
    """A doorstep or a ramp: too few treads for a stair."""
    own, width_m = pen.at(_beside(outline, chance, 0.1, 0.3)), chance.uniform(1, 3)
    for index in range(chance.randint(1, 3)):
        own.shape(rectangle(0, 0, width_m, 0.8 + 0.3 * index), style.furniture)


def _garden(pen: Pen, outline: Polygon, style: Style, chance: Chance) -> None:
    for _ in range(chance.randint(1, 6)):
        own = pen.at(_beside(outline, chance, 0.6, 3))
        tree = furniture.plant(chance, chance.uniform(0.6, 3))
        piece = chance.pick(tree, tree, furniture.car(chance), furniture.table(chance))
        fill = chance.pick(None, style.ink, chance.colour(40, 200)) if piece is tree else style.paper
        furniture.draw_piece(own, piece, style.furniture, fill)
    north = pen.at(_beside(outline, chance, 1.5, 3))
    north.shape(oval(0, 0.6), style.notes)
    north.shape(run(0.6j, -0.4 - 0.4j, 0.4 - 0.4j), style.notes, chance.maybe(0.5, style.ink))


def _dimension_chains(pen: Pen, outline: Polygon, style: Style, chance: Chance) -> None:
    for start, end in pairwise(rectangle(*outline.bounds)[[0, 1, 2, 3, 0]].tolist()):
        along, out_m, spacing_m = (
            (end - start) / abs(end - start),
            chance.uniform(0.8, 1.9),
            chance.uniform(0.3, 0.8),
        )
        for index in range(chance.pick(0, 1, 1, 2, 3)):
            frame = Frame.along(start - 1j * along * (out_m + index * spacing_m), along)
            draw_dimensions(pen.at(frame), abs(end - start), style, chance)


def _border_and_title_block(pen: Pen, outline: Polygon, style: Style, chance: Chance) -> None:
    left, bottom, right, top = outline.buffer(chance.uniform(1.2, 4)).bounds
    width_m, bold = chance.uniform(3, 7), Stroke(style.ink, chance.randint(1, 5))
    for out_m in (0, chance.uniform(0.08, 0.4))[: chance.pick(0, 1, 1, 2)]:
        pen.shape(rectangle(left - out_m, bottom - out_m, right + width_m + out_m, top + out_m), bold)
    y = bottom
    while y < top and chance.odds(0.9):
        height_m = chance.uniform(0.4, 2.8)
        pen.shape(
            rectangle(right, y, right + width_m, y + height_m),
            bold,
            chance.maybe(0.15, chance.colour(0, 255)),
        )
        middle = complex(right + width_m / 2, y + height_m / 2)
        pen.text(lettering.note(chance), middle, min(height_m / 2, 0.5), style.ink, style.font)
        y += height_m
    for index in range(chance.pick(0, 5)):
        bar = rectangle(left + 1 + index, top - 0.6, left + 2 + index, top - 0.45)
        pen.shape(bar, bold.hair, style.ink if index % 2 else None)


def _table(pen: Pen, outline: Polygon, style: Style, chance: Chance) -> None:
    """A schedule or a legend."""
    own = pen.at(_beside(outline, chance, 1, 3))
    width_m, row_m, rows = chance.uniform(2.5, 9), chance.uniform(0.3, 0.8), chance.randint(2, 8)
    stroke, ruled = Stroke(style.ink, chance.randint(1, 3)), chance.odds(0.6)
    own.shape(rectangle(0, 0, width_m, rows * row_m), stroke, style.paper)
    columns = steps(0, width_m - row_m * 3, row_m * 5)
    if ruled:
        own.lines([run(0, width_m) + 1j * row * row_m for row in range(rows)], stroke.hair)
        own.lines([x + run(0, 1j * rows * row_m) for x in columns], stroke.hair)
    for y in steps(row_m / 2, rows * row_m, row_m):
        if not ruled:
            key = rectangle(0.1, y - row_m * 0.3, 0.1 + row_m * 0.7, y + row_m * 0.3)
            own.shape(key, stroke.hair, chance.maybe(0.6, chance.colour(0, 255)))
        for x in columns:
            own.text(lettering.note(chance), complex(x + row_m * 2.8, y), row_m * 0.5, style.ink, style.font)


def _captions(pen: Pen, outline: Polygon, style: Style, chance: Chance) -> None:
    for _ in range(chance.randint(1, 3)):
        colour = chance.maybe(0.2, chance.colour(0, 220)) or style.ink
        height_m, font = chance.log_uniform(0.3, 2.5), chance.choice(lettering.fonts())
        pen.at(_beside(outline, chance, 1.2, 3.5)).text(lettering.note(chance), 0, height_m, colour, font)


def _scanner_margin(pen: Pen, outline: Polygon, style: Style, chance: Chance) -> None:
    band = rectangle(-40, 0, 40, chance.log_uniform(0.15, 9)) * complex(1, chance.uniform(-0.02, 0.02))
    pen.at(_beside(outline, chance, 0.7, 4)).shape(band, None, chance.grey(0, 70))
