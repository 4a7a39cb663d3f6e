"""Decides which edges are walls, how thick they are, and which are only dividers."""

from collections import defaultdict
from dataclasses import dataclass

from planlift.model.plane import cross, dot
from training.plans.chance import Chance
from training.plans.layout.edges import Edge
from training.plans.plan import Convention, Use

OPEN_AIR = {None, Use.COURTYARD, Use.LIGHT_WELL, Use.TERRACE}
OPEN_PLAN = {Use.LIVING, Use.KITCHEN, Use.CORRIDOR}
ENCLOSED = {Use.LIFT, Use.STAIR, Use.GARAGE}
# A split is drawn across an opening no wider than this. Nothing would show where a longer one lies.
LONGEST_NECK_M = 4.6
THINNEST_M = 0.045


@dataclass(frozen=True)
class Thicknesses:
    outer_m: float
    bearing_m: float
    partition_m: float
    varied: bool = False


def random_thicknesses(chance: Chance, convention: Convention) -> Thicknesses:
    if convention is Convention.SKETCH:
        line_m = chance.uniform(0.02, 0.06)
        return Thicknesses(line_m * chance.pick(1, 1, 2), line_m, line_m)
    if convention is Convention.ARCHITECT:
        partition_m = chance.pick(0.045, 0.05, 0.06, 0.07, 0.1)
        return Thicknesses(
            chance.uniform(0.22, 0.42), chance.pick(partition_m, chance.uniform(0.15, 0.3)), partition_m
        )
    hairline = convention is Convention.MIXED and chance.odds(0.3)
    partition_m = chance.log_uniform(0.04, 0.08) if hairline else chance.log_uniform(0.075, 0.2)
    outer_m = chance.weighted({chance.uniform(0.2, 0.42): 6, partition_m: 1, chance.uniform(0.4, 0.65): 2})
    heavy_m = 0.6 if convention is Convention.CAD else outer_m
    bearing_m = chance.pick(partition_m, chance.uniform(partition_m, heavy_m))
    return Thicknesses(
        outer_m, bearing_m, partition_m, convention is not Convention.RENDERED and chance.odds(0.35)
    )


def is_outer(edge: Edge) -> bool:
    return bool(edge.uses & OPEN_AIR and edge.uses - OPEN_AIR)


def build(chance: Chance, edges: list[Edge], sizes: Thicknesses, open_plan_odds: float) -> dict[Edge, float]:
    """The thickness of each edge that is a wall. The other edges are dividers."""
    fins, railed = chance.odds(0.35), chance.odds(0.8)
    # A yard at the edge of a plot has the neighbour's wall on its open side.
    walled = chance.odds(0.35)
    facade = {end for edge in edges if is_outer(edge) for end in (edge.axis.start, edge.axis.end)}
    walls = {}
    for edge in edges:
        if is_outer(edge):
            walls[edge] = sizes.outer_m
        elif edge.uses <= OPEN_AIR:
            if (walled and Use.TERRACE not in edge.uses) or (
                fins and {edge.axis.start, edge.axis.end} & facade
            ):
                walls[edge] = min(sizes.outer_m, 0.25)
        elif not (railed and Use.ATRIUM in edge.uses and edge.uses & OPEN_PLAN):
            bears = edge.uses & ENCLOSED or (edge.left and edge.right and edge.left.zone != edge.right.zone)
            walls[edge] = sizes.bearing_m if bears and edge.left is not edge.right else sizes.partition_m
    _open_necks(chance, walls, open_plan_odds)
    return _vary(chance, walls) if sizes.varied else walls


def _vary(chance: Chance, walls: dict[Edge, float]) -> dict[Edge, float]:
    """Party walls and old masonry: each line of walls has a thickness of its own."""
    factors: dict[tuple[float, ...], float] = defaultdict(lambda: chance.pick(1, 1, 1, 0.55, 0.75, 1.3))

    def line(edge: Edge) -> tuple[float, ...]:
        direction = edge.axis.direction(0)
        return round((direction**2).real, 1), round(abs(cross(direction, edge.axis.start)), 1)

    return {edge: max(thickness_m * factors[line(edge)], THINNEST_M) for edge, thickness_m in walls.items()}


def _open_necks(chance: Chance, walls: dict[Edge, float], odds: float) -> None:
    """Take out walls between open-plan rooms, where a corner or a wall's end is left to mark the place."""
    leaving: dict[complex, dict[Edge, complex]] = defaultdict(dict)
    for edge in walls:
        leaving[edge.axis.start][edge] = edge.axis.direction(0)
        leaving[edge.axis.end][edge] = -edge.axis.direction(edge.axis.length_m)

    def others(edge: Edge, end: complex) -> list[complex]:
        return [
            direction for other, direction in leaving[end].items() if other is not edge and other in walls
        ]

    for edge in list(walls):
        ends = (edge.axis.start, edge.axis.end)
        if edge.left is edge.right or not edge.uses <= OPEN_PLAN | {Use.STAIR} or not chance.odds(odds):
            continue
        marked = any(dot(leaving[end][edge], other) < -0.7 for end in ends for other in others(edge, end))
        if marked and all(others(edge, end) for end in ends) and 0.9 < edge.axis.length_m < LONGEST_NECK_M:
            del walls[edge]
