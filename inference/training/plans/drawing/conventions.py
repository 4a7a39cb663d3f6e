"""Random styles: every choice free at first, then bound by the habits of a family of drawings."""

import math
from dataclasses import replace

from training.plans.chance import Chance, Colour
from training.plans.drawing.lettering import fonts
from training.plans.drawing.patterns import Pattern, Texture
from training.plans.drawing.pen import Stroke
from training.plans.drawing.style import (
    BLACK,
    WHITE,
    DoorStyle,
    Flooring,
    Style,
    Trace,
    WallStyle,
    WindowStyle,
)
from training.plans.plan import Convention

# CAD programs' first indexed colours, which most layers keep.
LAYER_COLOURS = (
    *((255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 255, 255), (255, 0, 255), (255, 255, 0)),
    *((0, 0, 0), (0, 0, 0), (128, 128, 128), (255, 127, 0), (0, 165, 0), (255, 0, 127)),
)


def random_style(chance: Chance, convention: Convention, pixels_per_metre: float) -> Style:
    """Line widths suit a raster with that many pixels a metre."""
    style = replace(_free_style(chance, convention, pixels_per_metre), convention=convention)
    if convention is Convention.CAD:
        return _cad(style, chance)
    if convention is Convention.ARCHITECT:
        return _architect(style, chance)
    if convention is Convention.TECHNICAL:
        return _technical(style, chance)
    if convention is Convention.SALES:
        return _sales(style, chance, pixels_per_metre)
    if convention is Convention.RENDERED:
        flooring = chance.pick(Flooring.COLOURS, Flooring.MATERIALS, Flooring.MATERIALS)
        return replace(style, flooring=flooring, shadow_m=chance.pick(0, 0, chance.uniform(0.05, 0.25)))
    if convention is Convention.SKETCH and chance.odds(0.7):
        return _pencil(style, chance)
    if convention in (Convention.ESCAPE, Convention.SKETCH):
        walls = _solid(style.ink)
        bare = replace(style, heavy_walls=walls, light_walls=walls, odd_walls=None)
        return replace(bare, furnished=0, fitted=chance.pick(0, 0.5))
    return style


def faded(colour: Colour, share: float) -> Colour:
    red, green, blue = (round(level + (255 - level) * share) for level in colour)
    return red, green, blue


def _solid(colour: Colour) -> WallStyle:
    return WallStyle(Pattern(ground=colour), Stroke(colour))


def _free_style(chance: Chance, convention: Convention, pixels_per_metre: float) -> Style:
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
    light = chance.weighted({_free_walls(chance, paper, edge, coloured): 1, _solid(ink): 1, heavy: 3})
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
    return WallStyle(_hatch(chance, paper, edge), edge, layers)


def _hatch(chance: Chance, paper: Colour, edge: Stroke) -> Pattern:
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


def _cad(style: Style, chance: Chance) -> Style:
    # Plots are mostly reduced from larger rasters, which pales their hairlines.
    fade, monochrome = chance.pick(0, 0, chance.uniform(0, 0.45)), chance.odds(0.2)

    def layer() -> Stroke:
        colour = chance.grey(0, 110) if monochrome else chance.choice(LAYER_COLOURS)
        return Stroke(faded(colour, fade))

    heavy = WallStyle(Pattern(ground=WHITE), layer(), chance.pick(0, 0, 0, 1), flues=chance.odds(0.45))
    heavy = replace(heavy, piers=chance.maybe(0.35, chance.pick(heavy.edge, layer())))
    doors, windows = layer(), layer()
    return replace(
        style,
        paper=WHITE,
        ink=layer().colour,
        coloured=False,
        heavy_walls=heavy,
        light_walls=replace(heavy, edge=chance.pick(heavy.edge, layer()), layers=0),
        odd_walls=chance.maybe(0.5, replace(heavy, edge=layer())),
        seams=chance.odds(0.2),
        doors=DoorStyle(
            doors,
            doors,
            leaf_fill=chance.maybe(0.25, WHITE),
            sill_sides=chance.pick((), (), (), (1,), (-1,), (-1, 1)),
            jamb_m=chance.pick(0, 0.05, 0.07),
            twin_odds=chance.pick(0, 0.15, 0.5),
            thresholds=chance.odds(0.6),
        ),
        windows=replace(
            style.windows,
            stroke=chance.pick(windows, layer()),
            glass=windows,
            fill=None,
            glass_fill=None,
            glass_lines=chance.randint(1, 3),
            casement_odds=0,
        ),
        stairs=layer(),
        furniture=layer(),
        notes=layer(),
        flooring=Flooring.DEPARTMENTS if chance.odds(0.1) else Flooring.BARE,
        furnished=chance.pick(0, 0, 0, 0.7),
        text_colours=(faded(layer().colour, 0.3), faded(layer().colour, 0.3)),
        label_lines=chance.pick(1, 2, 3, 3),
    )


