"""The lines and labels that show a floor's elements, in the floor's metres."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

import numpy as np
import shapely
from shapely import LineString, MultiLineString, Point
from shapely.geometry.base import BaseGeometry

from planlift.buildings.places import inner_points
from planlift.buildings.text import printable
from planlift.export.solids.stairs import flight
from planlift.export.solids.storeys import Storey
from planlift.model.elements import OpeningKind, Room, RoomKind
from planlift.model.plane import coordinates
from planlift.model.shapes import OpeningShape, WallShape

PIN_RADIUS_M = 0.15
# A letter is about this wide, and lines are this far apart, as shares of the type size.
LETTER_WIDTH = 0.56
LINE_SPACING = 1.25


@dataclass(frozen=True)
class Symbol:
    id: UUID
    kind: str
    """`wall`, `column`, `window`, `door`, `stair`, `lift` or `pin`."""
    shape: BaseGeometry


@dataclass(frozen=True)
class Label:
    room: Room
    lines: list[str]
    x_m: float
    y_m: float
    size_m: float
    """The largest type that fits the room."""


def symbols(storey: Storey) -> Iterator[Symbol]:
    """In the order that they are drawn. Swings are left to the caller, as `sweeps` gives them."""
    floor = storey.floor
    for stair in floor.stairs:
        yield from (Symbol(stair.id, "stair", tread.footprint) for tread in flight(stair, storey).part.prisms)
    for lift in floor.lifts:
        a, b, c, d = shapely.get_coordinates(lift.outline.oriented_envelope)[:4]
        yield Symbol(lift.id, "lift", lift.outline)
        yield Symbol(lift.id, "lift", MultiLineString([[a, c], [b, d]]) & lift.outline)
    for wall in storey.walls:
        for shape in wall.openings:
            yield from _opening(wall, shape)
    yield from (Symbol(wall.wall.id, "wall", solid) for wall in storey.walls for solid in wall.solids)
    yield from (Symbol(column.id, "column", column.outline) for column in floor.columns)
    yield from (Symbol(pin.id, "pin", Point(pin.x_m, pin.y_m).buffer(PIN_RADIUS_M, 4)) for pin in floor.pins)


def sweeps(storey: Storey) -> Iterator[Symbol]:
    """Each hinged leaf as a line: from its hinge to its open end, and round the arc to where it shuts."""
    for shape in (shape for wall in storey.walls for shape in wall.openings):
        for sweep in shape.sweeps:
            yield Symbol(shape.opening.id, _kind(shape), LineString(shapely.get_coordinates(sweep)[:0:-1]))


def _kind(shape: OpeningShape) -> str:
    return "window" if shape.opening.kind is OpeningKind.WINDOW else "door"


def _opening(wall: WallShape, shape: OpeningShape) -> Iterator[Symbol]:
    opening = shape.opening
    if opening.kind is OpeningKind.PASSAGE or opening.is_hinged_door:
        return
    kind = _kind(shape)
    if kind == "window":
        yield Symbol(opening.id, kind, shape.gap)
    middle = wall.axis.line(opening.start_m, opening.end_m, wall.wall.offset_m)
    yield Symbol(opening.id, kind, LineString(coordinates(middle)))


def labels(storey: Storey) -> list[Label]:
    """Each room's number, name and area, sized to be read along the building's x axis."""
    rooms, move = storey.floor.rooms, storey.floor.to_building
    nets = np.array([room.net for room in rooms], object)
    middles = inner_points(list(nets))
    points = shapely.points(middles)
    clear_m = shapely.distance(shapely.boundary(nets), points)
    found = []
    for room, (x_m, y_m), radius_m in zip(rooms, middles.tolist(), clear_m.tolist(), strict=True):
        area = f"{'≈ ' * storey.scale_estimated}{room.area_m2:.1f} m²" * (room.kind is not RoomKind.VOID)
        lines = [line for text in (room.number, room.name, area) if (line := one_line(text))]
        if lines:
            # The building's x axis, as seen in the floor's metres.
            far_x, far_y = 100 * move.a, 100 * move.b
            across = LineString([(x_m - far_x, y_m - far_y), (x_m + far_x, y_m + far_y)])
            width_m = 2 * max(radius_m, Point(x_m, y_m).distance(across & room.net.boundary))
            longest = max(map(letters, lines))
            size_m = min(
                0.9 * width_m / (longest * LETTER_WIDTH), 1.7 * radius_m / (len(lines) * LINE_SPACING)
            )
            found.append(Label(room, lines, x_m, y_m, size_m))
    return found


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def letters(text: str) -> int:
    """How many Latin letters wide a text is. East Asian ones take two."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
