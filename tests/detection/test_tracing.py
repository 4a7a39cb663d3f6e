"""Tracing and fitting, on dense maps that are painted by hand."""

import numpy as np
import pytest
import shapely
from PIL import Image

from planlift.detection.columns import separate_columns
from planlift.detection.detector import Map, Reading
from planlift.detection.evidence import Evidence
from planlift.detection.sharpen import sharpen
from planlift.detection.sizing import Resampler, estimate_scale, working_factor
from planlift.detection.swings import find_swing, with_other_side
from planlift.model.affine import Affine
from planlift.model.elements import Hinge, OpeningKind
from planlift.model.plane import polygons
from planlift.model.rectangle import Rectangle
from planlift.model.shapes import wall_shapes
from planlift.topology.fit import fit_together
from tests import known_floors as known

PX_PER_M = 40


def painted(*pieces):
    maps = np.zeros((len(Map), 4 * PX_PER_M, 12 * PX_PER_M), np.uint8)
    maps[Map.COS], maps[Map.SIN] = 255, 128
    for layer, *box in pieces:
        left, bottom, right, top = (round(side * PX_PER_M) for side in box)
        maps[layer, bottom:top, left:right] = 255
    to_maps = Affine.stretch(PX_PER_M, PX_PER_M)
    return Evidence(maps, (), 1, to_maps, to_maps)


@pytest.mark.parametrize("thin_m", [0.1, 0.225, 0.35])
@pytest.mark.parametrize("proposed", [True, False])
def test_a_thinner_wall_in_line_with_a_thick_one_is_neither_lost_nor_drawn_on(thin_m, proposed):
    evidence = painted(
        (Map.WALL, 1, 2, 2.5, 2 + thin_m),
        (Map.WALL, 2.5, 2, 5, 2.4),
        (Map.WINDOW, 5, 2, 8, 2.4),
        (Map.WALL, 8, 2, 11, 2.4),
    )
    thin = Rectangle(complex(1, 2 + thin_m / 2), complex(2.5, 2 + thin_m / 2), thin_m)

    parts = sharpen(evidence, [thin] * proposed)

    assert min(part.distance_m(thin.centre) for part in parts) == 0
    windows = [part.thickness_m for part in parts if part.opening is OpeningKind.WINDOW]
    assert windows == [pytest.approx(0.4, abs=0.02)]


def test_a_passage_that_is_seen_in_parts_is_one_opening_with_no_wall_in_it():
    box = [Rectangle(start, end, 0.2) for start, end, _ in known.ring([0j, 6 + 0j, 6 + 4j, 4j], 0)]
    spans = [(0.3, 1.6), (1.2, 2.4), (2.7, 3.7)]
    parts = [Rectangle(3 + 1j * low, 3 + 1j * high, 0.1, 0.5, OpeningKind.PASSAGE) for low, high in spans]

    floor = fit_together(box + parts)

    assert [opening.width_m for opening in floor.openings] == [pytest.approx(3.8, abs=0.03)]
    solid = shapely.union_all([piece for shape in wall_shapes(floor) for piece in shape.solids])
    assert not solid.intersects(shapely.box(0.2, 0.2, 5.8, 3.8))


def test_a_column_that_a_passage_runs_up_to_is_still_a_column():
    pier = Rectangle(2 + 2j, 2.4 + 2j, 0.4)
    passage = Rectangle(2.4 + 2j, 5 + 2j, 0.1, 0.5, OpeningKind.PASSAGE)
    rest, (column,) = separate_columns(painted((Map.WALL, 2, 1.8, 2.4, 2.2)), [pier, passage])
    assert rest == [passage]
    assert column.outline.equals(polygons([pier.corners()])[0])


@pytest.mark.parametrize(("hinge_m", "second"), [(0, None), (0.2, Hinge.START)])
def test_a_leaf_that_swings_both_ways_is_one_door_and_a_leaf_on_each_face_is_two(hinge_m, second):
    door = Rectangle(0j, 0.9 + 0j, 0.4, opening=OpeningKind.DOOR)

    def swept(points):
        out_m = abs(points.imag) - hinge_m
        return ((out_m > 0) & (np.hypot(points.real, out_m) < 0.82)).astype(np.float32)

    swing = with_other_side(door, find_swing(door, swept), swept)

    assert (swing.hinge, swing.opened_deg, swing.second_door) == (Hinge.START, 90, second)


@pytest.mark.parametrize(("doors", "px_per_m"), [(2, 256), (3, 1.25 * PX_PER_M)])
def test_door_swings_overrule_a_scale_map_that_takes_a_hall_for_a_room(doors, px_per_m):
    gaps = [(Map.DOOR, 3 * index + 1, 1, 3 * index + 1.8, 1.2) for index in range(doors)]
    swings = [(Map.SWING, left, 1.2, right, 1.95) for _, left, _, right, _ in gaps]
    maps = painted((Map.SCALE, 0, 0, 12, 4), *gaps, *swings).maps
    assert estimate_scale(maps) == pytest.approx(px_per_m, rel=0.01)


def test_specks_of_swing_beside_many_doors_tell_nothing_of_the_scale():
    gaps = [(Map.DOOR, index + 0.5, y, index + 1.3, y + 0.2) for index in range(10) for y in (1, 3)]
    specks = [(Map.SWING, left, 1.2, left + 0.2, 1.4) for left in (0.5, 3.5, 6.5)]
    assert estimate_scale(painted((Map.SCALE, 0, 0, 12, 4), *gaps, *specks).maps) == pytest.approx(
        256, rel=0.01
    )


@pytest.mark.parametrize(("closer_doors", "factor"), [(0, 2.88), (12, 1.0)])
def test_swings_seen_from_afar_hold_unless_closer_doors_show_none(closer_doors, factor):
    class Glances:
        """Takes everything for 36 px a metre at the sheet's own size. Only the first look shows swings."""

        sizes = iter([1, 2.88, 1, 1])
        doors, swing_px = 3, 8

        def read(self, image, *, instances):
            maps = np.zeros((len(Map), *image.shape[:2]), np.uint8)
            maps[Map.SCALE] = round(255 * np.log(9 * next(self.sizes)) / np.log(64))
            maps[[Map.WALL, Map.INSIDE], 300:310] = 255
            for left in range(0, 40 * self.doors, 40):
                maps[Map.DOOR, 100:104, left : left + 8] = 255
                maps[Map.SWING, 104 : 104 + self.swing_px, left : left + 8] = 255
            self.doors, self.swing_px = closer_doors, 0
            return Reading(maps, np.zeros((0, 4)), np.zeros(0), np.zeros(0), np.zeros((0, 28, 28)))

    sheet = Resampler(Image.linear_gradient("L").resize((640, 640)))
    assert working_factor(sheet, Glances()) == pytest.approx(factor, rel=0.05)
