"""Outlines and rooms, against figures that can be worked out on paper."""

import cmath
import math
from dataclasses import replace

import pytest
import shapely

from planlift.errors import UnreadableFile
from planlift.model.axis import Axis
from planlift.model.document import dump_floor, load_floor
from planlift.model.elements import Opening, OpeningKind, Pin
from planlift.model.memo import shape_of
from planlift.model.outlines import Body, wall_outlines
from planlift.model.rooms import form_rooms
from planlift.model.shapes import _cut_openings
from planlift.model.tidy import tidy
from tests.known_floors import assert_tiles_exactly, floor_of, ring

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
SQUARE = floor_of(ring([0, 4, 4 + 4j, 4j], 0.2))


def with_walls(floor, **changes):
    return form_rooms(replace(floor, walls=tuple(replace(wall, **changes) for wall in floor.walls)))


def test_a_square_corner_is_mitred():
    assert [outline.area for outline in wall_outlines(SQUARE).values()] == pytest.approx([0.8] * 4)
    assert SQUARE.rooms[0].net.bounds == pytest.approx((0.1, 0.1, 3.9, 3.9))


@pytest.mark.parametrize("degrees", [3, 10, 175])
def test_a_mitre_never_reaches_far_from_its_junction(degrees):
    segments = [(0, 5, 0.4), (0, cmath.rect(5, math.radians(degrees)), 0.1)]
    outlines = list(wall_outlines(floor_of(segments)).values())
    bands = [
        shapely.LineString([(0, 0), (b.real, b.imag)]).buffer(t / 2, cap_style="flat") for _, b, t in segments
    ]
    built = shapely.union_all(outlines)
    assert built.geom_type == "Polygon"
    assert built.area == pytest.approx(sum(outline.area for outline in outlines), abs=1e-4)
    assert built.symmetric_difference(shapely.union_all(bands)).area < 0.05


def test_an_offset_moves_the_faces_and_not_the_axis():
    (room,) = with_walls(SQUARE, offset_m=-0.1).rooms
    assert (room.area_m2, room.centre_line.area) == pytest.approx((16, 16))


def test_four_arcs_make_a_round_room():
    floor = with_walls(SQUARE, bulge=math.tan(math.pi / 8))
    assert floor.rooms[0].area_m2 == pytest.approx(math.pi * (math.sqrt(8) - 0.1) ** 2, rel=2e-3)
    assert_tiles_exactly(floor)


@pytest.mark.parametrize("bulge", [-0.2, 0.1, 0.8])
def test_arcs_meet_at_an_angle_with_no_gap(bulge):
    assert_tiles_exactly(with_walls(SQUARE, bulge=bulge, thickness_m=0.5))


def test_walls_that_cross_or_only_touch_still_part_rooms():
    assert len(floor_of([*ring([0, 4, 4 + 4j, 4j], 0.2), (2 + 0.05j, 2 + 5j, 0.1)]).rooms) == 2


def test_a_tip_that_a_thicker_wall_cuts_off_leaves_no_hole_in_the_wall_round_it():
    floor = floor_of([(0, 1.23, 0.3), (1 - 1j, 1 + 1j, 0.4), (1.25 - 1j, 1.25 + 1j, 0.25)])
    outlines = list(wall_outlines(floor).values())
    built = shapely.union_all(outlines)
    assert not built.interiors
    assert sum(outline.area for outline in outlines) == pytest.approx(built.area)


def test_tidying_drops_spikes_and_needless_vertices():
    spiked = shapely.Polygon([(0, 0), (1, 0), (2, 0), (2, 1), (5, 1), (2, 1.000001), (2, 2), (0, 2)])
    assert shapely.normalize(tidy(spiked)) == shapely.normalize(shapely.box(0, 0, 2, 2))


def test_a_document_gives_the_same_floor_back():
    room = replace(SQUARE.rooms[0], name="Küche", fields={"a": "b"}, capacity=0, typed=("name",))
    floor = replace(
        with_walls(SQUARE, bulge=0.1), unplaced_rooms=(room,), pins=(Pin(x_m=0.1, y_m=1 / 3, kind="x"),)
    )
    assert load_floor(dump_floor(floor)) == floor
    with pytest.raises(UnreadableFile, match="Upgrade"):
        load_floor(dump_floor(floor).replace(b'"version":1', b'"version":2'))


def test_openings_are_cut_from_a_wall_whose_corner_has_a_spike_as_fine_as_the_grid():
    body_corners = [(8.663281, 9.055), (8.663281, 9.449196), (12.931982, 13.717897), (12.932018, 13.256103)]
    outline = shapely.Polygon([*body_corners, (8.596199, 8.920284), (8.596199, 8.920285), (8.596199, 9.055)])
    wall = replace(SQUARE.walls[0], thickness_m=0.32656279473942545)
    spans_m = [(0.6702971148829733, 2.0215258278829453), (2.5337277296225094, 3.8849564426224816), (4.4, 5.7)]
    windows = [Opening(wall=wall.id, kind=OpeningKind.WINDOW, start_m=a, end_m=b) for a, b in spans_m]
    body = Body(Axis(8.5 + 9.055j, 12.932 + 13.487j), (outline,), shape_of(outline))

    cut = _cut_openings(wall, body, tuple(windows))

    assert len(cut.solids) == 4
    assert sum(piece.area for piece in (*cut.solids, *(one.gap for one in cut.openings))) == pytest.approx(
        outline.area, abs=1e-4
    )
