"""The whole of stages 1 and 2, with the shipped network, on drawings of floors that are known exactly."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageOps

from planlift.errors import NoPlanFound
from planlift.export.pixels import floor_features
from planlift.model.axis import axes
from planlift.model.elements import Column, Hinge, Opening, OpeningKind, Side, Swing
from planlift.model.rooms import form_rooms
from planlift.model.shapes import wall_shapes
from planlift.options import Method, Options
from planlift.pipeline import recognise
from planlift.progress import Stage
from planlift.sheets.sheet import Sheet
from tests import known_floors as known
from tests.drawn_plans import assert_same_rooms, draw, overlap, rooms_on_sheet

PLAIN = Options(labels=False)


def offices(count, turn=0.0):
    """A row of offices along one corridor. Their doors hang in all four ways by turns."""
    xs = [3.4 * index for index in range(count + 1)]
    segments = []
    for left, right in pairwise(xs):
        segments += [(left + 2j, right + 2j, 0.12), (left + 6.5j, right + 6.5j, 0.3)]
    segments += [(x + 2j, x + 6.5j, 0.3 if x in (0, xs[-1]) else 0.12) for x in xs]
    segments += [(0, 2j, 0.3), (0, xs[-1], 0.3), (xs[-1], xs[-1] + 2j, 0.3)]
    floor = known.floor_of(segments, turn)
    openings = []
    for index in range(count):
        swing = Swing((Hinge.START, Hinge.END)[index % 2], (Side.LEFT, Side.RIGHT)[index // 2 % 2])
        inner, outer = floor.walls[2 * index : 2 * index + 2]
        openings.append(Opening(wall=inner.id, kind=OpeningKind.DOOR, start_m=1, end_m=1.9, swing=swing))
        openings.append(Opening(wall=outer.id, kind=OpeningKind.WINDOW, start_m=1, end_m=2.4))
    return replace(floor, openings=tuple(openings))


def read(image, options=PLAIN):
    (floor,) = recognise(Sheet("plan", image), options)
    return floor


def symbols(floor, to_sheet, kind):
    return [
        to_sheet.geometry(shapely.union_all([found.gap, *found.sweeps]))
        for shape in wall_shapes(floor)
        for found in shape.openings
        if found.opening.kind is kind
    ]


@pytest.mark.parametrize(("degrees", "px_per_m"), [(0, 40), (3, 20), (31, 120), (90, 55)])
def test_rooms_doors_and_windows_at_any_angle_and_size(degrees, px_per_m):
    truth = offices(4, math.radians(degrees))
    image, to_sheet = draw(truth, px_per_m)

    floor = read(image)

    assert_same_rooms(rooms_on_sheet(floor), rooms_on_sheet(truth, to_sheet))
    known.assert_tiles_exactly(floor)
    # A door with the wrong hinge shares 0.67 of its symbol with the truth, and one on the wrong side 0.08.
    for kind in (OpeningKind.DOOR, OpeningKind.WINDOW):
        assert_same_rooms(symbols(floor, floor.to_sheet, kind), symbols(truth, to_sheet, kind), least=0.75)


def test_casements_and_second_doors_come_back_as_they_are_drawn():
    truth = offices(4)
    swings = {
        OpeningKind.WINDOW: Swing(Hinge.BOTH, Side.RIGHT, 45),
        OpeningKind.DOOR: Swing(Hinge.START, Side.LEFT, second_door=Hinge.START),
    }
    truth = replace(
        truth,
        walls=tuple(replace(wall, thickness_m=0.3) for wall in truth.walls),
        openings=tuple(replace(one, swing=swings[one.kind]) for one in truth.openings),
    )
    image, to_sheet = draw(truth)

    floor = read(image)

    for kind in swings:
        assert_same_rooms(symbols(floor, floor.to_sheet, kind), symbols(truth, to_sheet, kind), least=0.75)
    kinds = [feature["properties"]["kind"] for feature in floor_features(floor)]
    assert (kinds.count("door"), kinds.count("window")) == (8, 4)


def test_walls_keep_their_thickness_and_come_out_square():
    image, _ = draw(offices(4, math.radians(20)), 60)
    floor = read(image)
    thicknesses_m = np.array([wall.thickness_m for wall in floor.walls]) * floor.to_sheet.scale / 60
    assert np.minimum(abs(thicknesses_m - 0.12), abs(thicknesses_m - 0.3)).max() < 0.035
    headings = [axis.direction(0) ** 4 for axis in axes(floor).values()]
    assert headings == pytest.approx([headings[0]] * len(headings), abs=1e-4)
    assert np.degrees(np.angle(headings[0])) / 4 == pytest.approx(20, abs=0.2)


def test_nothing_is_cut_or_doubled_at_tile_seams():
    truth = offices(20)
    image, to_sheet = draw(truth)
    floor = read(image)
    assert_same_rooms(rooms_on_sheet(floor), rooms_on_sheet(truth, to_sheet))
    assert sorted(opening.kind for opening in floor.openings) == sorted(one.kind for one in truth.openings)
    assert len(floor.walls) == len(truth.walls)


def test_a_curved_wall_is_an_arc():
    truth = offices(3)
    end = next(wall for wall in truth.walls if axes(truth)[wall.id].start == complex(3.4 * 3, 2))
    truth = form_rooms(
        replace(truth, walls=tuple(replace(w, bulge=0.6) if w is end else w for w in truth.walls))
    )
    image, to_sheet = draw(truth)

    floor = read(image)

    assert [abs(wall.bulge) for wall in floor.walls if wall.bulge] == [pytest.approx(0.6, abs=0.12)]
    assert_same_rooms(rooms_on_sheet(floor), rooms_on_sheet(truth, to_sheet))


def test_a_free_standing_pier_is_a_column():
    truth = form_rooms(replace(offices(3), columns=(Column(outline=shapely.box(4.9, 4.4, 5.35, 4.85)),)))
    image, to_sheet = draw(truth)
    floor = read(image)
    (column,) = floor.columns
    assert overlap(floor.to_sheet.geometry(column.outline), to_sheet.geometry(truth.columns[0].outline)) > 0.7


def test_two_plans_on_a_sheet_are_two_floors_and_the_title_block_is_neither():
    sheet = Image.new("L", (1500, 800), 255)
    sheet.paste(draw(offices(3))[0], (40, 40))
    sheet.paste(draw(offices(4))[0], (720, 40))
    pen = ImageDraw.Draw(sheet)
    pen.rectangle((10, 10, 1490, 790), outline=0, width=3)
    for row in range(4):
        pen.rectangle((1000, 590 + 50 * row, 1490, 640 + 50 * row), outline=0, width=3)
        pen.text((1020, 600 + 50 * row), "Drawing number 12", fill=0, font_size=24)

    floors = recognise(Sheet("plans", sheet), PLAIN)

    assert [len(floor.rooms) for floor in floors] == [4, 5]
    assert all(floor.to_sheet.points((j.x_m, j.y_m))[1] < 500 for floor in floors for j in floor.junctions)


@pytest.mark.parametrize(("ink", "paper"), [("white", "black"), ("white", "#1c3f94")])
def test_light_lines_on_dark_paper(ink, paper):
    truth = offices(3)
    image, to_sheet = draw(truth)
    floor = read(ImageOps.colorize(image, ink, paper))
    assert_same_rooms(rooms_on_sheet(floor), rooms_on_sheet(truth, to_sheet))


def test_the_papers_method_alone_finds_the_rooms():
    truth = offices(3)
    image, to_sheet = draw(truth)
    floor = read(image, replace(PLAIN, method=Method.PAPER, rotations=4))
    assert_same_rooms(rooms_on_sheet(floor), rooms_on_sheet(truth, to_sheet), least=0.85)
    assert sum(opening.swing is not None for opening in floor.openings) == 3


def test_without_the_optimiser_no_two_walls_share_a_junction():
    floor = read(draw(offices(3))[0], replace(PLAIN, optimize=False))
    assert len(floor.junctions) > 1.8 * len(floor.walls)


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (800, 600)])
@pytest.mark.parametrize("shade", [0, 255])
def test_a_blank_page_says_so(size, shade):
    with pytest.raises(NoPlanFound, match="No floor plan"):
        read(Image.new("L", size, shade))


def test_progress_only_moves_forward():
    steps = []
    recognise(
        Sheet("plan", draw(offices(3))[0]),
        progress=lambda stage, done: steps.append((list(Stage).index(stage), done)),
    )
    assert steps == sorted(steps)
    assert {index for index, _ in steps} == set(range(1, len(Stage)))
