"""Doors that let every room be reached, and windows in the outer walls."""

from collections import defaultdict
from dataclasses import dataclass

from scipy.cluster.hierarchy import DisjointSet

from planlift.model.elements import Hinge, Opening, OpeningKind, Side, Swing, Wall
from planlift.model.plane import cross
from training.plans.chance import Chance
from training.plans.layout.cells import Cell
from training.plans.layout.construction import OPEN_AIR, OPEN_PLAN, is_outer
from training.plans.layout.edges import Edge
from training.plans.plan import Use

SHUT = {Use.SHAFT, Use.ATRIUM, Use.LIGHT_WELL}
LEAST_DOOR_M = 0.62
WIDEST_LEAF_M = 1.15
LEAST_GARAGE_DOOR_M = 2.3


@dataclass(frozen=True)
class Habits:
    """How often a building does each thing."""

    open_plan_odds: float
    doorless_odds: float
    sliding_odds: float
    window_odds: float
    window_m: float
    pier_m: float
    glazed_odds: float
    double_odds: float


@dataclass(frozen=True)
class _Stretch:
    """The part of a wall that is clear of the walls that it meets."""

    edge: Edge
    wall: Wall
    start_m: float
    end_m: float

    @property
    def length_m(self) -> float:
        return self.end_m - self.start_m


def place_openings(
    chance: Chance, edges: list[Edge], walls: dict[Edge, Wall], habits: Habits
) -> list[Opening]:
    stretches = [stretch for stretch in _stretches(chance, walls) if stretch.length_m >= LEAST_DOOR_M]
    chance.shuffle(stretches)
    linked = DisjointSet(cell for edge in edges for cell in (edge.left, edge.right))
    for edge in edges:
        if edge not in walls and not edge.uses & SHUT:
            linked.merge(edge.left, edge.right)
    openings = []
    # Outer walls come last, so that no room has to be reached by way of the street.
    for stretch in sorted(stretches, key=lambda stretch: _reluctance(stretch.edge)):
        edge = stretch.edge
        if edge.left is edge.right or Use.SHAFT in edge.uses or edge.uses <= OPEN_AIR:
            continue
        needed = not edge.uses & SHUT and linked.merge(edge.left, edge.right)
        if is_outer(edge):
            openings += _outer_openings(chance, stretch, needed, habits)
        elif Use.ATRIUM in edge.uses and chance.odds(0.3):
            openings.append(_span(chance, stretch, OpeningKind.WINDOW, habits.window_m, chance.random()))
        elif edge.uses <= OPEN_PLAN and chance.odds(habits.open_plan_odds):
            openings.append(_passage(chance, stretch))
        elif needed or (not edge.uses & (SHUT | {Use.LIFT}) and chance.odds(0.1)):
            openings += _inner_openings(chance, stretch, habits)
    return openings


def _stretches(chance: Chance, walls: dict[Edge, Wall]) -> list[_Stretch]:
    meeting = defaultdict(list)
    for edge, wall in walls.items():
        meeting[wall.start].append((edge.axis.direction(0), wall))
        meeting[wall.end].append((edge.axis.direction(edge.axis.length_m), wall))
    stretches = []
    for edge, wall in walls.items():
        clear_m = []
        for junction, along_m in ((wall.start, 0), (wall.end, edge.axis.length_m)):
            sines = (
                (abs(cross(edge.axis.direction(along_m), way)), other) for way, other in meeting[junction]
            )
            reach_m = [
                (other.thickness_m + wall.thickness_m * (1 - min(sine, 1) ** 2) ** 0.5) / 2 / max(sine, 0.5)
                for sine, other in sines
                if sine > 0.1
            ]
            clear_m.append(max(reach_m, default=0) + chance.pick(0.02, 0.05, 0.1))
        stretches.append(_Stretch(edge, wall, clear_m[0], edge.axis.length_m - clear_m[1]))
    return stretches


def _reluctance(edge: Edge) -> int:
    if is_outer(edge):
        return 4 if Use.CORRIDOR in edge.uses else 6 if Use.LIFT in edge.uses else 5
    if Use.CORRIDOR in edge.uses:
        # A corner is cut so that a door fits across it.
        return -1 if abs((edge.axis.direction(0) ** 2).imag) > 0.5 else 0
    return 3 if Use.LIFT in edge.uses else 1 if edge.uses & OPEN_PLAN else 2


def _span(
    chance: Chance,
    stretch: _Stretch,
    kind: OpeningKind,
    width_m: float,
    share: float,
    swing: Swing | None = None,
) -> Opening:
    """An opening that leaves that share of the spare length before it."""
    width_m = min(width_m, stretch.length_m)
    start_m = stretch.start_m + (stretch.length_m - width_m) * share
    return Opening(
        id=chance.uuid(),
        wall=stretch.wall.id,
        kind=kind,
        start_m=start_m,
        end_m=start_m + width_m,
        swing=swing,
    )


