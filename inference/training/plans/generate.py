"""Floors at random, as the product's own objects."""

import math
from dataclasses import replace

import shapely
from shapely import Polygon, affinity, box

from planlift.model.elements import Column, Divider, Junction, RoomKind, Stair, Wall
from planlift.model.floor import Floor, ScaleSource
from planlift.model.plane import polygon_parts
from planlift.model.rooms import form_rooms
from training.plans.chance import Chance
from training.plans.figures import polygon
from training.plans.layout.alcoves import add_alcoves, annexes, cut_corners
from training.plans.layout.cells import Cell, corridor_cells, halves, home_cells, long_axis, ring_cells
from training.plans.layout.construction import build, random_thicknesses
from training.plans.layout.edges import Edge, find_edges, merge_cells, outline_of
from training.plans.layout.fittings import place_columns, place_flights
from training.plans.layout.footprint import Footprint, on_module, random_footprint
from training.plans.layout.openings import Habits, place_openings
from training.plans.layout.uses import give_home_uses, give_institution_uses
from training.plans.plan import Convention, Plan, Use

ROOM_KINDS = {
    Use.COURTYARD: RoomKind.OUTDOOR,
    Use.LIGHT_WELL: RoomKind.OUTDOOR,
    Use.TERRACE: RoomKind.OUTDOOR,
    Use.SHAFT: RoomKind.VOID,
    Use.ATRIUM: RoomKind.VOID,
}
# With its share of corridor.
USUAL_ROOM_M2 = 24.0
LEAST_RING_SIDE_M = 16.0
SHED_WALL_M = 0.18


def generate_floor(seed: int, rooms: int | None = None) -> Floor:
    """The same floor for the same seed: any kind of building, or an institution with that many rooms."""
    chance = Chance(seed)
    return generate_plan(chance, Convention.RENDERED, rooms is None and chance.odds(0.5), rooms).floor


def generate_plan(chance: Chance, convention: Convention, domestic: bool, rooms: int | None = None) -> Plan:
    footprint, cells = _counted_cells(chance, rooms) if rooms else _free_cells(chance, convention, domestic)
    outline = outline_of(cells)
    curves = cut_corners(chance, cells, chance.pick(0, 0, 0.3, 0.7)) if domestic else []
    cupboards, stubs = add_alcoves(
        chance, cells, chance.pick(0.4, 0.8, 1) if domestic else chance.pick(0, 0.2)
    )
    if not rooms:
        use = Use.LIGHT_WELL if convention is Convention.TECHNICAL and chance.odds(0.4) else Use.TERRACE
        cells += annexes(chance, outline, use, chance.pick(0, 1, 2, 3) if domestic else chance.pick(0, 0, 1))
    edges = find_edges(cells, stubs, [*footprint.circles, *curves])
    floor = _walled_floor(chance, edges, convention, domestic)
    outlines = [] if convention is Convention.SKETCH else place_columns(chance, floor, cells, domestic)
    floor = replace(floor, columns=tuple(Column(id=chance.uuid(), outline=shape) for shape in outlines))
    floor = _with_rooms(chance, floor, cells)
    flights = place_flights(chance, floor, domestic)
    stairs = (Stair(id=chance.uuid(), outline=polygon(at.points(flight.outline))) for at, flight in flights)
    return Plan(replace(floor, stairs=tuple(stairs)), outline, domestic, tuple(flights), tuple(cupboards))


def generate_shed(chance: Chance, convention: Convention) -> Plan:
    """A store or a garage that stands by itself, often lightly built."""
    shape = box(0, 0, on_module(chance.log_uniform(1.5, 6)), on_module(chance.log_uniform(1.8, 6)))
    cells = [Cell(shape, Use.GARAGE if shape.area > 14 else Use.STORE)]
    floor = _walled_floor(chance, find_edges(cells, [], []), convention, True, chance.maybe(0.6, SHED_WALL_M))
    return Plan(_with_rooms(chance, floor, cells), shape, True)


def _free_cells(chance: Chance, convention: Convention, domestic: bool) -> tuple[Footprint, list[Cell]]:
    width_m = chance.uniform(7.5, 17) if domestic else chance.uniform(16, 36)
    depth_m = chance.uniform(7, 12) if domestic else chance.uniform(8, 23)
    bay_m, room_m2 = chance.log_uniform(2.6, 6), chance.uniform(9, 17)

    def divide(shape: Polygon) -> list[Cell]:
        if domestic:
            return home_cells(chance, shape, room_m2)
        if depth_m > LEAST_RING_SIDE_M and chance.odds(0.6):
            return ring_cells(chance, shape, bay_m)
        return corridor_cells(chance, shape, bay_m, long_axis(shape))

    footprint = random_footprint(chance, width_m, depth_m)
    cells = divide(footprint.outline)
    if chance.odds(0.12):
        length_m, across_m = width_m * chance.uniform(0.5, 0.8), max(4, depth_m * chance.uniform(0.4, 0.7))
        wing = divide(box(0, 0, on_module(length_m), on_module(across_m)))
        cells += _set_at_an_angle(chance, wing, footprint.outline)
    elif (
        domestic and not footprint.circles and chance.odds(0.6 if convention is Convention.ARCHITECT else 0.2)
    ):
        cells += annexes(chance, footprint.outline, Use.GARAGE, 1)
    if domestic and not footprint.circles and chance.odds(0.15):
        cells += annexes(chance, outline_of(cells), Use.STORE, 1)
    cells = merge_cells(cells)
    if domestic:
        give_home_uses(chance, cells)
    else:
        give_institution_uses(chance, cells)
    return footprint, merge_cells(cells)


