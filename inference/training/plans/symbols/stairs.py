"""Straight, quarter-turn, half-turn and spiral stairs."""

import math

from training.plans.chance import Chance
from training.plans.drawing.pen import Pen
from training.plans.drawing.style import Style
from training.plans.figures import Points, arc, oval, rectangle, run, steps
from training.plans.plan import Flight


def _treads(start_m: float, end_m: float, going_m: float, near_m: float, far_m: float) -> list[Points]:
    return [x + 1j * run(near_m, far_m) for x in steps(start_m, end_m, going_m)]


def straight(length_m: float, width_m: float, going_m: float) -> Flight:
    along = run(0, length_m)
    return Flight(
        length_m,
        width_m,
        rectangle(0, 0, length_m, width_m),
        tuple(_treads(0, length_m, going_m, 0, width_m)),
        along + 1j * (width_m - 0.05),
        run(0.1, length_m - 0.2) + 0.5j * width_m,
    )


def quarter_turn(long_m: float, short_m: float, width_m: float, going_m: float, winders: bool) -> Flight:
    newel = complex(width_m, width_m)
    treads = _treads(width_m, long_m, going_m, 0, width_m)
    treads += [1j * tread.conj() for tread in _treads(width_m, short_m, going_m, 0, width_m)]
    if winders:
        treads += [run(newel, end) for end in (0.5j * width_m, 0, 0.5 * width_m)]
    rail = run(complex(long_m, width_m), newel, complex(width_m, short_m))
    walk = run(long_m + 0.5j * width_m, newel / 2, complex(width_m / 2, short_m - 0.1))
    return Flight(
        long_m, short_m, run(0, long_m, *rail, 1j * short_m), tuple(treads), rail - 0.05 - 0.05j, walk
    )


def half_turn(length_m: float, across_m: float, well_m: float, going_m: float, winders: bool) -> Flight:
    width_m = (across_m - well_m) / 2
    treads = _treads(width_m, length_m, going_m, 0, width_m)
    treads += _treads(width_m, length_m, going_m, width_m + well_m, across_m)
    if winders:
        ends = (width_m / 2, 0, 0.3j * across_m, 0.7j * across_m, 1j * across_m, width_m / 2 + 1j * across_m)
        treads += [run(width_m + 0.5j * across_m, end) for end in ends]
    rail = rectangle(width_m, width_m, length_m, width_m + well_m)[[1, 0, 3, 2]]
    walk = rectangle(width_m / 2, width_m / 2, length_m - 0.1, across_m - width_m / 2)[[1, 0, 3, 2]]
    return Flight(length_m, across_m, rectangle(0, 0, length_m, across_m), tuple(treads), rail, walk)


def spiral(radius_m: float, count: int) -> Flight:
    centre = complex(radius_m, radius_m)
    treads = tuple(run(centre, end) for end in arc(centre, radius_m, 0, 5.5, count))
    rail, walk = arc(centre, 0.08, 0, math.tau), arc(centre, radius_m * 0.55, 0, 4.6)
    return Flight(2 * radius_m, 2 * radius_m, oval(centre, radius_m), treads, rail, walk)


def random_flight(chance: Chance, domestic: bool) -> Flight:
    width_m = chance.uniform(0.75, 1.05) if domestic else chance.uniform(0.9, 1.8)
    going_m, winders = chance.uniform(0.21, 0.31), chance.odds(0.7 if domestic else 0.15)
    long_m = width_m + chance.uniform(0.7, 2.7)
    kind = chance.weighted({"straight": 3, "quarter": 3, "half": 3, "spiral": 0.8})
    if kind == "straight":
        return straight(chance.uniform(1.4, 4.2), width_m, going_m)
    if kind == "quarter":
        return quarter_turn(long_m, width_m + chance.uniform(0.05, 1.5), width_m, going_m, winders)
    if kind == "half":
        well_m = chance.pick(0, 0.08, chance.uniform(0.05, 0.4))
        return half_turn(long_m, 2 * width_m + well_m, well_m, going_m, winders)
    return spiral(width_m, chance.randint(10, 15))


def draw_flight(pen: Pen, flight: Flight, style: Style, chance: Chance) -> None:
    stroke = style.stairs
    pen.shape(flight.outline, stroke, chance.maybe(0.7, style.paper))
    # Treads above the plane of the cut are dashed on some plans.
    cut = len(flight.treads) if chance.odds(0.8) else len(flight.treads) // 2
    pen.lines(flight.treads[:cut], stroke)
    pen.lines(flight.treads[cut:], stroke.hair.dashed(0.12))
    pen.line(flight.rail, stroke)
    if chance.odds(0.15):
        for number, tread in enumerate(flight.treads, 1):
            pen.text(str(number), tread[0] * 0.8 + tread[1] * 0.2 + 0.12, 0.15, stroke.colour, style.font)
    if chance.odds(0.75):
        walk = flight.walking_line
        pen.line(walk, stroke.hair)
        heading = (walk[-1] - walk[-2]) / abs(walk[-1] - walk[-2])
        pen.shape(walk[-1] + heading * run(0, -0.2 + 0.07j, -0.2 - 0.07j), stroke.hair, stroke.colour)
    if chance.odds(0.35):
        mark = run(0, 0.5 + 1j * min(flight.depth_m, 1)) + flight.width_m * 0.55
        pen.lines([mark, mark + 0.08], stroke)
