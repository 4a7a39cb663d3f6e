"""Every choice that is made once for a whole drawing. The defaults are plain black on white."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from training.plans.chance import Colour
from training.plans.drawing.lettering import BUILT_IN_FONT
from training.plans.drawing.patterns import Pattern
from training.plans.drawing.pen import Stroke
from training.plans.plan import Convention

WHITE = (255, 255, 255)
BLACK = (0, 0, 0)
HAIRLINE = Stroke()
SOLID = Pattern(ground=BLACK)


class Trace(Enum):
    """How the path of a door's leaf is shown."""

    ARC = auto()
    DASHED = auto()
    CHORD = auto()
    NONE = auto()


class Flooring(Enum):
    BARE = auto()
    TILED_WET_ROOMS = auto()
    RULED = auto()
    """Boards, tiles or a ceiling's grid in every room."""
    ONE_COLOUR = auto()
    COLOURS = auto()
    MATERIALS = auto()
    DEPARTMENTS = auto()
    """Bold hatches in strong colours, for who occupies what."""


@dataclass(frozen=True)
class WallStyle:
    body: Pattern = SOLID
    edge: Stroke | None = HAIRLINE
    layers: int = 0
    """Lines along the inside of the body, for cavities and linings."""
    flues: bool = False
    """Small boxes within thick walls."""
    insulated: bool = False
    """A zigzag along thick walls."""
    piers: Stroke | None = None
    """Lines across a hollow wall, where one material meets another."""


@dataclass(frozen=True)
class DoorStyle:
    leaf: Stroke = HAIRLINE
    path: Stroke = HAIRLINE
    trace: Trace = Trace.ARC
    opened: float = math.pi / 2
    leaf_fill: Colour | None = None
    """With a fill, a leaf is a thin box and not a line."""
    sweep_fill: Colour | None = None
    hinge_side: float = 1.0
    """From 0 on the wall's axis to 1 on its face."""
    sill_sides: tuple[float, ...] = ()
    """Lines across the gap, from -1 on the far face to 1 on the face that the leaf opens from."""
    sill_fill: Colour | None = None
    jamb_m: float = 0.0
    twin_odds: float = 0.0
    """Of a second leaf that opens the other way, in a thick wall."""
    ajar_odds: float = 0.0
    """Of a leaf that is drawn only a little open."""
    handles: bool = False
    thresholds: bool = False
    """Doors in outer walls have lines across their gap, as windows do."""


@dataclass(frozen=True)
class WindowStyle:
    stroke: Stroke = HAIRLINE
    glass: Stroke = HAIRLINE
    fill: Colour | None = WHITE
    faces: tuple[float, ...] = (-1, 1)
    """Lines across the gap, from -1 on the outer face to 1 on the inner."""
    glass_lines: int = 2
    glass_side: float = 0.0
    glass_half_m: float = 0.025
    glass_fill: Colour | None = None
    mullion_spacing_m: float = 0.0
    sill_m: float = 0.0
    casement_odds: float = 0.0
    casement_opened: float = math.pi / 2
    lintel_dash_m: float = 0.0
    """The line on the outer face is dashed, for the wall above."""
    sliding_odds: float = 0.0
    radiator_odds: float = 0.0


@dataclass(frozen=True)
class Style:
    convention: Convention = Convention.MIXED
    paper: Colour = WHITE
    ink: Colour = BLACK
    coloured: bool = False
    heavy_walls: WallStyle = WallStyle()
    light_walls: WallStyle = WallStyle()
    """For the thinnest walls on the floor."""
    odd_walls: WallStyle | None = None
    """For a few walls here and there, such as new work among old."""
    shadow_m: float = 0.0
    lining_m: float = 0.0
    """A solid band along the inner face of the outer walls."""
    seams: bool = False
    """Each wall has an outline of its own, so that lines cross the joints."""
    doors: DoorStyle = DoorStyle()
    windows: WindowStyle = WindowStyle()
    stairs: Stroke = HAIRLINE
    furniture: Stroke = HAIRLINE
    notes: Stroke = HAIRLINE
    flooring: Flooring = Flooring.BARE
    fitted: float = 1.0
    """The share of fixed furniture that is shown."""
    furnished: float = 1.0
    """The share of loose furniture that is shown."""
    font: str = BUILT_IN_FONT
    text_colours: tuple[Colour, Colour] = (BLACK, BLACK)
    """For a label's first line, and for the rest."""
    text_m: float = 0.3
    label_lines: int = 2
    capitals: bool = False