def _part(stretch: _Stretch, start_m: float, end_m: float) -> _Stretch:
    return _Stretch(stretch.edge, stretch.wall, start_m, end_m)


def _passage(chance: Chance, stretch: _Stretch) -> Opening:
    width_m = min(max(0.9, stretch.length_m * chance.uniform(0.3, 0.8)), 3.4)
    return _span(chance, stretch, OpeningKind.PASSAGE, width_m, chance.pick(0, 1, chance.random()))


def _door(chance: Chance, stretch: _Stretch, habits: Habits) -> Opening:
    edge = stretch.edge
    if Use.LIFT in edge.uses:
        return _span(chance, stretch, OpeningKind.DOOR, chance.uniform(0.9, 1.1), 0.5)
    wide = stretch.length_m > 1.3 and chance.odds(habits.double_odds)
    width_m = min(stretch.length_m, chance.uniform(1.25, 1.85) if wide else chance.uniform(0.7, 1.02))
    share = chance.pick(0, 1, chance.random())
    if chance.odds(habits.doorless_odds) and not (is_outer(edge) and habits.doorless_odds < 0.5):
        return _span(chance, stretch, OpeningKind.PASSAGE, width_m, share)
    if chance.odds(habits.sliding_odds * (1 + 2 * wide)) and not is_outer(edge):
        return _span(chance, stretch, OpeningKind.DOOR, width_m, share)
    near, far = (Hinge.START, Hinge.END) if share < 0.5 else (Hinge.END, Hinge.START)
    hinge = Hinge.BOTH if width_m > WIDEST_LEAF_M else near if chance.odds(0.8) else far
    side = Side.LEFT if _appeal(chance, edge.left) > _appeal(chance, edge.right) else Side.RIGHT
    return _span(chance, stretch, OpeningKind.DOOR, width_m, share, Swing(hinge, side))


def _appeal(chance: Chance, cell: Cell | None) -> float:
    """Leaves tend to open into rooms, away from corridors and out of closets."""
    cramped = cell is not None and (cell.use is Use.CORRIDOR or cell.shape.area < 2)
    return chance.random() - 0.5 * cramped


def _inner_openings(chance: Chance, stretch: _Stretch, habits: Habits) -> list[Opening]:
    door = _door(chance, stretch, habits)
    before, after = (stretch.start_m, door.start_m - 0.1), (door.end_m + 0.1, stretch.end_m)
    rest = max((_part(stretch, *before), _part(stretch, *after)), key=lambda part: part.length_m)
    if (
        rest.length_m > 0.8
        and stretch.edge.uses & {Use.OFFICE, Use.MEETING}
        and chance.odds(habits.glazed_odds / 2)
    ):
        return [door, _span(chance, rest, OpeningKind.WINDOW, rest.length_m, 0)]
    return [door]


def _outer_openings(chance: Chance, stretch: _Stretch, entrance: bool, habits: Habits) -> list[Opening]:
    uses = stretch.edge.uses
    if Use.GARAGE in uses and LEAST_GARAGE_DOOR_M < stretch.length_m < 7 and chance.odds(0.45):
        width_m = chance.uniform(LEAST_GARAGE_DOOR_M, max(2.6, stretch.length_m * 0.9))
        return [_span(chance, stretch, OpeningKind.GARAGE_DOOR, width_m, 0.5)]
    door_odds = 0.5 if Use.TERRACE in uses else 0.25 if uses & OPEN_PLAN else 0.04
    entrance = entrance or (not uses & (SHUT | {Use.LIFT}) and chance.odds(door_odds))
    if not entrance and (Use.LIFT in uses or not chance.odds(habits.window_odds)):
        return []
    if not entrance and chance.odds(habits.glazed_odds):
        return [_span(chance, stretch, OpeningKind.WINDOW, stretch.length_m, 0)]
    small = uses & {Use.TOILET, Use.BATHROOM, Use.STORE, Use.SAUNA, Use.GARAGE}
    width_m = chance.uniform(0.4, 1) if small else chance.pick(habits.window_m, chance.log_uniform(0.8, 2.8))
    count = max(1, int(stretch.length_m / (max(width_m, 1) + habits.pier_m)))
    bay_m = stretch.length_m / count
    openings = []
    for index in range(count):
        bay = _part(stretch, stretch.start_m + index * bay_m, stretch.start_m + (index + 1) * bay_m)
        if entrance and index == count // 2:
            openings.append(_door(chance, bay, habits))
        else:
            share = chance.uniform(0.1, 0.9) if count == 1 else 0.5
            openings.append(_span(chance, bay, OpeningKind.WINDOW, min(width_m, bay_m * 0.9), share))
    return openings