def _architect(style: Style, chance: Chance) -> Style:
    # A scan of a print has bold lines throughout.
    scanned = chance.odds(0.25)
    hair = Stroke(chance.grey(0, 60), chance.pick(2, 2, 3)) if scanned else Stroke(chance.grey(0, 160))
    edge = Stroke(chance.pick(BLACK, hair.colour), hair.width_px + chance.pick(0, 0, 1))
    hatched = WallStyle(_hatch(chance, WHITE, edge), edge, chance.pick(0, 1, 1))
    hollow = WallStyle(Pattern(ground=WHITE), edge, chance.pick(0, 0, 1))
    heavy = chance.weighted({_solid(BLACK): 2 if scanned else 6, hatched: 4 if scanned else 2, hollow: 2.5})
    return replace(
        style,
        paper=WHITE,
        ink=BLACK,
        coloured=False,
        heavy_walls=heavy,
        lining_m=chance.pick(0, chance.uniform(0.02, 0.07), chance.uniform(0.02, 0.07)),
        light_walls=chance.pick(hollow if heavy is hatched else heavy, _solid(BLACK)),
        odd_walls=None,
        doors=DoorStyle(
            hair,
            hair,
            opened=chance.pick(math.pi / 2, math.pi / 2, math.pi / 2, chance.uniform(1.1, 1.5)),
            leaf_fill=chance.maybe(0.2, WHITE),
            sill_sides=chance.pick((), (), (), (1,)),
            ajar_odds=chance.pick(0, 0.1, 0.25),
            thresholds=chance.odds(0.85),
        ),
        windows=WindowStyle(
            hair,
            hair,
            faces=chance.pick((-1, 1), (-1, 1), (-1,)),
            glass_lines=chance.pick(0, 1, 2, 2),
            glass_side=chance.uniform(0, 1),
            sill_m=chance.pick(0, 0.05),
            casement_odds=chance.pick(0, 0.9, 0.9),
            casement_opened=chance.pick(style.windows.casement_opened, chance.uniform(0.3, 0.8)),
            sliding_odds=0.8,
        ),
        stairs=hair,
        furniture=hair,
        notes=hair,
        flooring=chance.pick(Flooring.BARE, Flooring.BARE, Flooring.BARE, Flooring.TILED_WET_ROOMS),
        text_colours=(BLACK, BLACK),
        text_m=chance.uniform(0.25, 0.42),
        label_lines=2,
        capitals=True,
    )


