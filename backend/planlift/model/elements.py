"""What a floor is made of. Coordinates are metres with y up; left is as seen from a wall's start."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated
from uuid import UUID, uuid4

from msgspec import Meta
from shapely import Polygon


@dataclass(frozen=True, kw_only=True)
class Element:
    id: UUID = field(default_factory=uuid4)
    confidence: float = 1.0
    """From 0 to 1. What a person drew has 1."""


@dataclass(frozen=True, kw_only=True)
class Junction(Element):
    x_m: float
    y_m: float

    @property
    def place(self) -> complex:
        return complex(self.x_m, self.y_m)


@dataclass(frozen=True, kw_only=True)
class Wall(Element):
    start: UUID
    end: UUID
    thickness_m: float
    offset_m: float = 0.0
    """How far the middle of the body lies to the left of the axis between the junctions."""
    bulge: float = 0.0
    """As in DXF: the tangent of a quarter of the arc's angle, positive anticlockwise, 0 when straight."""
    thickness_typed: bool = False
    """A thickness that a person typed is in true metres, and stays when the floor is rescaled."""


@dataclass(frozen=True, kw_only=True)
class Divider(Element):
    """Bounds rooms without being a wall."""

    start: UUID
    end: UUID


class OpeningKind(StrEnum):
    DOOR = "door"
    WINDOW = "window"
    GARAGE_DOOR = "garage_door"
    PASSAGE = "passage"


class Hinge(StrEnum):
    """The end of its span that a door hangs on. A double door hangs on both."""

    START = "start"
    END = "end"
    BOTH = "both"

    @property
    def other(self) -> "Hinge":
        return {Hinge.START: Hinge.END, Hinge.END: Hinge.START}.get(self, Hinge.BOTH)

    @property
    def leaves(self) -> int:
        return 2 if self is Hinge.BOTH else 1


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"

    @property
    def other(self) -> "Side":
        return Side.LEFT if self is Side.RIGHT else Side.RIGHT


@dataclass(frozen=True)
class Swing:
    hinge: Hinge
    side: Side
    """The side of the wall that the leaf opens into."""
    opened_deg: Annotated[float, Meta(gt=0, le=90)] = 90.0
    """How far open the drawing shows it."""
    second_door: Hinge | None = None
    """A thick wall's doorway may hold another door, which opens to the other side."""

    def flipped(self, hinge: bool = True, side: bool = True) -> "Swing":
        """With both flipped, it is the same door as seen from the other end of its wall."""
        flipped = replace(self, side=self.side.other) if side else self
        if not hinge:
            return flipped
        return replace(
            flipped, hinge=self.hinge.other, second_door=self.second_door and self.second_door.other
        )

    @property
    def doors(self) -> list[tuple[Hinge, Side]]:
        second = [(self.second_door, self.side.other)] if self.second_door else []
        return [(self.hinge, self.side), *second]


# Plans do not show heights, so openings take the usual ones: the sill, then the top, above the floor.
USUAL_HEIGHTS_M = {
    OpeningKind.DOOR: (0.0, 2.1),
    OpeningKind.WINDOW: (0.9, 2.1),
    OpeningKind.GARAGE_DOOR: (0.0, 2.2),
    OpeningKind.PASSAGE: (0.0, 2.1),
}


@dataclass(frozen=True, kw_only=True)
class Opening(Element):
    """A span on a wall, measured along the wall's axis from its start."""

    wall: UUID
    kind: OpeningKind
    start_m: float
    end_m: float
    swing: Swing | None = None
    """None for all but hinged doors and casement windows."""
    locked: bool = False
    """Routes can be asked to avoid locked doors."""

    @property
    def is_hinged_door(self) -> bool:
        return self.kind is OpeningKind.DOOR and self.swing is not None

    @property
    def width_m(self) -> float:
        return self.end_m - self.start_m

    @property
    def middle_m(self) -> float:
        return (self.start_m + self.end_m) / 2

    @property
    def sill_m(self) -> float:
        return USUAL_HEIGHTS_M[self.kind][0]

    @property
    def top_m(self) -> float:
        return USUAL_HEIGHTS_M[self.kind][1]


@dataclass(frozen=True, kw_only=True)
class Column(Element):
    outline: Polygon


@dataclass(frozen=True, kw_only=True)
class Stair(Element):
    outline: Polygon


@dataclass(frozen=True, kw_only=True)
class Lift(Element):
    outline: Polygon


@dataclass(frozen=True, kw_only=True)
class Pin(Element):
    """A thing in a room, such as an extinguisher."""

    x_m: float
    y_m: float
    kind: str
    note: str = ""


class RoomKind(StrEnum):
    ROOM = "room"
    OUTDOOR = "outdoor"
    """Enclosed but open to the sky, as a courtyard is. Not internal area."""
    VOID = "void"
    """Has no floor to stand on: a shaft, a duct or an atrium."""


@dataclass(frozen=True, kw_only=True)
class Room(Element):
    """An enclosed space. `form_rooms` derives both polygons; the rest is kept across changes."""

    centre_line: Polygon
    """Reaches the axes of its walls, so that neighbours share an edge."""
    net: Polygon
    """The free floor between the faces of walls and columns."""
    kind: RoomKind = RoomKind.ROOM
    name: str = ""
    number: str = ""
    use: str = ""
    department: str = ""
    capacity: int | None = None
    fields: dict[str, str] = field(default_factory=dict, hash=False)
    """The values of the project's own fields, by field name."""
    printed_area_m2: float | None = None
    """The area that the drawing states for this room."""
    typed: tuple[str, ...] = ()
    """The names of the attributes that a person set, which outrank what recognition reads."""
    hidden: bool = False
    """Left out of shared maps. Whatever is split off it or merged with it is hidden too."""

    @property
    def area_m2(self) -> float:
        return self.net.area
