from dataclasses import replace

import pytest
import shapely
from PIL import Image, ImageDraw

from planlift.model.elements import Column, Lift, Pin, Stair
from planlift.model.floor import ScaleSource
from planlift.model.rescale import rescale
from planlift.model.rooms import form_rooms
from planlift.model.shapes import wall_shapes
from tests.export.buildings import angled_floor
from tests.labels.plans import BLANK, PX_PER_M, labelled, misjudged, on_sheet, printed, row_of_four, walled

PLACES = [2 + 3j, 6 + 3j, 10 + 3j, 14 + 3j]
# 60 px a metre is 1:100 at this resolution.
PAPER = replace(BLANK, dpi=152.4)
BAR = [line for x in (0, 1, 2) for line in printed(x - 2j, str(x))] + printed(5 - 2j, "5 m")


def assert_scaled(floor, source):
    assert (floor.scale_source, floor.to_sheet.scale) == (source, pytest.approx(PX_PER_M, rel=0.004))


@pytest.mark.parametrize(
    ("figures", "source"),
    [
        (["22,04 m²", "22.04 sqm", "237 SF", "22,0 m2"], ScaleSource.AREAS),
        (["22,04 m²", "22,04 m²", "22,04 m²", "92,11 m²"], ScaleSource.AREAS),
        (["12'6\" x 19'0\"", "3.8 x 5.8 m", "580 x 380", "9' x 9'"], ScaleSource.DIMENSIONS),
    ],
)
def test_rooms_give_the_scale_and_one_misprint_does_not_move_it(figures, source):
    assert_scaled(labelled(misjudged(row_of_four()), *map(printed, PLACES, figures)), source)


def test_one_area_alone_is_not_trusted():
    assert labelled(misjudged(row_of_four()), printed(2 + 3j, "25 m²")).scale_source is ScaleSource.ESTIMATE


@pytest.mark.parametrize(
    "figures", [("4,00", "12,00"), ("400", "1 200"), ("4000", "12000"), ("13'-1½\"", "39'-4½\"")]
)
def test_dimension_lines_give_the_scale_in_any_unit(figures):
    image = BLANK.image.copy()
    pen = ImageDraw.Draw(image)
    pen.line([on_sheet(-0.3 + 7j), on_sheet(16.3 + 7j)], 0)
    for x in (0, 4, 16):
        pen.line([on_sheet(x + 6.8j), on_sheet(x + 7.2j)], 0)
    text = printed(2 + 7.2j, figures[0]) + printed(10 + 7.2j, figures[1])
    assert_scaled(
        labelled(misjudged(row_of_four()), text, sheet=replace(BLANK, image=image)), ScaleSource.DIMENSIONS
    )


def test_two_figures_of_three_that_agree_are_no_scale():
    image = BLANK.image.copy()
    pen = ImageDraw.Draw(image)
    pen.line([on_sheet(-0.3 + 7j), on_sheet(16.3 + 7j)], 0)
    for x in (0, 3, 8, 16):
        pen.line([on_sheet(x + 6.8j), on_sheet(x + 7.2j)], 0)
    text = printed(1.5 + 7.2j, "3000") + printed(5.5 + 7.2j, "5000") + printed(12 + 7.2j, "6100")
    floor = labelled(misjudged(row_of_four()), text, sheet=replace(BLANK, image=image))
    assert floor.scale_source is ScaleSource.ESTIMATE


def test_a_bar_gives_the_scale():
    assert_scaled(labelled(misjudged(row_of_four(), 1.6), BAR), ScaleSource.BAR)


def test_a_ratio_needs_the_paper_and_must_fit_the_drawing():
    floor = misjudged(row_of_four(), 1.1)
    assert_scaled(labelled(floor, printed(9 - 3j, "Scale 1:100"), sheet=PAPER), ScaleSource.RATIO)
    assert labelled(floor, printed(9 - 3j, "Scale 1:100")).scale_source is ScaleSource.ESTIMATE
    assert labelled(floor, printed(9 - 3j, "Scale 1:50"), sheet=PAPER).scale_source is ScaleSource.ESTIMATE


def test_a_bar_exposes_a_ratio_that_a_smaller_print_made_false():
    floor = misjudged(row_of_four(), 0.8)
    assert_scaled(labelled(floor, printed(9 - 3j, "1:75"), BAR, sheet=PAPER), ScaleSource.BAR)


def test_a_ratio_for_another_paper_size_is_converted():
    a3 = replace(BLANK, image=BLANK.image.resize((2520, 1782)), dpi=152.4)
    assert_scaled(
        labelled(misjudged(row_of_four()), printed(9 - 3j, "1:50 @ A1"), sheet=a3), ScaleSource.RATIO
    )


def test_the_scale_that_a_user_set_is_kept():
    floor = rescale(row_of_four(), 1.2, ScaleSource.USER)
    assert labelled(floor, BAR).to_sheet == floor.to_sheet


