"""What keeps rooms from being plain boxes: cupboards, nooks, cut corners, stubs of wall and terraces."""

import shapely
from shapely import LineString, Polygon

from planlift.model.plane import coordinates, polygon_parts
from training.plans.chance import Chance
from training.plans.figures import Frame, outer_ring, polygon, rectangle, run
from training.plans.layout.cells import Cell
from training.plans.layout.footprint import Circle, on_module
from training.plans.plan import Cupboard, Use

LIVED_IN = (Use.BEDROOM, Use.LIVING, Use.KITCHEN, Use.OFFICE, Use.WARD, Use.CORRIDOR, Use.STORE)
# What is left of a room beside an alcove stays at least this wide.
LEAST_LEFT_M = 1.2
WIDEST_CUPBOARD_M = 3.8
# Free-ended walls start this far behind the wall that they leave, so that they cross it despite rounding.
ROOT_M = 0.005
CORNER_TRIES = 4


def _corner(chance: Chance, shape: Polygon) -> tuple[Frame, float]:
    """A frame at one end of a side, with x along it and y into the shape, and the side's length."""
    corners = outer_ring(shape, 0.001)
    index = chance.randrange(len(corners) - 1)
    start, end = complex(corners[index]), complex(corners[index + 1])
    along = (end - start) / abs(end - start)
    return chance.pick(Frame.along(start, along), Frame(end, -along, along * 1j)), abs(end - start)


def _holds(shape: Polygon, frame: Frame, width_m: float, depth_m: float) -> bool:
    return shape.contains(polygon(frame.points(rectangle(0.02, 0.02, width_m - 0.02, depth_m))))


def _cupboard(corner: Frame, width_m: float, depth_m: float) -> Cupboard:
    return Cupboard(Frame(depth_m * 1j, 1, -1j).within(corner), width_m, depth_m)


def _hand_over(piece: Polygon, giver: Cell, taker: Cell) -> bool:
    left = polygon_parts(shapely.difference(giver.shape, piece, grid_size=0.001), 0.05)
    grown = polygon_parts(shapely.union(taker.shape, piece, grid_size=0.001))
    if len(left) != 1 or len(grown) != 1:
        return False
    giver.shape, taker.shape = left[0], grown[0]
    return True


def add_alcoves(chance: Chance, cells: list[Cell], odds: float) -> tuple[list[Cupboard], list[LineString]]:
    """Reshape cells in place. Returns the cupboards, and the free-ended walls."""
    cupboards, stubs = [], []
    tree = shapely.STRtree([cell.shape for cell in cells])
    touched: set[Cell] = set()
    for cell in cells:
        if cell in touched or cell.use not in LIVED_IN or not chance.odds(odds):
            continue
        frame, side_m = _corner(chance, cell.shape)
        kind = chance.weighted({"niche": 3, "cupboard": 3, "lining": 2, "nook": 2.5, "stub": 1})
        depth_m = on_module(chance.uniform(0.9, 1.4) if kind == "nook" else chance.uniform(0.6, 0.75))
        width_m = on_module(chance.uniform(1, 1.5 if kind == "nook" else 2.6))
        if kind == "lining":
            if side_m < WIDEST_CUPBOARD_M and _holds(cell.shape, frame, side_m, depth_m + LEAST_LEFT_M):
                touched.add(cell)
                cupboards.append(_cupboard(frame, side_m, depth_m))
            continue
        if side_m < width_m + 0.7 or not _holds(cell.shape, frame, width_m, depth_m + LEAST_LEFT_M):
            continue
        touched.add(cell)
        if kind in ("cupboard", "stub"):
            length_m = depth_m if kind == "cupboard" else chance.uniform(0.3, depth_m + 0.3)
            stubs.append(LineString(coordinates(frame.points(width_m + 1j * run(-ROOT_M, length_m)))))
            if kind == "cupboard":
                cupboards.append(_cupboard(frame, width_m, depth_m))
            continue
        piece = polygon(frame.points(rectangle(0, 0, width_m, depth_m)))
        behind = polygon(frame.points(rectangle(0.02, -0.5, width_m - 0.02, -0.02)))
        for taker in (cells[index] for index in tree.query(behind, "within")):
            if taker.use in LIVED_IN and taker not in touched and _hand_over(piece, cell, taker):
                touched.add(taker)
                if kind == "niche":
                    cupboards.append(Cupboard(frame, width_m, depth_m))
    return cupboards, stubs


def cut_corners(chance: Chance, cells: list[Cell], odds: float) -> list[Circle]:
    """Give corners of rooms to the hall beside them, along a slant or a curve. Returns the curves."""
    halls = [cell for cell in cells if cell.use in (Use.CORRIDOR, Use.LIVING)]
    circles = []
    for cell in cells:
        if cell in halls or cell.use in (Use.LIFT, Use.STAIR, Use.SHAFT) or not chance.odds(odds):
            continue
        for _ in range(CORNER_TRIES):
            frame, side_m = _corner(chance, cell.shape)
            curved = chance.odds(0.15)
            cut_m = on_module(chance.uniform(1, 1.8) if curved else chance.uniform(0.7, 1.1))
            behind = polygon(frame.points(rectangle(0.02, -0.5, cut_m - 0.02, -0.02)))
            hall = next((hall for hall in halls if hall.shape.contains(behind)), None)
            if not hall or side_m < cut_m + 0.5 or not _holds(cell.shape, frame, cut_m + 0.4, cut_m + 0.4):
                continue
            circle = Circle(complex(frame.points(complex(cut_m, cut_m))), cut_m)
            square = polygon(frame.points(rectangle(0, 0, cut_m, cut_m)))
            slanted = polygon(frame.points(run(0, cut_m, cut_m * 1j)))
            piece = polygon_parts(square.difference(circle.disc))[0] if curved else slanted
            if _hand_over(piece, cell, hall) and curved:
                circles.append(circle)
            break
    return circles


def annexes(chance: Chance, outline: Polygon, use: Use, tries: int) -> list[Cell]:
    """Terraces, stores or garages, built against the outside of a building."""
    cells: list[Cell] = []
    for _ in range(tries):
        frame, side_m = _corner(chance, outline)
        if use is Use.GARAGE:
            width_m, depth_m = chance.sample([chance.uniform(3.2, 6), chance.uniform(5, 6.5)], 2)
        else:
            width_m, depth_m = chance.pick(side_m, chance.uniform(2, 5)), chance.log_uniform(1.2, 5)
        width_m = min(on_module(width_m), side_m)
        if not (3 if use is Use.GARAGE else 2) <= width_m <= 10:
            continue
        shape = polygon(frame.points(rectangle(0, -on_module(depth_m), width_m, 0)))
        if not any(shapely.intersects([outline, *(cell.shape for cell in cells)], shape.buffer(-0.01))):
            cells.append(Cell(shape, use, -3))
    return cells
