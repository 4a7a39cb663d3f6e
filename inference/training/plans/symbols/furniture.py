"""Furniture and fittings. A piece has its back on y = 0 and reaches from x = 0 to its width."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from training.plans.chance import Chance, Colour
from training.plans.drawing.pen import Pen, Stroke
from training.plans.figures import Points, arc, diagonals, oval, rectangle, rounded, run, steps

# Kitchen units and wardrobes come in modules of this size.
UNIT_M = 0.6


@dataclass(frozen=True)
class Piece:
    width_m: float
    depth_m: float
    shapes: list[Points]
    """Closed, from the lowest to the highest."""
    lines: list[Points] = field(default_factory=list)
    overhead: list[Points] = field(default_factory=list)
    """Drawn dashed."""


type Maker = Callable[[Chance], Piece]


def draw_piece(pen: Pen, piece: Piece, stroke: Stroke, fill: Colour | None) -> None:
    for shape in piece.shapes:
        pen.shape(shape, stroke, fill)
    pen.lines(piece.lines, stroke)
    pen.lines(piece.overhead, stroke.dashed(0.12))


def _chair(centre: complex) -> Points:
    return centre + rounded(-0.21, -0.21, 0.21, 0.21, 0.09)


def bed(chance: Chance) -> Piece:
    width = chance.pick(0.9, 1.4, 1.6, 1.8)
    pillows = [
        rounded(x + 0.1, 0.1, x + 0.65, 0.45, 0.07) for x in steps(0, width - 0.6, max(0.72, width / 2))
    ]
    covers = [rectangle(0, 0.6, width, 2), rectangle(0, 0.6, width, 0.85)]
    stand = rectangle(width + 0.05, 0, width + 0.45, 0.4)
    return Piece(width + 0.45, 2, [rectangle(0, 0, width, 2), *covers, *pillows, stand])


def couch(chance: Chance) -> Piece:
    """For examinations."""
    length = chance.uniform(1.85, 2)
    return Piece(length, 0.7, [rounded(0, 0, length, 0.7, 0.08), rounded(0.08, 0.1, 0.45, 0.6, 0.06)])


def sofa(chance: Chance) -> Piece:
    seats = chance.randint(1, 3)
    width = seats * 0.65 + 0.32
    cushions = [rounded(x, 0.2, x + 0.65, 0.85, 0.05) for x in steps(0.16, width - 0.3, 0.65)]
    return Piece(width, 0.85, [rounded(0, 0, width, 0.85, 0.08), *cushions])


def table(chance: Chance) -> Piece:
    width, depth = chance.randint(2, 4) * 0.6 + 0.4, chance.uniform(1.6, 2)
    chairs = [_chair(complex(x, y)) for x in steps(0.5, width - 0.4, 0.6) for y in (0.25, depth - 0.25)]
    round_top = oval(complex(width, depth) / 2, width / 2 - 0.1, depth / 2 - 0.33)
    return Piece(
        width, depth, [*chairs, chance.pick(rectangle(0.1, 0.38, width - 0.1, depth - 0.38), round_top)]
    )


def desk(chance: Chance) -> Piece:
    width = chance.uniform(1.3, 1.8)
    screen = rectangle(width / 2 - 0.25, 0.12, width / 2 + 0.25, 0.18)
    return Piece(width, 1.25, [_chair(width / 2 + 0.98j), rectangle(0, 0, width, 0.75), screen])


def workstations(chance: Chance) -> Piece:
    """Desks between screens, which bound no room."""
    bay, count, screen = chance.uniform(1.6, 2.2), chance.randint(1, 4), chance.pick(0, 0.04)
    top = run(0, bay, bay + 0.6j, 0.6 + 0.6j, 0.6 + 1.6j, 1.6j)
    starts = [index * bay for index in range(count)]
    shapes = [x + shape for x in starts for shape in (top, _chair(1.05 + 1.05j))]
    shapes += [rectangle(x, 0, x + screen, 1.9) for x in (*starts, count * bay)]
    return Piece(count * bay + screen, 1.9, shapes)


def seating(chance: Chance) -> Piece:
    width, depth, desks = chance.uniform(2, 5.5), chance.uniform(2, 4), chance.odds(0.5)
    rows = steps(0.25, depth - 0.5, 1.2 if desks else 0.9)
    chairs = [_chair(complex(x, y)) for x in steps(0.25, width - 0.2, 0.55) for y in rows]
    return Piece(width, depth, chairs + [rectangle(0, y + 0.2, width, y + 0.65) for y in rows if desks])


def toilet(chance: Chance) -> Piece:
    bowl = [oval(0.3 + 0.43j, 0.18, 0.27), oval(0.3 + 0.46j, 0.11, 0.17)][: chance.randint(1, 2)]
    return Piece(0.6, 0.72, [*bowl, rounded(0.09, 0, 0.51, 0.2, 0.04)])


def stalls(chance: Chance) -> Piece:
    """Toilets between screens, which bound no room."""
    count = chance.randint(2, 4)
    starts = [index * 0.9 for index in range(count)]
    shapes = [x + 0.15 + shape for x in starts for shape in toilet(chance).shapes]
    screens = [x + run(0, 1.4j, 0.2 + 1.4j) for x in starts] + [count * 0.9 + run(0, 1.4j)]
    leaves = [x + np.append(0.2 + 1.4j, arc(0.2 + 1.4j, 0.62, -0.7, 0)) for x in starts]
    return Piece(count * 0.9, 1.4, shapes, screens + leaves)


def basin(chance: Chance) -> Piece:
    count = chance.pick(1, 1, 2)
    bowls = [oval(0.3 + 0.6 * index + 0.25j, 0.2, 0.15) for index in range(count)]
    return Piece(0.6 * count, 0.48, [rounded(0, 0, 0.6 * count, 0.48, chance.pick(0.01, 0.12)), *bowls])


def bath(chance: Chance) -> Piece:
    width = chance.uniform(1.4, 1.8)
    tub = rounded(0.07, 0.07, width - 0.07, 0.68, chance.uniform(0.1, 0.3))
    return Piece(width, 0.75, [rectangle(0, 0, width, 0.75), tub, oval(0.25 + 0.37j, 0.03)])


def shower(chance: Chance) -> Piece:
    tray = rectangle(0, 0, 0.85, 0.85)
    if chance.odds(0.35):
        return Piece(0.85, 0.85, [oval(0.42 + 0.2j, 0.08)], overhead=[run(0.85j, 0.85 + 0.85j, 0.85)])
    shapes = [tray, rounded(0.06, 0.06, 0.79, 0.79, 0.06), oval(0.42 + 0.42j, 0.04)]
    return Piece(0.85, 0.85, shapes, diagonals(tray) if chance.odds(0.5) else [])


def appliance(chance: Chance) -> Piece:
    body = rectangle(0, 0, UNIT_M, UNIT_M)
    bolt = run(0.08 + 0.08j, 0.25 + 0.45j, 0.35 + 0.15j, 0.52 + 0.52j)
    marks = chance.pick([bolt], diagonals(body), diagonals(body)[:1], [arc(0.3 + 0.3j, 0.22, 0, 6.3)])
    return Piece(UNIT_M, UNIT_M, [body], marks)


def counter(chance: Chance) -> Piece:
    units = chance.randint(2, 7)
    width = units * UNIT_M
    hob, sink, *others = chance.sample([index * UNIT_M for index in range(units)], units)
    shapes = [rectangle(0, 0, width, UNIT_M), rounded(sink + 0.08, 0.12, sink + 0.52, 0.5, 0.06)]
    shapes += [oval(hob + complex(x, y), 0.085) for x in (0.17, 0.43) for y in (0.17, 0.43)]
    lines = [x + line for x in others[: chance.randint(0, 2)] for line in appliance(chance).lines]
    lines += [x + run(0, 1j * UNIT_M) for x in (hob, sink, *others)] if chance.odds(0.65) else []
    return Piece(width, UNIT_M, shapes, lines, [run(0, width) + 0.33j] if chance.odds(0.5) else [])


def fireplace(chance: Chance) -> Piece:
    width, depth = chance.uniform(0.7, 1.5), chance.uniform(0.5, 0.9)
    hearth = run(0.15 + 1j * depth, 0.3 + 0.15j, width - 0.3 + 0.15j, width - 0.15 + 1j * depth)
    flue = rectangle(width / 2 - 0.12, 0.05, width / 2 + 0.12, 0.29)
    return Piece(width, depth, [rectangle(0, 0, width, depth), hearth, flue], diagonals(flue))


def equipment(chance: Chance) -> Piece:
    """Stands for whatever else a floor holds: boxes and circles within one another."""
    width, depth = chance.log_uniform(0.5, 3), chance.log_uniform(0.5, 1.8)
    shapes = [rounded(0, 0, width, depth, chance.pick(0.01, 0.01, 0.2))]
    if chance.odds(0.5):
        shapes.append(rectangle(0.07, 0.07, width - 0.07, depth - 0.07))
    for _ in range(chance.randint(0, 6)):
        low = chance.point(0, 0, width * 0.7, depth * 0.7)
        high = chance.point(low.real + 0.1, low.imag + 0.1, width, depth)
        half = (high - low) / 2
        box = rectangle(low.real, low.imag, high.real, high.imag)
        shapes.append(chance.pick(box, box, oval(low + half, half.real, half.imag)))
    return Piece(width, depth, shapes)


def racks(chance: Chance) -> Piece:
    """Rows of shelves or benches, long and thin as walls are."""
    bays, shelf, aisle = chance.randint(2, 5), chance.uniform(0.3, 0.7), chance.uniform(0.7, 1.2)
    rows = [index * (shelf + aisle) for index in range(chance.randint(1, 3))]
    shapes = [rectangle(x, y, x + 0.9, y + shelf) for x in steps(0, bays * 0.9 - 0.1, 0.9) for y in rows]
    return Piece(bays * 0.9, rows[-1] + shelf, shapes)


def cabinets(chance: Chance) -> Piece:
    unit, count, depth = chance.uniform(0.45, 0.9), chance.randint(1, 5), chance.pick(0.3, 0.45, 0.6, 0.6)
    boxes = [rectangle(index * unit, 0, (index + 1) * unit, depth) for index in range(count)]
    crossed = chance.pick(0, 0, 0, 1, 2)
    return Piece(unit * count, depth, boxes, [line for box in boxes for line in diagonals(box)[:crossed]])


def hangers(chance: Chance, width_m: float) -> list[Points]:
    slanted = [
        run(x + 0.08j, x + chance.uniform(-0.06, 0.06) + 0.5j) for x in steps(0.1, width_m - 0.05, 0.14)
    ]
    return [run(0, width_m) + 0.3j, *slanted]


def wardrobe(chance: Chance) -> Piece:
    width = chance.uniform(0.9, 2.8)
    return Piece(width, UNIT_M, [rectangle(0, 0, width, UNIT_M)], hangers(chance, width))


def benches(chance: Chance) -> Piece:
    """A sauna's slats, which are easily taken for a stair."""
    width, depth = chance.uniform(1.1, 2), chance.uniform(0.6, 1.1)
    slats = [run(0, width) + 1j * y for y in steps(0, depth, chance.uniform(0.07, 0.13))]
    return Piece(width, depth, [rectangle(0, 0, width, depth)], slats)


