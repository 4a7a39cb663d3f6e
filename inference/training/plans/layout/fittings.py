"""Columns and stairs."""

import shapely
from shapely import Polygon

from planlift.model.axis import axes
from planlift.model.elements import Room
from planlift.model.floor import Floor
from planlift.model.plane import lines
from training.plans.chance import Chance
from training.plans.figures import Frame, corners_of, outer_ring, oval, polygon, rectangle, square, steps
from training.plans.layout.cells import Cell
from training.plans.placing import FreeFloor
from training.plans.plan import Flight, Use
from training.plans.symbols import stairs

# Free columns keep this far from walls, so that they block no way through.
COLUMN_CLEARANCE_M = 0.8


def _opening_lines(floor: Floor) -> shapely.STRtree:
    axis_of = axes(floor)
    return shapely.STRtree(lines([axis_of[gap.wall].line(gap.start_m, gap.end_m) for gap in floor.openings]))


def place_columns(chance: Chance, floor: Floor, cells: list[Cell], domestic: bool) -> list[Polygon]:
    """A structural grid, piers and chimneys at corners, and the posts of covered terraces."""
    half_m = chance.uniform(0.09, 0.18) if domestic else chance.uniform(0.14, 0.33)
    section = oval(0, half_m) if chance.odds(0.3) else square(0, half_m)
    spacing_m = chance.uniform(2.8, 6.5)
    grid_odds, pier_odds = (
        chance.pick(0, 0.4) if domestic else chance.pick(0, 1, 1),
        chance.pick(0, 0.15, 0.35),
    )
    columns = []
    for cell in cells:
        corners = outer_ring(cell.shape, 0.05)[:-1]
        if cell.use is Use.TERRACE:
            slab = rectangle(-1, -0.25, 1, 0.25) * chance.uniform(0.3, 0.5) * chance.pick(1, 1j)
            if chance.odds(0.5):
                post = chance.pick(slab, square(0, min(half_m, 0.15)), square(0, min(half_m, 0.15)))
                columns += [polygon(corner + post) for corner in corners]
        elif cell.shape.area > 18 and cell.use not in (Use.STAIR, Use.ATRIUM) and chance.odds(grid_odds):
            free = cell.shape.buffer(-COLUMN_CLEARANCE_M - half_m)
            left, bottom, right, top = cell.shape.bounds
            columns += [
                polygon(section + complex(x, y))
                for x in steps(left - left % spacing_m, right, spacing_m)
                for y in steps(bottom - bottom % spacing_m, top, spacing_m)
                if shapely.contains_xy(free, x, y)
            ]
        elif cell.shape.area > 6 and chance.odds(pier_odds):
            reach_m = chance.uniform(0.2, 0.45)
            mass = rectangle(
                0, 0, chance.sign() * chance.uniform(0.4, 1.8), chance.sign() * chance.uniform(0.4, 1)
            )
            pier = polygon(chance.choice(corners) + chance.pick(square(0, reach_m), mass))
            near = cell.shape.buffer(reach_m + 0.01, join_style="mitre")
            if pier.intersection(cell.shape).area > pier.area / 5 and near.contains(pier):
                columns.append(pier)
    gaps = _opening_lines(floor)
    return [column for column in columns if not len(gaps.query(column, "dwithin", 0.15))]


def doorways(floor: Floor) -> shapely.STRtree:
    """The floor in front of doors and passages, which has to stay clear."""
    axis_of = axes(floor)
    walked = [gap for gap in floor.openings if gap.sill_m == 0]
    return shapely.STRtree(
        [polygon(axis_of[gap.wall].band(gap.start_m, gap.end_m, -0.8, 0.8)) for gap in walked]
    )


def place_flights(chance: Chance, floor: Floor, domestic: bool) -> list[tuple[Frame, Flight]]:
    clear = doorways(floor)
    odds = {Use.STAIR: 1, Use.LIVING: 0.25, Use.CORRIDOR: 0.3, Use.ATRIUM: 0.2}
    odds |= {Use.MEETING: 0.1, Use.TERRACE: 0.12}
    placed = []
    for room in floor.rooms:
        if not chance.odds(odds.get(Use(room.use), 0)):
            continue
        taken = list(clear.geometries[clear.query(room.net)])
        if room.use == Use.STAIR and (filling := _fill(chance, room, taken)):
            placed.append(filling)
            continue
        free = FreeFloor(room.net, taken)
        for _ in range(3):
            flight = stairs.random_flight(chance, domestic)
            if frame := free.take(chance, flight.width_m, flight.depth_m):
                placed.append((frame, flight))
                break
    return placed


def _fill(chance: Chance, room: Room, taken: list[Polygon]) -> tuple[Frame, Flight] | None:
    """A stair from wall to wall of its well, at the end that is farther from the doors."""
    a, b, _, d = corners_of(room.net).tolist()
    length_m, across_m = abs(b - a), abs(d - a)
    if room.net.area < 0.95 * length_m * across_m or length_m < max(1.9, across_m / 2 + 1.2):
        return None
    going_m = chance.uniform(0.22, 0.3)
    run_m = min(length_m - chance.pick(0, 0.8), across_m / 2 + chance.uniform(1.5, 3.3))
    if across_m < 1.6:
        flight = stairs.straight(run_m, across_m, going_m)
    else:
        flight = stairs.half_turn(run_m, across_m, chance.pick(0, 0.1, 0.25), going_m, across_m < 2.2)
    along, across = (b - a) / length_m, (d - a) / across_m
    doors = shapely.union_all(taken)
    frames = (Frame(a, along, across), Frame(b, -along, across))
    return min(
        frames, key=lambda frame: polygon(frame.points(flight.outline)).intersection(doors).area
    ), flight
