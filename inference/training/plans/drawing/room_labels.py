"""Writes a room's number, name and area in it."""

from planlift.model.elements import Room
from training.plans.chance import Chance
from training.plans.drawing import lettering
from training.plans.drawing.pen import Pen, Stroke
from training.plans.drawing.style import Style
from training.plans.figures import Frame, inner_point, rectangle
from training.plans.plan import WELLS, Use


def draw_label(pen: Pen, room: Room, style: Style, chance: Chance) -> None:
    if room.use in WELLS and chance.odds(0.6):
        return
    name = lettering.room_name(chance, Use(room.use))
    name = name.upper() if style.capitals else name
    area = chance.pick(f"{room.area_m2:.2f} m²", f"{room.area_m2:.1f}m2", lettering.length(chance))
    words = [[], [name], [name, area], [room.number, name, area]][style.label_lines]
    left, bottom, right, top = room.net.bounds
    upright = top - bottom > 2 * (right - left) and chance.odds(0.5)
    space_m = top - bottom if upright else right - left
    height_m = min(style.text_m, max(0.16, 1.25 * space_m / max(4, len(name))))
    centre = inner_point(room.net) + chance.point(-1, -1, 1, 1) * min(right - left, top - bottom) * 0.15
    own = pen.at(Frame.along(centre, 1j if upright else 1))
    if words and chance.odds(0.04):
        box = rectangle(-0.35 * len(name), 0.8 - 1.2 * len(words), 0.35 * len(name), 0.8) * height_m
        own.shape(box, Stroke(style.text_colours[0]), style.paper)
    for index, line in enumerate(words):
        colour, size_m = (
            (style.text_colours[1], height_m * 0.85) if index else (style.text_colours[0], height_m)
        )
        own.text(line, -1.25j * height_m * index, size_m, colour, style.font)
