"""A generated floor, with what a drawing shows of it that the building model does not keep."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property

from shapely import Polygon

from planlift.model.floor import Floor
from planlift.model.shapes import WallShape, wall_shapes
from training.plans.figures import Frame, Points


class Use(StrEnum):
    """What a generated room's `use` holds."""

    CORRIDOR = "corridor"
    LIVING = "living"
    KITCHEN = "kitchen"
    BEDROOM = "bedroom"
    BATHROOM = "bathroom"
    TOILET = "toilet"
    SAUNA = "sauna"
    STORE = "store"
    GARAGE = "garage"
    OFFICE = "office"
    MEETING = "meeting"
    CLASSROOM = "classroom"
    WARD = "ward"
    STAIR = "stair"
    LIFT = "lift"
    SHAFT = "shaft"
    ATRIUM = "atrium"
    COURTYARD = "courtyard"
    LIGHT_WELL = "light well"
    TERRACE = "terrace"


# These go through to other floors, so they have no flooring or furniture.
WELLS = (Use.LIFT, Use.SHAFT, Use.ATRIUM, Use.LIGHT_WELL)


class Convention(Enum):
    """A family of drawings, whose members share how they are built and drawn."""

    MIXED = auto()
    """Every choice made on its own."""
    CAD = auto()
    """Hairlines in layer colours, with hollow walls."""
    ARCHITECT = auto()
    """Heavy outer walls, very thin partitions, hairline symbols and roof lines."""
    TECHNICAL = auto()
    """Pale working drawings: grey walls, faint symbols, services and dense notes."""
    SALES = auto()
    """Solid walls in one colour, with fitted furniture in bold lines."""
    RENDERED = auto()
    """Coloured floors and furniture."""
    ESCAPE = auto()
    """Bare walls under routes and signs."""
    SKETCH = auto()
    """Single lines."""


@dataclass(frozen=True)
class Flight:
    """A staircase, in a frame of its own."""

    width_m: float
    depth_m: float
    outline: Points
    treads: tuple[Points, ...]
    rail: Points
    walking_line: Points


@dataclass(frozen=True)
class Cupboard:
    """Built in, with its front along the frame's x axis. It is part of the room that it opens into."""

    frame: Frame
    width_m: float
    depth_m: float


@dataclass(frozen=True)
class Plan:
    floor: Floor
    outline: Polygon
    """Follows the axes of the outer walls."""
    domestic: bool = False
    flights: tuple[tuple[Frame, Flight], ...] = ()
    cupboards: tuple[Cupboard, ...] = ()

    @cached_property
    def walls(self) -> list[WallShape]:
        return wall_shapes(self.floor)
