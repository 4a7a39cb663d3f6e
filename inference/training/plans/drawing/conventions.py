"""Binds a free style to the habits of a family of drawings."""

import math
from dataclasses import replace

from training.plans.chance import Chance
from training.plans.drawing.colours import LAYER_COLOURS, faded
from training.plans.drawing.free_style import free_style, random_hatch, solid_walls
from training.plans.drawing.patterns import Pattern, Texture
from training.plans.drawing.pen import Stroke
from training.plans.drawing.style import BLACK, WHITE, DoorStyle, Flooring, Style, WallStyle, WindowStyle
from training.plans.plan import Convention


def random_style(chance: Chance, convention: Convention, pixels_per_metre: float) -> Style:
    """Line widths suit a raster with that many pixels a metre."""
    style = replace(free_style(chance, convention, pixels_per_metre), convention=convention)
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
        walls = solid_walls(style.ink)
        bare = replace(style, heavy_walls=walls, light_walls=walls, odd_walls=None)
        return replace(bare, furnished=0, fitted=chance.pick(0, 0.5))
    return style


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
    hatched = WallStyle(random_hatch(chance, WHITE, edge), edge, chance.pick(0, 1, 1))
    hollow = WallStyle(Pattern(ground=WHITE), edge, chance.pick(0, 0, 1))
    heavy = chance.weighted(
        {solid_walls(BLACK): 2 if scanned else 6, hatched: 4 if scanned else 2, hollow: 2.5}
    )
    return replace(
        style,
        paper=WHITE,
        ink=BLACK,
        coloured=False,
        heavy_walls=heavy,
        lining_m=chance.pick(0, chance.uniform(0.02, 0.07), chance.uniform(0.02, 0.07)),
        light_walls=chance.pick(hollow if heavy is hatched else heavy, solid_walls(BLACK)),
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
        heavy_walls=solid_walls(lead),
        light_walls=solid_walls(lead),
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
        heavy_walls=solid_walls(colour),
        light_walls=chance.weighted(
            {solid_walls(colour): 6, WallStyle(Pattern(ground=style.paper), line): 1}
        ),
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