def _set_at_an_angle(chance: Chance, wing: list[Cell], outline: Polygon) -> list[Cell]:
    """The cells of a wing that starts inside a building, or none if the two would enclose a gap."""
    degrees, root = chance.pick(45, chance.uniform(12, 75)), outline.representative_point()
    x, y = (root.x + outline.bounds[2]) / 2, root.y
    shapes = [affinity.translate(affinity.rotate(cell.shape, degrees, (0, 0)), x, y) for cell in wing]
    whole = shapely.GeometryCollection([outline, *shapes]).buffer(0.002)
    if not isinstance(whole, Polygon) or whole.interiors:
        return []
    return [
        Cell(part, cell.use, cell.zone)
        for cell, shape in zip(wing, shapes, strict=True)
        for part in polygon_parts(shape.difference(outline), 1e-6)
    ]


def _counted_cells(chance: Chance, rooms: int) -> tuple[Footprint, list[Cell]]:
    """Shrink a building until it has too few rooms, then halve the largest until it has enough."""
    depth_m = math.sqrt(rooms * USUAL_ROOM_M2 / 2)
    while True:
        footprint = Footprint(box(0, 0, on_module(2 * depth_m), on_module(depth_m)), ())
        cells = merge_cells(corridor_cells(chance, footprint.outline, 3.6, 0))
        if len(cells) <= rooms:
            break
        depth_m *= 0.98 * math.sqrt(rooms / len(cells))
    while len(cells) < rooms:
        largest = max(cells, key=lambda cell: (cell.use is None, cell.shape.area))
        cells.remove(largest)
        cells += [
            Cell(half, zone=largest.zone) for half in halves(largest.shape, long_axis(largest.shape), 0.5)
        ]
    give_institution_uses(chance, cells)
    return footprint, cells


def _walled_floor(
    chance: Chance, edges: list[Edge], convention: Convention, domestic: bool, thickest_m: float | None = None
) -> Floor:
    habits = Habits(
        open_plan_odds=chance.pick(0.3, 0.7, 0.9) if domestic else 0.4,
        doorless_odds=chance.pick(0.05, 1) if convention is Convention.ESCAPE else chance.pick(0, 0.04, 0.12),
        sliding_odds=chance.pick(0, 0, 0.06, 0.2),
        window_odds=chance.uniform(0.5, 0.95),
        window_m=chance.uniform(0.9, 2),
        pier_m=chance.log_uniform(0.4, 4.5) if domestic else chance.uniform(0.3, 1.8),
        glazed_odds=chance.pick(0, 0.1) if domestic else chance.pick(0, 0, 0.2, 0.9),
        double_odds=0.07 if domestic else chance.pick(0.1, 0.25),
    )
    sizes = random_thicknesses(chance, convention)
    if thickest_m:
        sizes = replace(sizes, outer_m=min(sizes.outer_m, thickest_m * chance.uniform(0.4, 1)))
    thickness_of = build(chance, edges, sizes, habits.open_plan_odds)
    points = dict.fromkeys(end for edge in edges for end in (edge.axis.start, edge.axis.end))
    at = {point: Junction(id=chance.uuid(), x_m=point.real, y_m=point.imag) for point in points}
    walls, dividers = {}, []
    for edge in edges:
        start, end = at[edge.axis.start].id, at[edge.axis.end].id
        if edge in thickness_of:
            walls[edge] = Wall(
                id=chance.uuid(), start=start, end=end, thickness_m=thickness_of[edge], bulge=edge.axis.bulge
            )
        else:
            dividers.append(Divider(id=chance.uuid(), start=start, end=end))
    return Floor(
        id=chance.uuid(),
        junctions=tuple(at.values()),
        walls=tuple(walls.values()),
        dividers=tuple(dividers),
        openings=tuple(place_openings(chance, edges, walls, habits)),
        scale_source=ScaleSource.USER,
    )


def _with_rooms(chance: Chance, floor: Floor, cells: list[Cell]) -> Floor:
    spaces = form_rooms(floor).rooms
    tree = shapely.STRtree([cell.shape for cell in cells])
    owners = tree.query_nearest([room.net.representative_point() for room in spaces], all_matches=False)[1]
    rooms = []
    for number, (room, owner) in enumerate(zip(spaces, owners.tolist(), strict=True), 101):
        use = cells[owner].use or Use.STORE
        kind = ROOM_KINDS.get(use, RoomKind.ROOM)
        rooms.append(
            replace(room, id=chance.uuid(), kind=kind, use=use.value, name=use.title(), number=str(number))
        )
    return replace(floor, rooms=tuple(rooms))
