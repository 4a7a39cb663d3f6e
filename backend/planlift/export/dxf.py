"""DXF in metres, on the usual architectural layers. The floors lie side by side, lowest on the left."""

import cmath
import io
import math
import re
import textwrap
from collections.abc import Iterable

import numpy as np
import shapely
from ezdxf import units, zoom
from ezdxf.entities.dxfgfx import DXFGraphic
from ezdxf.enums import TextEntityAlignment
from ezdxf.filemanagement import new
from ezdxf.layouts.layout import Modelspace
from numpy.typing import NDArray
from shapely import Polygon

from planlift.export.drawing.paper import runs
from planlift.export.drawing.symbols import LINE_SPACING, labels, one_line, sweeps, symbols
from planlift.export.records import room_record, stated
from planlift.export.solids.storeys import Storey, stack
from planlift.model.affine import Affine
from planlift.model.elements import RoomKind
from planlift.model.floor import Building

APPLICATION = "PLANLIFT"
# Each kind's layer, and that layer's colour in AutoCAD's index.
LAYERS = {
    "wall": ("A-WALL", 7),
    "fill": ("A-WALL-PATT", 8),
    "column": ("A-COLS", 7),
    "door": ("A-DOOR", 30),
    "window": ("A-GLAZ", 150),
    "stair": ("A-FLOR-STRS", 8),
    "lift": ("A-FLOR-EVTR", 8),
    "pin": ("A-EQPM", 1),
    RoomKind.ROOM: ("A-AREA", 3),
    RoomKind.OUTDOOR: ("A-AREA-OTDR", 92),
    RoomKind.VOID: ("A-AREA-VOID", 9),
    "label": ("A-AREA-IDEN", 7),
    "title": ("A-ANNO-TTLB", 7),
}
TEXT_M = 0.3
# CAD sizes text by its capitals, which are this share of the type size.
CAPITAL_HEIGHT = 0.7
# Floors are a whole multiple of this apart, so that they are easy to lay over one another.
PITCH_M = 10.0


def write(building: Building) -> bytes:
    document = new("R2013", units=units.M)
    document.appids.add(APPLICATION)
    document.styles.get("Standard").dxf.font = "arial.ttf"
    for name, colour in LAYERS.values():
        document.layers.add(name, color=colour)
    storeys = stack(building)
    outlines = [each.floor.to_building.geometry(shape) for each in storeys for shape in each.slab_outlines]
    west, south, east, north = shapely.total_bounds(outlines or [shapely.Point(0, 0)]).tolist()
    pitch_m = PITCH_M * math.ceil((east - west) / PITCH_M + 0.5)
    space = document.modelspace()
    for number, storey in enumerate(storeys):
        _add_floor(space, storey, storey.floor.to_building.then(Affine.shift(number * pitch_m, 0)))
        title = f"{storey.name} (scale estimated)" if storey.scale_estimated else storey.name
        _add_text(
            space, "title", one_line(title), ((west + east) / 2 + number * pitch_m, south - 2.5), 2 * TEXT_M
        )
    low, high = (west - 2, south - 4), (east + 2 + pitch_m * max(len(building.floors) - 1, 0), north + 2)
    space.reset_extents((*low, 0), (*high, 0))
    zoom.window(space, low, high)
    text = io.StringIO()
    document.write(text)
    return document.encode(text.getvalue())


def _add_floor(space: Modelspace, storey: Storey, move: Affine) -> None:
    def tag(entity: DXFGraphic, id: object, facts: Iterable[tuple[str, object]] = ()) -> None:
        entries = [("id", id), ("floor", storey.floor.id), *facts]
        # A string of extended data holds 255 bytes, so each entry is a list of pieces.
        texts = (
            textwrap.wrap(one_line(f"{name}={value}"), 60, drop_whitespace=False) for name, value in entries
        )
        tags = [
            each for lines in texts for each in [(1002, "{"), *((1000, line) for line in lines), (1002, "}")]
        ]
        entity.set_xdata(APPLICATION, tags)

    def polyline(kind: str, points: Iterable[Iterable[float]], closed: bool) -> DXFGraphic:
        return space.add_lwpolyline(points, "xyb", close=closed, dxfattribs={"layer": LAYERS[kind][0]})

    for room in storey.floor.rooms:
        outline = polyline(room.kind, move.points(_one_ring(room.net)).tolist(), True)
        tag(outline, room.id, stated(room_record(room, storey)).items())
    solid = []
    for symbol in symbols(storey):
        for points, closed in runs(move.geometry(symbol.shape)):
            tag(polyline(symbol.kind, points, closed), symbol.id)
            if symbol.kind in ("wall", "column"):
                solid.append(points)
    for points in solid:
        space.add_hatch(256, dxfattribs={"layer": LAYERS["fill"][0]}).paths.add_polyline_path(
            map(tuple, points)
        )
    for symbol in sweeps(storey):
        hinge, open_end, *_, shut = move.points(shapely.get_coordinates(symbol.shape)).tolist()
        turn = cmath.phase((complex(*shut) - complex(*hinge)) / (complex(*open_end) - complex(*hinge)))
        tag(polyline(symbol.kind, [hinge, [*open_end, math.tan(turn / 4)], shut], False), symbol.id)
    for label in labels(storey):
        (x_m, y_m), size_m = move.points((label.x_m, label.y_m)).tolist(), min(TEXT_M, label.size_m)
        for number, line in enumerate(label.lines):
            above_m = ((len(label.lines) - 1) / 2 - number) * LINE_SPACING * size_m
            tag(_add_text(space, "label", line, (x_m, y_m + above_m), size_m), label.room.id)
    for pin in storey.floor.pins:
        x_m, y_m = move.points((pin.x_m, pin.y_m)).tolist()
        tag(
            _add_text(space, "pin", one_line(pin.kind), (x_m, y_m - TEXT_M), TEXT_M / 2),
            pin.id,
            [("note", pin.note)],
        )


def _add_text(
    space: Modelspace, kind: str, text: str, middle: tuple[float, float], size_m: float
) -> DXFGraphic:
    # CAD reads %% as the start of a code, ^ as a control character, and \U+ or \M+ as a character's number.
    literal = re.sub(r"%(?=[%<])|(?<=%)%", "%%%", re.sub(r"\\(?=[UM]\+)", r"\\U+005C", text)).replace(
        "^", "^ "
    )
    entity = space.add_text(literal, height=CAPITAL_HEIGHT * size_m, dxfattribs={"layer": LAYERS[kind][0]})
    return entity.set_placement(middle, align=TextEntityAlignment.MIDDLE_CENTER)


def _one_ring(shape: Polygon) -> NDArray[np.float64]:
    """An outline that also runs round each hole, by a slit of no width, so that it encloses the net area."""
    rings = shapely.get_rings(shapely.orient_polygons(shape))
    ring, *holes = (shapely.get_coordinates(each)[:-1] for each in rings)
    for hole in sorted(holes, key=lambda hole: rings[0].distance(shapely.multipoints(hole))):
        at, to = divmod(int(np.linalg.norm(ring[:, None] - hole, axis=2).argmin()), len(hole))
        ring = np.concatenate([ring[: at + 1], hole[to:], hole[: to + 1], ring[at:]])
    return ring
