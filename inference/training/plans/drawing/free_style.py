"""A random style in which every choice is free."""

import math

from training.plans.chance import Chance, Colour
from training.plans.drawing.colours import faded
from training.plans.drawing.lettering import fonts
from training.plans.drawing.patterns import Pattern, Texture
from training.plans.drawing.pen import Stroke
from training.plans.drawing.style import WHITE, DoorStyle, Flooring, Style, Trace, WallStyle, WindowStyle
from training.plans.plan import Convention


def solid_walls(colour: Colour) -> WallStyle:
    return WallStyle(Pattern(ground=colour), Stroke(colour))


def free_style(chance: Chance, convention: Convention, pixels_per_metre: float) -> Style:
    coloured = convention in (Convention.RENDERED, Convention.ESCAPE, Convention.CAD) or chance.odds(0.25)
    paper = WHITE if chance.odds(0.82) else chance.colour(225, 255)
    ink = chance.weighted({chance.grey(0, 30): 4, chance.grey(31, 130): 1, chance.colour(0, 150): 0.7})
    width_px = max(1, round(pixels_per_metre * chance.log_uniform(0.005, 0.035)))

    def stroke() -> Stroke:
        colour = chance.pick(ink, faded(ink, chance.uniform(0.1, 0.7)))
        tint = chance.maybe(0.3 * coloured, chance.colour(0, 220))
        return Stroke(tint or colour, max(1, width_px - chance.pick(0, 0, 1, 2)))

    edge = Stroke(ink, width_px + chance.pick(0, 0, 1, 1, 2))
    heavy = _free_walls(chance, paper, edge, coloured)
    light = chance.weighted({_free_walls(chance, paper, edge, coloured): 1, solid_walls(ink): 1, heavy: 3})
    floorings = {
        Flooring.BARE: 5,
        Flooring.TILED_WET_ROOMS: 2,
        Flooring.ONE_COLOUR: 1,
        Flooring.COLOURS: 1,
        Flooring.RULED: 0.5,
        Flooring.DEPARTMENTS: 0.4,
    }
    text_colour = chance.pick(ink, ink, stroke().colour)
    return Style(
        paper=paper,
        ink=ink,
        coloured=coloured,
        heavy_walls=heavy,
        light_walls=light,
        odd_walls=chance.maybe(0.12, _free_walls(chance, paper, edge, coloured)),
        seams=chance.odds(0.1),
        doors=_free_doors(chance, paper, stroke(), stroke()),
        windows=_free_windows(chance, paper, stroke(), coloured),
        stairs=stroke(),
        furniture=stroke(),
        notes=stroke(),
        flooring=chance.weighted(floorings),
        fitted=chance.pick(0, 0.7, 1, 1),
        furnished=chance.pick(0, 0, 0.4, 1, 1),
        font=chance.choice(fonts()),
        text_colours=(text_colour, text_colour),
        text_m=max(chance.log_uniform(0.16, 0.5), 10 / pixels_per_metre),
        label_lines=chance.pick(0, 1, 1, 2, 2, 3),
        capitals=chance.odds(0.6),
    )


def _free_walls(chance: Chance, paper: Colour, edge: Stroke, coloured: bool) -> WallStyle:
    body = chance.weighted({"solid": 5, "filled": 3, "hollow": 6, "textured": 6})
    if body == "solid":
        return WallStyle(Pattern(ground=edge.colour), chance.pick(edge, edge.hair, edge.hair))
    layers = chance.pick(0, 0, 0, 1, 2)
    if body == "filled":
        ground = chance.colour(40, 240) if coloured and chance.odds(0.6) else chance.grey(70, 225)
        return WallStyle(Pattern(ground=ground), chance.maybe(0.7, edge), layers)
    if body == "hollow":
        return WallStyle(Pattern(ground=paper), edge, layers, chance.odds(0.15), insulated=chance.odds(0.15))
    return WallStyle(random_hatch(chance, paper, edge), edge, layers)


def random_hatch(chance: Chance, paper: Colour, edge: Stroke) -> Pattern:
    return Pattern(
        chance.weighted({Texture.HATCH: 4, Texture.GRID: 1, Texture.DOTS: 1, Texture.PAIRS: 1}),
        chance.maybe(0.15, chance.grey(170, 240)) or paper,
        Stroke(faded(edge.colour, chance.pick(0, 0, 0.4)), chance.pick(1, 1, 2)),
        chance.log_uniform(0.04, 0.22),
        chance.pick(math.pi / 4, -math.pi / 4, math.pi / 3),
    )


def _free_doors(chance: Chance, paper: Colour, leaf: Stroke, other: Stroke) -> DoorStyle:
    return DoorStyle(
        leaf=leaf.bolder(chance.pick(0, 0, 0, 1, 2)),
        path=chance.pick(leaf, leaf.hair, other.hair),
        trace=chance.weighted({Trace.ARC: 11, Trace.DASHED: 1.5, Trace.CHORD: 1, Trace.NONE: 1}),
        opened=chance.weighted({math.pi / 2: 7, math.pi / 4: 1, chance.uniform(0.4, 1.3): 1}),
        leaf_fill=chance.pick(None, None, paper, leaf.colour),
        sweep_fill=chance.maybe(0.15, chance.pick(paper, chance.grey(200, 245), chance.colour(190, 255))),
        hinge_side=chance.pick(1, 1, 1, 0),
        sill_sides=chance.pick((), (), (), (1,), (-1, 1)),
        sill_fill=chance.maybe(0.15, chance.pick(paper, chance.grey(190, 250), chance.colour(130, 255))),
        jamb_m=chance.pick(0, 0, 0, 0.05),
        twin_odds=chance.pick(0, 0, 0, 0, 0.6),
        ajar_odds=chance.pick(0, 0, 0.15),
        handles=chance.odds(0.1),
        thresholds=chance.odds(0.5),
    )


def _free_windows(chance: Chance, paper: Colour, stroke: Stroke, coloured: bool) -> WindowStyle:
    tint = (chance.randint(120, 210), chance.randint(190, 235), 255) if coloured else chance.grey(170, 250)
    faces = chance.weighted({(-1, 1): 6, (): 3, (-1,): 2, (1,): 1})
    return WindowStyle(
        stroke=stroke,
        glass=chance.pick(stroke, stroke, stroke.hair, stroke.bolder(1)),
        fill=chance.maybe(0.25, tint) or paper,
        faces=faces,
        glass_lines=chance.weighted({0: len(faces) // 2, 1: 2, 2: 4, 3: 1.5}),
        glass_side=chance.pick(0, 0, chance.uniform(-0.8, 0.8)),
        glass_half_m=chance.uniform(0.02, 0.06),
        glass_fill=chance.maybe(0.3, tint),
        mullion_spacing_m=chance.pick(0, 0, chance.uniform(0.5, 1.5), 9),
        sill_m=chance.pick(0, 0, chance.uniform(0.04, 0.14)),
        casement_odds=chance.pick(0, 0, 0, 0, 0.7),
        casement_opened=chance.pick(math.pi / 2, chance.uniform(0.3, 0.9), chance.uniform(0.3, 0.9)),
        lintel_dash_m=chance.pick(0, 0, 0, 0, 0, 0.15),
        sliding_odds=chance.pick(0, 0, 0.6),
        radiator_odds=chance.pick(0, 0, 0, 0.7),
    )
