"""What spares a large space its overlays agrees with those overlays."""

from dataclasses import replace

import numpy as np
import pytest
import shapely

from planlift.labels.stamps import Stamp
from planlift.model.plane import polygon_parts
from planlift.model.rooms import form_rooms
from planlift.sheets.text import TextLine
from planlift.spaces.cut_finder import CutFinder, Frame
from planlift.spaces.cuts import BLADE_M
from planlift.spaces.exposed import rooms_and_exposed
from planlift.spaces.split import split_open_spaces
from tests.known_floors import floor_of, grid


def box(west, south, east, north):
    corners = [complex(west, south), complex(east, south), complex(east, north), complex(west, north)]
    return [(start, end, 0.2) for start, end in zip(corners, corners[1:] + corners[:1], strict=True)]


def hall(*blocks, turn=0.0):
    """A hall of 30 by 12 metres round some blocks of rooms, and its index among the floor's rooms."""
    walls = [wall for each in ((0, 0, 30, 12), *blocks) for wall in box(*each)]
    floor = form_rooms(floor_of(walls, turn=turn))
    return floor, max(range(len(floor.rooms)), key=lambda index: floor.rooms[index].net.envelope.area)


def stamp(x_m, y_m, area_m2):
    return Stamp((TextLine("Office", x_m, y_m, 1, 0.2),), "Office", area_m2=area_m2)


@pytest.mark.parametrize("turn", [0.0, 0.4])
def test_the_boundary_foresees_what_each_cut_parts(turn):
    floor, index = hall((2, 2, 8, 9), (11, 3, 15, 7), (19, 1.5, 26, 8), turn=turn)
    space = floor.rooms[index].net
    finder = CutFinder(Frame(floor), space)
    places = np.exp(1j * turn) * np.array([0.5 + 11j, 29 + 9j])
    cuts = [*finder.from_corners(), *finder.across([places.tolist()]), *finder.round_corners()[::7]]
    parted = 0

    for cut, landings in zip(cuts, finder.boundary.landings(cuts), strict=True):
        assert cut.clear_m == pytest.approx((cut.line & space).length, abs=0.25 if cut.bend else 1e-6)
        parts = polygon_parts(space - cut.line.buffer(BLADE_M / 2), 0.05)
        pocket = finder.boundary.pocket(cut, landings)
        assert len(parts) == (2 if pocket else 1)
        if pocket:
            assert min(abs(part.area - pocket[1]) for part in parts) < cut.clear_m * BLADE_M
            parted += 1
    assert 10 < parted < len(cuts) - 10


def test_a_ring_is_parted_by_two_cuts_into_its_printed_areas():
    floor, index = hall((2, 2, 28, 10))
    half_m2 = floor.rooms[index].area_m2 / 2
    stamps = [stamp(15, 1, half_m2), stamp(15, 11, half_m2)]

    divided = split_open_spaces(floor, {index: stamps})

    assert len(divided.dividers) == 2
    assert min(room.area_m2 for room in divided.rooms) == pytest.approx(half_m2, rel=0.01)


def test_a_space_with_no_corner_to_cut_from_keeps_what_it_has_over_its_printed_area():
    floor, index = hall()
    assert split_open_spaces(floor, {index: [stamp(5, 5, 100)]}) is floor


def test_only_the_shapes_near_the_open_air_are_exposed():
    floor = form_rooms(floor_of(grid(np.random.default_rng(0), 4, 3)))
    whole = shapely.union_all([room.centre_line for room in floor.rooms])
    deep, edge, outside = whole.centroid, shapely.Point(whole.exterior.coords[0]), shapely.Point(-5, -5)

    assert list(rooms_and_exposed(floor, [deep, edge, outside])[1]) == [edge, outside]
    assert list(rooms_and_exposed(replace(floor, rooms=()), [deep])[1]) == [deep]