def test_rescaling_leaves_everything_in_its_place_on_the_sheet():
    def on_its_sheet(floor):
        shapes = [wall.outline for wall in wall_shapes(floor)]
        shapes += [opening.gap for wall in wall_shapes(floor) for opening in wall.openings]
        shapes += [room.net for room in floor.rooms] + [room.centre_line for room in floor.rooms]
        shapes += [thing.outline for thing in (*floor.columns, *floor.stairs, *floor.lifts)]
        shapes += [shapely.Point(pin.x_m, pin.y_m) for pin in floor.pins]
        return shapely.bounds([floor.to_sheet.geometry(shape) for shape in shapes])

    square = shapely.box(1, 1, 1.4, 1.4)
    things = {
        "columns": (Column(outline=square),),
        "stairs": (Stair(outline=square),),
        "lifts": (Lift(outline=square),),
    }
    floor = replace(angled_floor(), pins=(Pin(x_m=2, y_m=1, kind="printer"),), **things)
    scaled = rescale(floor, 1.25, ScaleSource.USER)
    assert on_its_sheet(scaled) == pytest.approx(on_its_sheet(floor), abs=0.003 * floor.to_sheet.scale)
    assert [(r.id, r.area_m2) for r in scaled.rooms] == [
        (r.id, pytest.approx(r.area_m2 * 1.5625)) for r in floor.rooms
    ]
    assert (scaled.height_m, scaled.scale_source) == (floor.height_m, ScaleSource.USER)


def test_rescaling_keeps_typed_thicknesses():
    floor = row_of_four()
    floor = form_rooms(
        replace(floor, walls=tuple(replace(wall, thickness_typed=True) for wall in floor.walls))
    )
    scaled = rescale(floor, 2, ScaleSource.USER)
    assert [room.area_m2 for room in scaled.rooms] == pytest.approx([7.8 * 11.8] * 4)


def test_like_figures_in_like_rooms_are_not_taken_for_dimensions():
    image = BLANK.image.copy()
    pen = ImageDraw.Draw(image)
    pen.line([on_sheet(-0.3 + 7j), on_sheet(16.3 + 7j)], 0)
    for x in range(0, 17, 4):
        pen.line([on_sheet(x + 6.8j), on_sheet(x + 7.2j)], 0)
    text = [line for i in range(4) for line in printed(2 + 4 * i + 7.2j, f"610{i}")]
    floor = labelled(row_of_four(), text, sheet=replace(BLANK, image=image))
    assert floor.scale_source is ScaleSource.ESTIMATE


def test_one_area_confirms_a_ratio():
    floor = labelled(
        misjudged(row_of_four(), 1.5), printed(2 + 3j, "23 m²"), printed(-2j, "1:100"), sheet=PAPER
    )
    assert_scaled(floor, ScaleSource.RATIO)


@pytest.mark.parametrize(
    ("inches", "source"), [((36, 24), ScaleSource.RATIO), ((17, 11), ScaleSource.ESTIMATE)], ids=["D", "B"]
)
def test_a_ratio_overrules_the_estimate_only_on_a_plotters_sheet(inches, source):
    sheet = replace(PAPER, image=Image.new("1", [round(side * PAPER.dpi) for side in inches]))
    text = printed(9 - 3j, "Key plan 1:500", height_px=20), printed(2 - 3j, "1:100")
    floor = labelled(misjudged(row_of_four(), 0.5), *text, sheet=sheet)
    assert floor.scale_source is source
    assert floor.to_sheet.scale == pytest.approx(PX_PER_M * (1 if source is ScaleSource.RATIO else 2))


def test_widths_written_in_rooms_give_the_scale_with_no_line():
    floor = walled([0, 3, 7, 12, 12 + 6j, 7 + 6j, 3 + 6j, 6j, 0], [3, 3 + 6j], [7, 7 + 6j])
    text = printed(1.5 + 1j, "2,80"), printed(5 + 1j, "3,80"), printed(9 + 1j, "4,80"), printed(9 + 4j, "26")
    assert_scaled(labelled(misjudged(floor), *text), ScaleSource.DIMENSIONS)


def test_extension_lines_need_not_cross_the_dimension_line():
    image = BLANK.image.copy()
    pen = ImageDraw.Draw(image)
    pen.line([on_sheet(7j), on_sheet(16 + 7j)], 0)
    for x in (0, 4, 16):
        pen.line([on_sheet(x + 6.4j), on_sheet(x + 7j)], 0)
    text = printed(2 + 7.2j, "-4000-") + printed(10 + 7.2j, "12000")
    sheet = replace(BLANK, image=image)
    assert_scaled(labelled(misjudged(row_of_four()), text, sheet=sheet), ScaleSource.DIMENSIONS)
    unsure = [replace(line, confidence=0.7) for line in text]
    assert labelled(misjudged(row_of_four()), unsure, sheet=sheet).scale_source is ScaleSource.ESTIMATE


def test_areas_of_whole_rooms_outweigh_those_that_share_a_space():
    xs = range(0, 25, 4)
    floor = walled([*xs, *(x + 6j for x in xs[::-1]), 0], *([x, x + 6j] for x in xs[1:-1]))
    shared = [printed(x + 2 + 2j, "Essen", "BF 14.0") + printed(x + 2 + 5j, "Küche") for x in xs[:3]]
    whole = [printed(x + 2 + 3j, "Wohnzimmer", "BF 22.04", "FF 4.4") for x in xs[3:6]]
    assert_scaled(labelled(misjudged(floor), *shared, *whole), ScaleSource.AREAS)
