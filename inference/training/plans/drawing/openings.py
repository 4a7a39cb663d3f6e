"""Puts the right symbol in each opening."""

from dataclasses import replace
from uuid import UUID

import shapely
from shapely.geometry.base import BaseGeometry

from planlift.model.elements import Hinge, Opening, OpeningKind, Side
from planlift.model.shapes import WallShape
from training.plans.chance import Chance
from training.plans.drawing.pen import Pen
from training.plans.drawing.style import Style
from training.plans.figures import Frame, Points, rectangle, run
from training.plans.plan import Convention
from training.plans.symbols.doors import (
    draw_doorway,
    draw_garage_door,
    draw_leaves,
    draw_threshold,
    draw_unhinged,
)
from training.plans.symbols.windows import draw_window

LEAST_TWIN_DOOR_WALL_M = 0.18


def draw_openings(
    pen: Pen, walls: list[WallShape], indoors: BaseGeometry, style: Style, chance: Chance
) -> dict[UUID, list[Points]]:
    """Returns what each opening's leaves sweep as they are drawn, which may be less than a quarter turn."""
    sweeps = {}
    lintel_odds = 0 if style.convention is Convention.ESCAPE else chance.pick(0, 0, 0.6)
    for wall in walls:
        half_m = wall.wall.thickness_m / 2
        for opening in (shape.opening for shape in wall.openings):
            frame, width_m = _frame(wall, opening, indoors)
            own = pen.at(frame)
            swept = []
            if opening.kind is OpeningKind.DOOR:
                probes = frame.points(width_m / 2 + run(0.3j, -0.3j))
                outer = not shapely.intersects_xy(indoors, probes.real, probes.imag).all()
                swept = _draw_door(own, opening, width_m, half_m, outer, style, chance)
            elif opening.kind is OpeningKind.WINDOW:
                swept = draw_window(own, width_m, half_m, style.windows, chance)
            elif opening.kind is OpeningKind.GARAGE_DOOR:
                draw_garage_door(own, width_m, half_m, style, chance)
            elif chance.odds(lintel_odds):
                own.shape(rectangle(0, -half_m, width_m, half_m), style.notes.hair.dashed(0.15))
            sweeps[opening.id] = [frame.points(sweep) for sweep in swept]
    return sweeps


def _frame(wall: WallShape, opening: Opening, indoors: BaseGeometry) -> tuple[Frame, float]:
    """A frame from the hinge along the gap, whose y axis points where the leaf opens, or else indoors."""
    start, end = (
        wall.axis.point(along_m, wall.wall.offset_m) for along_m in (opening.start_m, opening.end_m)
    )
    along = (end - start) / abs(end - start)
    probe = (start + end) / 2 + 0.3j * along
    swing = opening.swing
    leftward = swing.side is Side.LEFT if swing else shapely.contains_xy(indoors, probe.real, probe.imag)
    across = along * (1j if leftward else -1j)
    frame = Frame(end, -along, across) if swing and swing.hinge is Hinge.END else Frame(start, along, across)
    return frame, abs(end - start)


def _draw_door(
    pen: Pen, opening: Opening, width_m: float, half_m: float, outer: bool, style: Style, chance: Chance
) -> list[Points]:
    doors = style.doors
    draw_doorway(pen, width_m, half_m, doors)
    if outer and doors.thresholds:
        draw_threshold(pen, width_m, half_m, doors, chance)
    if opening.swing is None:
        draw_unhinged(pen, width_m, half_m, style, chance)
        return []
    if not outer and chance.odds(doors.ajar_odds):
        doors = replace(doors, opened=chance.uniform(0.35, 1))
    first_share = chance.pick(0.5, 0.5, 0.5, 0.68) if opening.swing.hinge is Hinge.BOTH else 1
    frames = [Frame()]
    if 2 * half_m > LEAST_TWIN_DOOR_WALL_M and chance.odds(doors.twin_odds):
        frames.append(chance.pick(Frame(0, 1, -1j), Frame(0, 1, -1j), Frame(width_m, -1, -1j)))
    return [
        frame.points(sweep)
        for frame in frames
        for sweep in draw_leaves(pen.at(frame), width_m, half_m, first_share, doors)
    ]
