"""Cuts a footprint into cells, each of which becomes a room."""

from dataclasses import dataclass
from itertools import pairwise

import shapely
from shapely import Polygon, box
from shapely.geometry.base import BaseGeometry

from planlift.model.plane import polygon_parts
from training.plans.chance import Chance
from training.plans.layout.footprint import on_module
from training.plans.plan import Use

# Rooms beside a corridor are no deeper than this. Deeper blocks get corridors of their own.
DEEPEST_ROOM_M = 9.5
LEAST_SIDE_M = 1.1
# A cut this near a corner of the outline moves onto it, as a builder would have it.
PULL_TO_CORNER_M = 0.9
X, Y = 0, 1


@dataclass(eq=False)
class Cell:
    shape: Polygon
    use: Use | None = None
    zone: int = 0
    """Walls between zones bear loads."""


def extent(shape: BaseGeometry, axis: int) -> tuple[float, float]:
    return shape.bounds[axis], shape.bounds[axis + 2]


def size_m(shape: BaseGeometry, axis: int) -> float:
    low, high = extent(shape, axis)
    return high - low


def long_axis(shape: BaseGeometry) -> int:
    return X if size_m(shape, X) >= size_m(shape, Y) else Y


def slices(shape: Polygon, axis: int, cuts: list[float]) -> list[list[Polygon]]:
    """The pieces between each two cuts across an axis, from the lowest up."""
    low, high = extent(shape, axis)
    near, far = extent(shape, 1 - axis)
    corners = shapely.get_coordinates(shape)[:, axis]
    corners = corners[(corners > low + LEAST_SIDE_M) & (corners < high - LEAST_SIDE_M)]
    pulled = [next(iter(corners[abs(corners - cut) < PULL_TO_CORNER_M]), on_module(cut)) for cut in cuts]
    bands = (
        box(start, near - 1, end, far + 1) if axis == X else box(near - 1, start, far + 1, end)
        for start, end in pairwise([low - 1, *sorted(pulled), high + 1])
    )
    return [polygon_parts(shape.intersection(band), 0.001) if band.area else [] for band in bands]


def halves(shape: Polygon, axis: int, share: float) -> list[Polygon]:
    low, high = extent(shape, axis)
    cut = min(max(low + (high - low) * share, low + LEAST_SIDE_M), high - LEAST_SIDE_M)
    return [piece for pieces in slices(shape, axis, [cut]) for piece in pieces]


def _beside_corridor(
    shape: Polygon, along: int, share: float, width_m: float
) -> tuple[list[Cell], list[tuple[int, Polygon]]]:
    """A corridor's cells, and the pieces on its low side (0) and its high side (1)."""
    start = extent(shape, 1 - along)[0] + (size_m(shape, 1 - along) - width_m) * share
    low, middle, high = slices(shape, 1 - along, [start, start + width_m])
    sides = [(side, piece) for side, pieces in enumerate((low, high)) for piece in pieces]
    return [Cell(piece, Use.CORRIDOR, -1) for piece in middle], sides


def home_cells(chance: Chance, shape: Polygon, room_m2: float, level: int = 0, zone: int = 0) -> list[Cell]:
    """Rooms of mixed sizes, by cutting in two again and again."""
    axis = int(size_m(shape, Y) * chance.uniform(0.75, 1.33) > size_m(shape, X))
    if level and (
        shape.area < room_m2 * chance.log_uniform(0.3, 3) or size_m(shape, axis) < 2.2 * LEAST_SIDE_M
    ):
        return [Cell(shape, zone=zone)]
    if level == 1 and shape.area < 60 and chance.odds(0.25):
        return [Cell(shape, zone=zone)]
    cells: list[Cell] = []
    if level in (1, 2) and size_m(shape, axis) > 5.5 and chance.odds(0.45):
        cells, sides = _beside_corridor(
            shape, 1 - axis, chance.uniform(0.35, 0.65), chance.uniform(1.05, 1.7)
        )
        pieces = [piece for _, piece in sides]
        for cell in cells:
            cell.zone = zone
    else:
        pieces = halves(shape, axis, chance.uniform(0.25, 0.75))
    for index, piece in enumerate(pieces):
        cells += home_cells(chance, piece, room_m2, level + 1, zone if level else index)
    return cells


def corridor_cells(chance: Chance, shape: Polygon, bay_m: float, along: int) -> list[Cell]:
    """Rows of rooms on corridors that all join up, as in an office, a school, a hotel or a ward."""
    across_m = size_m(shape, 1 - along)
    if across_m < 5.5:
        return _row(chance, shape, bay_m, along)
    share = chance.pick(0, 1) if across_m < 8.5 else chance.uniform(0.4, 0.6)
    cells, sides = _beside_corridor(shape, along, share, chance.uniform(1.5, 2.8))
    for _, side in sides:
        depth_m = size_m(side, 1 - along)
        if depth_m <= DEEPEST_ROOM_M:
            cells += _row(chance, side, bay_m, along)
            continue
        for block in _equal_pieces(side, along, max(depth_m, chance.uniform(12, 17))):
            cells += corridor_cells(chance, block, bay_m, 1 - along)
    return cells


def ring_cells(chance: Chance, shape: Polygon, bay_m: float) -> list[Cell]:
    """Rooms round a corridor that circles a courtyard, an atrium or a core."""
    left, bottom, right, top = shape.bounds
    depth_m, corridor_m = on_module(chance.uniform(3.2, 5)), on_module(chance.uniform(1.5, 2.2))
    outer = box(left + depth_m, bottom + depth_m, right - depth_m, top - depth_m)
    inner = outer.buffer(-corridor_m, join_style="mitre")
    if inner.is_empty or not shape.contains(outer.buffer(LEAST_SIDE_M)):
        return corridor_cells(chance, shape, bay_m, long_axis(shape))
    middle = chance.pick(Use.COURTYARD, Use.COURTYARD, Use.LIGHT_WELL, Use.ATRIUM, None, None)
    cells = [Cell(inner, middle, -2)] if middle else _row(chance, inner, bay_m, long_axis(inner))
    cells += [Cell(piece, Use.CORRIDOR, -1) for piece in polygon_parts(outer.difference(inner))]
    between = box(left - 1, bottom + depth_m, right + 1, top - depth_m)
    for axis, strips in ((X, shape.difference(between)), (Y, shape.intersection(between).difference(outer))):
        cells += [cell for strip in polygon_parts(strips, 0.001) for cell in _row(chance, strip, bay_m, axis)]
    return cells


def _equal_pieces(shape: Polygon, axis: int, width_m: float) -> list[Polygon]:
    low, high = extent(shape, axis)
    count = max(1, round((high - low) / width_m))
    cuts = [low + (high - low) * index / count for index in range(1, count)]
    return [piece for pieces in slices(shape, axis, cuts) for piece in pieces]


def _row(chance: Chance, shape: Polygon, bay_m: float, along: int) -> list[Cell]:
    low, high = extent(shape, along)
    cuts, at = [], low
    while (at := at + chance.weighted({bay_m: 7, 2 * bay_m: 1.2, chance.uniform(2.1, 3.1): 2.5})) < high - 2:
        cuts.append(at)
    zone = chance.getrandbits(30)
    cells = []
    for piece in (piece for pieces in slices(shape, along, cuts) for piece in pieces):
        if size_m(piece, 1 - along) > 4 and size_m(piece, along) < 4.5 and chance.odds(0.3):
            cells += home_cells(chance, piece, 6, level=3, zone=zone)
        else:
            cells.append(Cell(piece, zone=zone))
    return cells
