"""Examples from generated plans."""

from collections.abc import Iterator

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
from training.plans.generate import generate_plan
from training.plans.plan import Convention, Plan

# How often each family is drawn, and how often its building is a home.
CONVENTIONS = {
    Convention.MIXED: (23, 0.6),
    Convention.CAD: (15, 0.15),
    Convention.ARCHITECT: (21, 0.92),
    Convention.TECHNICAL: (12, 0.75),
    Convention.SALES: (18, 0.97),
    Convention.RENDERED: (6, 0.6),
    Convention.ESCAPE: (3, 0.3),
    Convention.SKETCH: (2, 0.8),
}
FAINT = (Convention.CAD, Convention.ARCHITECT, Convention.TECHNICAL, Convention.RENDERED)
# A home's floors often share a sheet, with only a strip of paper between them.
TWO_PLANS_ODDS = 0.15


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
    places = [Frame(), _beside(plan, chance)] if plan.domestic and chance.odds(TWO_PLANS_ODDS) else [Frame()]
    outlines = [place.affine.geometry(plan.outline) for place in places]
    built = shapely.MultiPolygon(outlines).convex_hull if places[1:] else plan.outline
    view = random_view(chance, built, pixels_per_metre)
    pen = Pen(np.empty((LARGE_SIDE_PX, LARGE_SIDE_PX, 3), np.uint8), view)
    draw_paper(pen, built, style, chance)
    truth = Truth()
    for place in places:
        truth.add_moved(
            floor_truth(plan.floor, plan.walls, draw_plan(pen.at(place), plan, style, chance)), place
        )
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


def _beside(plan: Plan, chance: Chance) -> Frame:
    """Where a second copy of a plan lies, given a half turn."""
    left, bottom, right, top = shapely.total_bounds([room.centre_line for room in plan.floor.rooms]).tolist()
    gap_m = chance.uniform(1, 4)
    origin = chance.pick(complex(2 * right + gap_m, bottom + top), complex(left + right, 2 * top + gap_m))
    return Frame.along(origin, -1)
