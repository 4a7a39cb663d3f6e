"""Doors. The gap runs from 0 to its width along x, the wall's axis is y = 0, and leaves open towards +y."""

import cmath
from dataclasses import replace

import numpy as np

from training.plans.chance import Chance
from training.plans.drawing.pen import Pen
from training.plans.drawing.style import DoorStyle, Style, Trace
from training.plans.figures import Frame, Points, arc, rectangle, run

LEAF_THICKNESS_M = 0.045
# Frames are no deeper than this, however thick the wall.
FRAME_DEPTH_M = 0.12


def draw_doorway(pen: Pen, width_m: float, half_m: float, style: DoorStyle) -> None:
    """What every kind of door has: a sill and jambs."""
    pen.shape(rectangle(0, -half_m, width_m, half_m), None, style.sill_fill)
    pen.lines([run(0, width_m) + 1j * side * half_m for side in style.sill_sides], style.path)
    if style.jamb_m:
        for x in (0, width_m - style.jamb_m):
            pen.shape(
                rectangle(x, max(-half_m, half_m - FRAME_DEPTH_M), x + style.jamb_m, half_m), style.path
            )


def draw_threshold(pen: Pen, width_m: float, half_m: float, style: DoorStyle, chance: Chance) -> None:
    """An outer door's sill, with at times its frame and a step."""
    lines = [-half_m, half_m, *chance.pick((), (half_m - 0.06,), (-half_m - chance.uniform(0.04, 0.3),))]
    pen.lines([run(0, width_m) + 1j * y for y in lines], style.path)


def draw_leaves(
    pen: Pen, width_m: float, half_m: float, first_share: float, style: DoorStyle
) -> list[Points]:
    """Draw the leaf at x = 0, and the other unless the first takes the whole gap. Returns their sweeps."""
    clear_m = width_m - 2 * style.jamb_m
    face = 1j * half_m * style.hinge_side
    leaves = [(Frame(face + style.jamb_m), clear_m * first_share)]
    if first_share < 1:
        leaves.append((Frame(face + width_m - style.jamb_m, -1), clear_m * (1 - first_share)))
    return [frame.points(_leaf(pen.at(frame), length_m, style)) for frame, length_m in leaves]


def _leaf(pen: Pen, length_m: float, style: DoorStyle) -> Points:
    path = arc(0, length_m, 0, style.opened)
    sweep = np.append(0, path)
    pen.shape(sweep, None, style.sweep_fill)
    if style.trace is not Trace.NONE:
        stroke = style.path.dashed(0.11) if style.trace is Trace.DASHED else style.path
        pen.line(path[[0, -1]] if style.trace is Trace.CHORD else path, stroke)
    if style.leaf_fill is None:
        pen.line(run(0, path[-1]), style.leaf)
    else:
        leaf = rectangle(0, -LEAF_THICKNESS_M, length_m, 0) * cmath.rect(1, style.opened)
        pen.shape(leaf, replace(style.leaf, width_px=style.path.width_px), style.leaf_fill)
    if style.handles:
        pen.shape(
            rectangle(length_m - 0.16, -0.1, length_m - 0.05, 0.06) * cmath.rect(1, style.opened),
            style.path.hair,
        )
    return sweep


def draw_unhinged(pen: Pen, width_m: float, half_m: float, style: Style, chance: Chance) -> None:
    """A sliding, pocket or folding door."""
    stroke, leaf_m = style.doors.path, min(half_m, LEAF_THICKNESS_M)
    kind = chance.weighted({"bypass": 2, "surface": 1, "pocket": 1, "folding": 1.5})
    if kind == "bypass":
        pen.shape(rectangle(0, -leaf_m, width_m * 0.56, 0), stroke, style.paper)
        pen.shape(rectangle(width_m * 0.44, 0, width_m, leaf_m), stroke, style.paper)
    elif kind == "folding":
        folds = run(0, 0.17 + 0.2j, 0.34) * width_m
        pen.lines([folds, width_m - folds.conj()], style.doors.leaf)
    else:
        y = half_m + 0.02 if kind == "surface" else -leaf_m / 2
        shift_m = -width_m * chance.uniform(0.1, 0.5)
        pen.shape(rectangle(shift_m, y, shift_m + width_m, y + leaf_m), stroke, style.paper)


def draw_garage_door(pen: Pen, width_m: float, half_m: float, style: Style, chance: Chance) -> None:
    stroke = style.doors.path
    y = chance.pick(half_m, half_m, 0.03, chance.uniform(-half_m + 0.06, half_m))
    pen.shape(rectangle(0, y - chance.pick(0, 0.04, 0.06), width_m, y), stroke)
    if chance.odds(0.6):
        pen.line(run(0, width_m) - 1j * half_m, stroke.hair)
    mark = chance.pick("none", "tick", "tick", "track", "arrow")
    if mark == "tick":
        pen.line(width_m / 2 + 1j * run(-half_m - 0.25, half_m + 0.25), stroke.hair)
    elif mark == "track":
        pen.shape(rectangle(0, half_m, width_m, 2), stroke.hair.dashed(chance.pick(0, 0.2, 0.2)))
    elif mark == "arrow":
        pen.line(run(0, width_m / 2 + 1j, width_m) + 1j * half_m, stroke.hair.dashed(chance.pick(0, 0.2)))
