"""The panel beside a plan: its title, scale bar, north arrow and legend."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import shapely
from shapely import LineString, Polygon, box
from shapely.geometry.base import BaseGeometry

from planlift.export.drawing.paper import INK, MARGIN_MM, TEXT_MM, Mark, Sheet, Style, Text
from planlift.export.drawing.symbols import LETTER_WIDTH, letters, one_line
from planlift.export.solids.storeys import Storey
from planlift.model.affine import Affine
from planlift.model.floor import Building

PANEL_MM = 52.0


@dataclass(frozen=True)
class Look:
    """One row of the legend."""

    name: str
    style: Style
    kind: str
    """`room`, or a symbol's. A room's use may have the name of a symbol."""


def add_panel(sheet: Sheet, building: Building, storey: Storey, paper: str, looks: Iterable[Look]) -> None:
    left, top = sheet.width_mm - MARGIN_MM - PANEL_MM, sheet.height_mm - MARGIN_MM
    rule = Style(None, INK)

    def write(text: str, down_mm: float, size_mm: float = TEXT_MM, indent_mm: float = 0.0) -> None:
        fitting_mm = (PANEL_MM - indent_mm) / (LETTER_WIDTH * max(letters(text), 1))
        sheet.texts.append(Text(text, left + indent_mm, top - down_mm, min(size_mm, fitting_mm)))

    sheet.marks.append(Mark(LineString([(left - 5, MARGIN_MM), (left - 5, top)]), rule))
    write(one_line(building.name), 4, 5)
    write(sheet.title, 11, 4)
    write(f"Scale 1:{sheet.ratio} on {paper}", 18)
    if storey.scale_estimated:
        write("Lengths and areas are estimated", 22.5)

    # At every scale that is offered, 10 mm is a round length.
    block_mm, y_mm = 10.0, top - 29
    for block in range(4):
        x_mm = left + 2 + block * block_mm
        sheet.marks.append(
            Mark(box(x_mm, y_mm, x_mm + block_mm, y_mm + 1.5), Style(None if block % 2 else INK, INK))
        )
    for block, unit in ((0, ""), (2, ""), (4, " m")):
        length = f"{block * block_mm * sheet.ratio / 1000:g}{unit}"
        sheet.texts.append(Text(length, left + 2 + block * block_mm, y_mm - 3.5, centred=True))

    place = building.georeference
    north = Affine.turn(math.radians(place.bearing_deg if place else 0)).then(
        Affine.shift(left + 9, top - 47)
    )
    arrow = north.geometry(Polygon([(0, 6), (-2.5, -5), (0, -2.5), (2.5, -5)]))
    sheet.marks.append(Mark(arrow, Style(INK if place else None, INK, 0.25), "north"))
    x_mm, y_mm = north.points((0, 8.5)).tolist()
    sheet.texts.append(Text("N", x_mm, y_mm - 1, centred=True))
    write("True north" if place else "Plan north: the", 46, indent_mm=22)
    if not place:
        write("bearing is not set", 50, indent_mm=22)

    write("Legend", 65, 3.4)
    for row, look in enumerate(dict.fromkeys(looks)):
        y_mm = top - 72 - 5.2 * row
        style = Style(look.style.fill, look.style.stroke or "#9aa0a6")
        sheet.marks.append(Mark(_sample(look.kind, left, y_mm - 0.6), style))
        write(look.name, top - y_mm, indent_mm=9)


def _sample(kind: str, x_mm: float, y_mm: float) -> BaseGeometry:
    patch = box(x_mm, y_mm, x_mm + 6, y_mm + 3.2)
    a, b, c, d = patch.exterior.coords[:4]
    return {
        "door": shapely.Point(x_mm, y_mm).buffer(3.2) & patch,
        "pin": patch.centroid.buffer(1.3),
        "lift": LineString([a, b, c, d, a, c, b, d]),
        "stair": shapely.MultiPolygon(
            [box(x_mm + 1.5 * i, y_mm, x_mm + 1.5 * (i + 1), y_mm + 3.2) for i in range(4)]
        ),
    }.get(kind, patch)