def plant(chance: Chance, size_m: float = 0.6) -> Piece:
    count = chance.randint(14, 70)
    radii = chance.arrays.uniform(chance.pick(0.2, 0.6, 0.9), 1, count) * size_m / 2
    return Piece(size_m, size_m, [complex(size_m, size_m) / 2 + radii * arc(0, 1, 0, 6.2, count)])


def car(chance: Chance) -> Piece:
    shapes = [
        rounded(0, 0, 4.3, 1.75, 0.45),
        rounded(1.1, 0.15, 3.8, 1.6, 0.3),
        rounded(1.8, 0.3, 3.2, 1.45, 0.1),
    ]
    lines = [run(1.3 + 0.2j, 1.8 + 0.3j), run(1.3 + 1.55j, 1.8 + 1.45j), run(0.1 + 0.5j, 1.1 + 0.3j)]
    if chance.odds(0.6):
        sides = [run(0.2, 1.2 - 0.03j, 3 - 0.03j, 4.1) + 1j * y for y in (0.1, 0.18, 0.27)]
        lines += [*sides, *(side.conj() + 1.75j for side in sides)]
        lines += [arc(x + 0.875j, 1.6, math.pi - 0.42, math.pi + 0.42) for x in (1.7, 2.7, 3.3)]
    for _ in range(chance.pick(0, 3, 6)):
        inset = chance.uniform(0.03, 0.4)
        left, right = inset + chance.uniform(0, 0.8), 4.3 - inset - chance.uniform(0, 0.8)
        lines.append(rounded(left, inset, right, 1.75 - inset, chance.uniform(0.1, 0.4)))
    return Piece(4.3, 1.75, shapes, lines)
