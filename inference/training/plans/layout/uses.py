"""Gives each cell a use that suits its size and its neighbours."""

from training.plans.chance import Chance
from training.plans.layout.cells import Cell, X, Y, size_m
from training.plans.plan import Use

# Cells that share less wall than this are not neighbours: no door would fit.
LEAST_SHARED_M = 0.95


def neighbours(cell: Cell, cells: list[Cell]) -> list[Cell]:
    near = cell.shape.buffer(0.01, join_style="mitre")
    return [
        other
        for other in cells
        if other is not cell and near.intersection(other.shape).area > 0.01 * LEAST_SHARED_M
    ]


def _sides_m(cell: Cell) -> list[float]:
    return sorted(size_m(cell.shape, axis) for axis in (X, Y))


def give_home_uses(chance: Chance, cells: list[Cell]) -> None:
    free = sorted((cell for cell in cells if cell.use is None), key=lambda cell: -cell.shape.area)
    if not free:
        return
    living = free[0]
    living.use = Use.LIVING
    garages = [cell for cell in free[1:] if _sides_m(cell)[0] > 2.8 and _sides_m(cell)[1] > 4.3]
    if garages and chance.odds(0.15):
        garages[0].use = Use.GARAGE
    beside = [cell for cell in neighbours(living, free) if cell.use is None and cell.shape.area > 3]
    chance.shuffle(beside)
    for cell, use in zip(
        beside, (Use.KITCHEN, Use.CORRIDOR, chance.pick(Use.LIVING, Use.BEDROOM)), strict=False
    ):
        cell.use = use
    for cell in free:
        if cell.use is None:
            cell.use = _home_use(chance, cell)


def _home_use(chance: Chance, cell: Cell) -> Use:
    short_m, long_m = _sides_m(cell)
    if short_m < 2.6 and 2.2 < long_m < 4.5 and chance.odds(0.1):
        return Use.STAIR
    if cell.shape.area < 3.2:
        return chance.weighted({Use.TOILET: 4, Use.STORE: 3, Use.SAUNA: 1, Use.CORRIDOR: 1, Use.SHAFT: 0.9})
    if cell.shape.area < 7.5:
        # A block of flats has its lift and its light wells among the smallest rooms.
        wells = {Use.LIFT: 1.2 if short_m > 1.4 and long_m < 2.8 else 0, Use.LIGHT_WELL: 0.7}
        return chance.weighted({Use.BATHROOM: 5, Use.STORE: 2, Use.SAUNA: 1, Use.CORRIDOR: 2, **wells})
    if short_m < 2:
        return Use.CORRIDOR
    return chance.weighted(
        {
            Use.BEDROOM: 12,
            Use.OFFICE: 1,
            Use.BATHROOM: 1,
            Use.ATRIUM: 0.4,
            Use.COURTYARD: 0.15,
            Use.LIGHT_WELL: 0.5,
        }
    )


def give_institution_uses(chance: Chance, cells: list[Cell]) -> None:
    usual = chance.weighted({Use.OFFICE: 5, Use.CLASSROOM: 1, Use.BEDROOM: 1.5, Use.WARD: 1})
    for cell in cells:
        if cell.use is not None:
            continue
        short_m, long_m = _sides_m(cell)
        if cell.shape.area < 8:
            lift = 4 if short_m > 1.5 and long_m < 3.2 else 0
            cell.use = chance.weighted({Use.LIFT: lift, Use.SHAFT: 1.5, Use.TOILET: 3, Use.STORE: 2})
        elif 2.2 < short_m < 3.8 and long_m > 3.5 and chance.odds(0.2):
            cell.use = Use.STAIR
        else:
            large = cell.shape.area > 25
            others = {Use.MEETING: 1 + 2 * large, Use.TOILET: 0.6, Use.STORE: 0.6, Use.KITCHEN: 0.4}
            cell.use = chance.weighted({usual: 8, Use.ATRIUM: 0.2 + large, Use.CORRIDOR: 0.3, **others})
