"""A sheet for each floor, in millimetres with y up: the plan to scale, and a panel that explains it."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

import numpy as np
import shapely

from planlift.export.drawing.panel import PANEL_MM, Look, add_panel
from planlift.export.drawing.paper import INK, MARGIN_MM, TEXT_MM, Mark, Sheet, Style, Text
from planlift.export.drawing.symbols import LINE_SPACING, labels, one_line, sweeps, symbols
from planlift.export.solids.storeys import Storey, stack
from planlift.model.affine import Affine
from planlift.model.elements import Room, RoomKind
from planlift.model.floor import Building, Floor

PAPERS_MM = {"A4": (297, 210), "A3": (420, 297), "A2": (594, 420), "A1": (841, 594)}
_USE_COLOURS = (
    "#dcebf7",
    "#fbe9d0",
    "#dff0d8",
    "#f6dfe6",
    "#e8e1f5",
    "#fbf5c9",
    "#d5efec",
    "#eadfd3",
    "#dde1f7",
    "#ecf2cf",
)


# Walls have a hairline of their own colour, which hides the seams between them.
_STYLES = {
    "wall": Style(INK, INK, 0.05),
    "column": Style("#5c646c", INK),
    "window": Style("#cfe6f5", "#2a6f97"),
    "door": Style(None, "#8a5a2b", 0.18),
    "stair": Style("#ffffff", "#5c646c"),
    "lift": Style(None, "#5c646c"),
    "pin": Style("#c92a2a", "#ffffff"),
}
_PLAIN = {RoomKind.ROOM: "#f6f4ef", RoomKind.OUTDOOR: "#c5dfbb", RoomKind.VOID: "#c9cdd1"}


def sheets(building: Building) -> list[Sheet]:
    """All share one paper, scale and position, so that they can be laid over one another."""
    storeys = stack(building) or stack(Building(floors=(Floor(),)))
    drawn = [[*symbols(storey), *sweeps(storey)] for storey in storeys]
    shapes = [
        shapely.transform(
            np.array([*(room.net for room in storey.floor.rooms), *(each.shape for each in found)], object),
            storey.floor.to_building.points,
        )
        for storey, found in zip(storeys, drawn, strict=True)
    ]
    points = shapely.get_coordinates(np.concatenate(shapes))
    low, high = (points.min(0), points.max(0)) if len(points) else (np.zeros(2), np.zeros(2))
    ratio, paper, (width_mm, height_mm) = _fit(*(high - low).tolist())
    to_paper = (
        Affine.shift(*(-(low + high) / 2).tolist())
        .then(Affine.stretch(1000 / ratio, 1000 / ratio))
        .then(Affine.shift((width_mm - PANEL_MM - MARGIN_MM) / 2, height_mm / 2))
    )
    uses = Counter(use for floor in building.floors for room in floor.rooms if (use := _use(room)))
    colours = {use: colour for (use, _), colour in zip(uses.most_common(), _USE_COLOURS, strict=False)}
    made = []
    for storey, found, placed in zip(storeys, drawn, shapes, strict=True):
        looks = [_look(room, colours) for room in storey.floor.rooms]
        looks += [Look(each.kind.capitalize(), _STYLES[each.kind], each.kind) for each in found]
        ids = [room.id for room in storey.floor.rooms] + [each.id for each in found]
        marks = [
            Mark(shape, look.style, look.kind, str(id))
            for look, id, shape in zip(looks, ids, shapely.transform(placed, to_paper.points), strict=True)
        ]
        sheet = Sheet(
            one_line(storey.name), width_mm, height_mm, ratio, marks, list(_labels(storey, to_paper))
        )
        add_panel(sheet, building, storey, paper, looks)
        made.append(sheet)
    return made


def _fit(width_m: float, depth_m: float) -> tuple[int, str, tuple[int, int]]:
    """The largest usual scale at which the plan fits some paper, and the smallest such paper."""
    ratios = (step * 10**power for power in count(1) for step in (5, 10, 20))
    return next(
        (ratio, paper, (width_mm, height_mm))
        for ratio in ratios
        # Only a plan that then fits A4 gets 1:50, and only one that fits A2 gets 1:100.
        for paper, size_mm in list(PAPERS_MM.items())[: {50: 1, 100: 3}.get(ratio)]
        for width_mm, height_mm in (size_mm, size_mm[::-1])
        if width_m * 1000 / ratio <= width_mm - PANEL_MM - 3 * MARGIN_MM
        and depth_m * 1000 / ratio <= height_mm - 2 * MARGIN_MM
    )


def _use(room: Room) -> str:
    """As the legend has it, so that "office" and "Office" are one colour."""
    return one_line(room.use).capitalize() if room.kind is RoomKind.ROOM else ""


def _look(room: Room, colours: dict[str, str]) -> Look:
    if (use := _use(room)) in colours:
        return Look(use, Style(colours[use], None), "room")
    name = "Other room" if colours and room.kind is RoomKind.ROOM else room.kind.capitalize()
    return Look(name, Style(_PLAIN[room.kind], None), "room")


def _labels(storey: Storey, to_paper: Affine) -> Iterator[Text]:
    move = storey.floor.to_building.then(to_paper)
    for label in labels(storey):
        (x_mm, y_mm), size_mm = (
            move.points((label.x_m, label.y_m)).tolist(),
            min(TEXT_MM, label.size_m * move.scale),
        )
        for number, line in enumerate(label.lines):
            above = ((len(label.lines) - 1) / 2 - number) * LINE_SPACING - 0.35
            yield Text(line, x_mm, y_mm + above * size_mm, size_mm, centred=True)
    for pin in storey.floor.pins:
        x_mm, y_mm = move.points((pin.x_m, pin.y_m)).tolist()
        yield Text(one_line(pin.kind), x_mm + 0.25 * move.scale, y_mm - 0.6, 1.8)
