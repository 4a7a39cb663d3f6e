"""Draws what stands in rooms: furniture, cupboards, lift cars, and the crosses that mark voids."""

import cmath

import shapely

from planlift.model.elements import Room
from training.plans.chance import Chance
from training.plans.drawing import lettering
from training.plans.drawing.pen import Pen, Stroke
from training.plans.drawing.style import Flooring, Style
from training.plans.figures import Frame, corners_of, diagonals, oval, points_of, rectangle, run, steps
from training.plans.placing import FreeFloor
from training.plans.plan import WELLS, Cupboard, Use
from training.plans.symbols import furniture as piece

FITTED: dict[Use, tuple[piece.Maker, ...]] = {
    Use.KITCHEN: (piece.counter, piece.counter, piece.counter, piece.appliance),
    Use.BATHROOM: (piece.bath, piece.shower, piece.toilet, piece.basin, piece.appliance),
    Use.TOILET: (piece.stalls, piece.toilet, piece.basin),
    Use.SAUNA: (piece.benches, piece.benches, piece.appliance),
    Use.BEDROOM: (piece.cabinets, piece.wardrobe),
    Use.CORRIDOR: (piece.cabinets,),
    Use.STORE: (piece.cabinets, piece.cabinets, piece.appliance, piece.equipment),
    Use.LIVING: (piece.counter, piece.appliance, piece.fireplace),
    Use.GARAGE: (piece.car, piece.car, piece.equipment),
    Use.WARD: (piece.basin,),
    Use.OFFICE: (piece.basin,),
}
LOOSE: dict[Use, tuple[piece.Maker, ...]] = {
    Use.KITCHEN: (piece.table,),
    Use.LIVING: (piece.sofa, piece.table, piece.sofa, piece.cabinets, piece.plant, piece.equipment),
    Use.BEDROOM: (piece.bed, piece.desk),
    Use.OFFICE: (piece.workstations, piece.desk, piece.desk, piece.cabinets, piece.plant),
    Use.MEETING: (piece.table, piece.workstations, piece.table, piece.seating, piece.racks, piece.equipment),
    Use.CLASSROOM: (piece.seating, piece.desk, piece.cabinets, piece.equipment, piece.racks),
    Use.WARD: (piece.bed, piece.couch, piece.bed),
    Use.TERRACE: (piece.table, piece.plant),
    Use.COURTYARD: (piece.plant, piece.plant, piece.table, piece.benches),
}


def draw_contents(pen: Pen, room: Room, taken: list[shapely.Polygon], style: Style, chance: Chance) -> None:
    use = Use(room.use)
    if use in WELLS:
        _draw_well(pen, room, style, chance)
        return
    if use is Use.TERRACE and chance.odds(0.2):
        _draw_cross(pen, room, style, chance)
    fitted = style.fitted * (0.4 if use in (Use.LIVING, Use.BEDROOM, Use.OFFICE) else 0.9)
    makers = [maker for maker in FITTED.get(use, ()) if chance.odds(fitted)]
    loose = LOOSE.get(use, ()) * min(3, 1 + int(room.area_m2 / 30))
    makers += [maker for maker in loose if chance.odds(style.furnished * 0.9)]
    free = FreeFloor(room.net, taken) if makers else None
    for maker in makers:
        made = maker(chance)
        adrift = 0.9 if maker in (piece.table, piece.seating, piece.car) else 0.1
        if free and (frame := free.take(chance, made.width_m, made.depth_m, adrift=adrift)):
            fill = chance.pick(style.paper, chance.colour(60, 255), chance.grey(60, 250))
            rendered = style.flooring is Flooring.MATERIALS
            if made.width_m < 2 and chance.odds(0.1):
                frame = Frame.along(made.depth_m * 0.7, cmath.rect(1, chance.uniform(0.3, 1))).within(frame)
            stroke = style.furniture.bolder(chance.pick(0, 1, 2) if maker is piece.car else 0)
            piece.draw_piece(pen.at(frame), made, stroke, fill if rendered else style.paper)


def _draw_well(pen: Pen, room: Room, style: Style, chance: Chance) -> None:
    """A lift's car in its shaft, or the cross that marks a hole in the floor."""
    corners, stroke = corners_of(room.net), style.furniture
    if room.use == Use.LIFT:
        a, b, _, d = corners.tolist()
        length_m, width_m = abs(b - a), abs(d - a)
        own, gap_m = pen.at(Frame(a, (b - a) / length_m, (d - a) / width_m)), chance.uniform(0.08, 0.22)
        car = rectangle(gap_m + 0.15, gap_m, length_m - gap_m, width_m - gap_m)
        own.shape(car, stroke)
        if chance.odds(0.5):
            own.shape(rectangle(0.05, width_m * 0.3, gap_m + 0.08, width_m * 0.7), stroke)
        if chance.odds(0.4):
            own.shape(
                rectangle(gap_m + 0.2, gap_m + 0.05, length_m - gap_m - 0.05, width_m - gap_m - 0.05), stroke
            )
        if chance.odds(0.65):
            own.lines(diagonals(car), stroke.hair)
    elif room.use == Use.SHAFT and chance.odds(0.4):
        left, bottom, right, top = room.net.bounds
        radius_m = chance.uniform(0.07, 0.16)
        xs, ys = (
            steps(low + radius_m, high - radius_m, 2.2 * radius_m)
            for low, high in ((left, right), (bottom, top))
        )
        pen.lines([oval(complex(x, y), radius_m) for x in xs for y in ys[:3]], stroke.hair, closed=True)
    else:
        _draw_cross(pen, room, style, chance)


def _draw_cross(pen: Pen, room: Room, style: Style, chance: Chance) -> None:
    stroke = style.furniture
    cross = diagonals(corners_of(room.net))[: chance.pick(1, 2, 2, 2)]
    inside = shapely.intersection(
        [shapely.LineString([(p.real, p.imag) for p in line]) for line in cross], room.net
    )
    runs = [points_of(line) for line in shapely.get_parts(inside) if line.length]
    pen.lines(runs, stroke.hair.dashed(chance.pick(0, 0, 0.3)))


def draw_cupboard(pen: Pen, cupboard: Cupboard, style: Style, chance: Chance) -> None:
    own, width_m = pen.at(cupboard.frame), cupboard.width_m
    front = chance.weighted({"line": 5, "sliding": 1.5, "double": 1, "folding": 0.5})
    if front == "folding":
        folds = run(0, 0.12 - 0.15j, 0.24) * min(width_m, 2)
        own.lines([folds, width_m - folds.conj(), run(0, width_m) + 0.3j], style.furniture)
    elif front == "sliding":
        own.shape(rectangle(0, 0, width_m * 0.55, 0.03), style.furniture.hair)
        own.shape(rectangle(width_m * 0.45, 0.03, width_m, 0.06), style.furniture.hair)
    else:
        stroke = chance.pick(style.furniture, Stroke(style.ink, chance.randint(1, 2)))
        own.lines([run(0, width_m), run(0, width_m) + 0.03j][: 1 + (front == "double")], stroke)
    if chance.odds(0.25):
        own.lines(piece.hangers(chance, width_m), style.furniture.hair)
    elif style.label_lines and chance.odds(0.8):
        name = chance.choice(lettering.CUPBOARD_NAMES)
        height_m = min(style.text_m, 0.34, 1.3 * width_m / len(name))
        own.text(name, complex(width_m, cupboard.depth_m) / 2, height_m, style.text_colours[0], style.font)
