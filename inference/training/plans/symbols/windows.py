"""Windows and glazed walls. The gap runs along x, the wall's axis is y = 0, and indoors is towards +y."""

import math

import numpy as np

from training.plans.chance import Chance
from training.plans.drawing.pen import Pen
from training.plans.drawing.style import DoorStyle, Trace, WindowStyle
from training.plans.figures import Frame, Points, rectangle, run
from training.plans.symbols.doors import draw_leaves

# Wider windows slide or are fixed. Narrower ones have casements.
WIDEST_CASEMENT_M = 1.7
WIDEST_SINGLE_CASEMENT_M = 1.0
# A single leaf that is wider than this, and stands wide open, is a door's.
NARROWEST_DOOR_M = 0.65


def draw_window(pen: Pen, width_m: float, half_m: float, style: WindowStyle, chance: Chance) -> list[Points]:
    """Returns what its casements sweep."""
    across = run(0, width_m)
    pen.shape(rectangle(0, -half_m, width_m, half_m), None, style.fill)
    for side in style.faces:
        pen.line(across + 1j * side * half_m, style.stroke.dashed(style.lintel_dash_m * (side < 0)))
    glass_m = min(style.glass_half_m, half_m)
    y = (half_m - glass_m) * style.glass_side
    if width_m > WIDEST_CASEMENT_M and chance.odds(style.sliding_odds):
        pen.shape(rectangle(0, y, width_m * 0.55, y + 2 * glass_m), style.glass, style.glass_fill)
        pen.shape(rectangle(width_m * 0.45, y - 2 * glass_m, width_m, y), style.glass, style.glass_fill)
    else:
        if style.glass_lines >= 2:
            pen.shape(rectangle(0, y - glass_m, width_m, y + glass_m), style.glass, style.glass_fill)
        if style.glass_lines % 2:
            pen.line(across + 1j * y, style.glass)
    if style.mullion_spacing_m:
        for x in np.linspace(0.03, width_m - 0.03, max(1, round(width_m / style.mullion_spacing_m)) + 1):
            pen.shape(
                rectangle(x - 0.03, y - glass_m * 1.3, x + 0.03, y + glass_m * 1.3), style.glass, style.fill
            )
    if style.sill_m:
        pen.shape(rectangle(-0.04, -half_m - style.sill_m, width_m + 0.04, -half_m), style.stroke)
    if width_m < WIDEST_CASEMENT_M and chance.odds(style.casement_odds):
        hair = style.glass.hair
        opened = style.casement_opened if chance.odds(0.8) else chance.uniform(0.3, math.pi / 2)
        casement = DoorStyle(hair, hair, chance.weighted({Trace.ARC: 5, Trace.CHORD: 1}), opened)
        single = width_m < (WIDEST_SINGLE_CASEMENT_M if opened < 0.9 else NARROWEST_DOOR_M)
        own = pen.at(frame := chance.pick(Frame(), Frame(width_m, -1)))
        swept = draw_leaves(
            own, width_m, chance.pick(half_m, half_m, y + glass_m), 1 if single else 0.5, casement
        )
        return [frame.points(sweep) for sweep in swept]
    if chance.odds(style.radiator_odds):
        pen.shape(rectangle(width_m * 0.15, half_m + 0.05, width_m * 0.85, half_m + 0.14), style.stroke.hair)
    return []
