"""Examples from generated plans."""

from collections.abc import Iterator
from typing import cast

import numpy as np
import shapely

from training.examples.example import (
    LARGE_SIDE_PX,
    Example,
    label_rasters,
    make_example,
    random_scale,
    random_view,
)
from training.examples.truth import Truth, floor_truth
from training.plans.chance import Chance
from training.plans.damage import distort, reduce_and_damage
from training.plans.drawing.conventions import random_style
from training.plans.drawing.pen import Pen
from training.plans.drawing.sheet import draw_paper, draw_plan
from training.plans.drawing.style import Flooring
from training.plans.figures import Frame
from training.plans.generate import generate_plan, generate_shed
from training.plans.plan import Convention, Plan

# How often each family is drawn, and how often its building is a home.
CONVENTIONS = {
    Convention.MIXED: (21, 0.6),
    Convention.CAD: (15, 0.15),
    Convention.ARCHITECT: (21, 0.92),
    Convention.TECHNICAL: (12, 0.75),
    Convention.SALES: (20, 0.97),
    Convention.RENDERED: (6, 0.6),
    Convention.ESCAPE: (3, 0.3),
    Convention.SKETCH: (3, 0.8),
}
FAINT = (Convention.CAD, Convention.ARCHITECT, Convention.TECHNICAL, Convention.RENDERED)
COMPANY_ODDS = 0.3


def generated_examples(seed: int) -> Iterator[Example]:
    """A few views of one new building, each in a style of its own. Laying it out costs as much as a view."""
    chance = Chance(seed)
    convention = chance.weighted({convention: weight for convention, (weight, _) in CONVENTIONS.items()})
    plan = generate_plan(chance, convention, chance.odds(CONVENTIONS[convention][1]))
    for _ in range(2):
        yield _view(plan, convention, chance)


def _view(plan: Plan, convention: Convention, chance: Chance) -> Example:
    pixels_per_metre = random_scale(chance)
    style = random_style(chance, convention, 2 * pixels_per_metre)
    placed = [(plan, Frame()), *_company(plan, convention, chance)]
    outlines = [place.affine.geometry(each.outline) for each, place in placed]
    built = cast(shapely.Polygon, shapely.MultiPolygon(outlines).convex_hull) if placed[1:] else plan.outline
    view = random_view(chance, built, pixels_per_metre)
    pen = Pen(np.empty((LARGE_SIDE_PX, LARGE_SIDE_PX, 3), np.uint8), view)
    draw_paper(pen, built, style, chance)
    truth = Truth()
    for each, place in placed:
        sweeps = draw_plan(pen.at(place), each, style, chance)
        truth.add_moved(floor_truth(each.floor, each.walls, sweeps), place)
    edge = style.light_walls.edge
    rasters = [pen.raster, *label_rasters(truth, view, edge.width_px if edge else 1)]
    if convention is Convention.SKETCH or chance.odds(0.05):
        rasters = distort(rasters, chance, 0.002 if convention is Convention.SKETCH else 0.0005)
    faint, shaded = (
        edge is None or convention in FAINT,
        style.flooring not in (Flooring.BARE, Flooring.TILED_WET_ROOMS),
    )
    picture = reduce_and_damage(rasters[0], chance, faint=faint, shaded=shaded)
    return make_example(picture, rasters[1:], pixels_per_metre)


def _company(plan: Plan, convention: Convention, chance: Chance) -> list[tuple[Plan, Frame]]:
    """What shares a home's sheet, and where it lies: a shed, or another floor given a half turn."""
    if not plan.domestic or not chance.odds(COMPANY_ODDS):
        return []
    other = generate_shed(chance, convention) if chance.odds(0.55) else plan
    (left, bottom, right, top), (*_, far_x, far_y) = (
        shapely.total_bounds([room.centre_line for room in each.floor.rooms]).tolist()
        for each in (plan, other)
    )
    gap_m = chance.uniform(1, 4)
    beside = complex(right + gap_m + far_x, chance.uniform(bottom + far_y, top))
    above = complex(chance.uniform(left + far_x, right), top + gap_m + far_y)
    return [(other, Frame.along(chance.pick(beside, above), -1))]