def _technical(style: Style, chance: Chance) -> Style:
    faint, edge = Stroke(chance.grey(70, 210)), Stroke(chance.grey(0, 140), chance.pick(1, 1, 2))
    fine = Pattern(Texture.HATCH, WHITE, Stroke(chance.grey(40, 200)), chance.uniform(0.03, 0.08))
    walls = WallStyle(chance.pick(fine, Pattern(ground=chance.grey(150, 232))), edge)
    return replace(
        style,
        paper=WHITE,
        ink=edge.colour,
        coloured=False,
        heavy_walls=walls,
        light_walls=replace(walls, body=Pattern(ground=WHITE)) if chance.odds(0.12) else walls,
        odd_walls=None,
        doors=DoorStyle(
            chance.pick(faint, edge.hair),
            Stroke(faded(faint.colour, chance.pick(0, 0.3))),
            leaf_fill=chance.maybe(0.7, WHITE),
            jamb_m=chance.pick(0, 0.05),
            handles=chance.odds(0.6),
            thresholds=chance.odds(0.3),
        ),
        windows=replace(
            style.windows,
            stroke=faint,
            glass=faint,
            fill=WHITE,
            glass_fill=None,
            faces=chance.pick((-1, 1), (-1, 1), (-1,)),
            glass_lines=chance.pick(0, 1, 2),
            glass_side=chance.pick(0, 0.9, 1),
            casement_odds=chance.pick(0, 0, 0, 0.6),
            lintel_dash_m=chance.pick(0, 0.15),
        ),
        stairs=faint,
        furniture=faint,
        notes=chance.pick(faint, edge.hair),
        flooring=chance.pick(Flooring.BARE, Flooring.BARE, Flooring.TILED_WET_ROOMS, Flooring.RULED),
        fitted=1,
        furnished=chance.pick(0, 1, 1),
        text_colours=(chance.grey(0, 120), chance.grey(0, 140)),
        text_m=chance.uniform(0.15, 0.28),
        label_lines=chance.pick(0, 2, 3),
    )


def _pencil(style: Style, chance: Chance) -> Style:
    lead = chance.pick(chance.grey(40, 150), chance.grey(40, 150), (40, 50, 150))
    line = Stroke(lead, chance.randint(1, 2))
    return Style(
        convention=style.convention,
        paper=faded(chance.colour(120, 190), chance.uniform(0.4, 0.9)),
        ink=lead,
        heavy_walls=_solid(lead),
        light_walls=_solid(lead),
        doors=DoorStyle(line, line, style.doors.trace, style.doors.opened, sill_sides=chance.pick((), (0,))),
        windows=WindowStyle(line, line, None, (), glass_half_m=0.06),
        stairs=line,
        furniture=line,
        notes=line,
        fitted=chance.pick(0, 0.5),
        furnished=0,
        font=style.font,
        text_colours=(lead, lead),
        text_m=style.text_m,
        label_lines=chance.pick(1, 2),
    )


def _sales(style: Style, chance: Chance, pixels_per_metre: float) -> Style:
    colour = chance.pick(BLACK, BLACK, chance.grey(50, 140), chance.colour(0, 140), chance.colour(0, 240))
    line = Stroke(chance.grey(0, 90), max(1, round(pixels_per_metre * chance.uniform(0.012, 0.035))))
    glass = chance.pick(
        line, line.hair, Stroke(faded(chance.pick((0, 90, 200), colour), chance.uniform(0, 0.75)))
    )
    return replace(
        style,
        ink=line.colour,
        heavy_walls=_solid(colour),
        light_walls=chance.weighted({_solid(colour): 6, WallStyle(Pattern(ground=style.paper), line): 1}),
        odd_walls=None,
        seams=False,
        doors=DoorStyle(
            line.bolder(chance.pick(0, 0, 1)),
            chance.pick(line, line, line.hair),
            opened=style.doors.opened,
            sill_sides=chance.pick((), (1,), (-1, 1), (-1, 1)),
            twin_odds=chance.pick(0, 0.8),
            thresholds=chance.odds(0.6),
        ),
        windows=replace(style.windows, stroke=glass, glass=glass, casement_odds=0, radiator_odds=0, sill_m=0),
        stairs=line,
        furniture=chance.pick(line, line, line.hair),
        flooring=chance.weighted({Flooring.BARE: 8, Flooring.TILED_WET_ROOMS: 1, Flooring.ONE_COLOUR: 1}),
        fitted=1,
        furnished=chance.pick(0, 0, 0, 0.7),
        text_colours=(BLACK, BLACK),
        text_m=chance.uniform(0.28, 0.5),
        label_lines=1,
        capitals=True,
    )
