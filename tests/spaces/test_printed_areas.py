"""Printed areas as evidence of what a room is."""

from dataclasses import replace

import pytest
from shapely import affinity

from planlift.model.axis import axes
from planlift.model.elements import Hinge, Opening, OpeningKind, RoomKind, Side, Swing
from planlift.model.floor import ScaleSource
from tests.labels.plans import labelled, printed, room_at, row_of_four, walled


def scaled(floor):
    return replace(floor, scale_source=ScaleSource.USER)


def pierced(floor, place, width_m, kind=OpeningKind.PASSAGE):
    axis_of = axes(floor)
    wall = min(floor.walls, key=lambda wall: axis_of[wall.id].distance_m(place))
    middle_m = axis_of[wall.id].nearest(place)
    swing = Swing(Hinge.START, Side.LEFT) if kind is OpeningKind.DOOR else None
    span = {"start_m": middle_m - width_m / 2, "end_m": middle_m + width_m / 2}
    return replace(floor, openings=(*floor.openings, Opening(wall=wall.id, kind=kind, swing=swing, **span)))


def cut_up_hall(kind=OpeningKind.PASSAGE):
    """Four bays of 22 square metres, with an opening between each two."""
    floor = scaled(row_of_four())
    for x in (4, 8, 12):
        floor = pierced(floor, x + 3j, 3, kind)
    return floor


@pytest.mark.parametrize(("area", "rooms"), [("22 m²", 4), ("45 m²", 3), ("67 m²", 2), ("90 m²", 1)])
def test_a_room_takes_in_as_many_unlabelled_bays_as_its_area_needs(area, rooms):
    floor = labelled(cut_up_hall(), printed(2 + 3j, "Hall", area))
    assert len(floor.rooms) == rooms
    hall = room_at(floor, 2 + 3j)
    assert hall.area_m2 == pytest.approx(hall.printed_area_m2, rel=0.02)


def test_no_area_removes_a_door():
    floor = labelled(cut_up_hall(OpeningKind.DOOR), printed(2 + 3j, "Hall", "45 m²"))
    assert (len(floor.rooms), len(floor.openings)) == (4, 3)


def test_a_misprint_does_not_take_in_a_neighbour_that_fits_its_own_area():
    floor = labelled(cut_up_hall(), printed(2 + 3j, "Hall", "45 m²"), printed(6 + 3j, "Office", "22 m²"))
    assert len(floor.rooms) == 4


def test_areas_join_nothing_while_the_scale_is_an_estimate():
    floor = replace(cut_up_hall(), scale_source=ScaleSource.ESTIMATE)
    assert len(labelled(floor, printed(2 + 3j, "Hall", "45 m²")).rooms) == 4


def test_a_passage_in_the_wrong_place_gives_way_to_a_divider_in_the_right_one():
    floor = scaled(walled([0, 3, 6, 12, 12 + 5j, 3 + 5j, 5j, 0], [3, 3 + 5j], [6, 6 + 2j]))
    stamps = printed(1 + 2j, "Hall", "28 m²"), printed(10 + 2j, "Salon", "28 m²")
    floor = labelled(pierced(floor, 3 + 2.5j, 4.8), *stamps)
    assert not floor.openings
    assert [room.centre_line.area for room in floor.rooms] == pytest.approx([30, 30])


def room_with_annex():
    """23 square metres, and 9 more beyond a gap of a metre."""
    return scaled(walled([0, 6, 8.5, 8.5 + 4j, 4j, 0], [6, 6 + 2.9j]))


@pytest.mark.parametrize(("area", "rooms"), [("22 m²", 2), ("31 m²", 1), ("13 m²", 1)])
def test_an_annex_is_cut_off_only_if_the_rest_then_fits(area, rooms):
    assert len(labelled(room_with_annex(), printed(2 + 2j, "Office", area)).rooms) == rooms


def test_one_misprinted_area_does_not_move_a_divider():
    floor = labelled(
        room_with_annex(), printed(2 + 2j, "Office", "12 m²"), printed(7.5 + 2j, "Store", "8.8 m²")
    )
    assert room_at(floor, 2 + 2j).centre_line.area == pytest.approx(24)


def test_a_divider_that_meets_a_window_stays_square():
    floor = pierced(scaled(walled([0, 4, 10, 10 + 5j, 5j, 0], [4, 4 + 2j])), 4.5 + 5j, 4, OpeningKind.WINDOW)
    floor = labelled(floor, printed(1 + 2j, "Kitchen"), printed(9 + 2j, "Office"))
    assert room_at(floor, 1 + 2j).net.bounds == pytest.approx((0.1, 0.1, 4, 4.9), abs=0.001)
    assert [opening.width_m for opening in floor.openings] == [pytest.approx(4)]


def test_a_kitchen_with_one_wall_is_boxed_in_to_fit_its_area():
    floor = scaled(walled([0, 3, 10, 10 + 10j, 10j, 0], [3, 3 + 1j]))
    floor = labelled(floor, printed(1.5 + 1.5j, "Kitchen", "8.4 m²"), printed(5 + 2j, "Living", "87.5 m²"))
    assert room_at(floor, 1 + 1j).centre_line.bounds == pytest.approx((0, 0, 3, 3), abs=0.2)


@pytest.mark.parametrize(("side_m", "area_m2"), [(36, 1250), (1.4, 1.25)])
def test_the_rooms_size_tells_thousands_from_decimals(side_m, area_m2):
    floor = walled([0, side_m, side_m + side_m * 1j, side_m * 1j, 0])
    assert labelled(floor, printed(0.7 + 0.7j, "1,250 m²")).rooms[0].printed_area_m2 == area_m2


def with_box_in_corner():
    """A room of 6.9 square metres, and a box that would make it 10.6."""
    return scaled(walled([0, 1.8, 4, 4 + 3j, 3j, 1.9j, 0], [1.8, 1.8 + 1.9j, 1.9j]))


@pytest.mark.parametrize(("area", "rooms"), [("10.6 m²", 1), ("7.2 m²", 2), ("20 m²", 2)])
def test_the_rim_of_a_bath_is_no_wall_if_the_area_counts_the_bath(area, rooms):
    floor = with_box_in_corner()
    kinds = (replace(room, kind=RoomKind.VOID) if room.area_m2 < 3 else room for room in floor.rooms)
    assert len(labelled(replace(floor, rooms=tuple(kinds)), printed(3 + 2j, "Bath", area)).rooms) == rooms


@pytest.mark.parametrize(("name", "rooms"), [("Women", 1), ("Office", 2)])
def test_a_cubicle_is_part_of_its_toilet(name, rooms):
    floor = pierced(with_box_in_corner(), 1.8 + 1j, 0.7, OpeningKind.DOOR)
    assert len(labelled(floor, printed(3 + 2j, name, "10.6 m²")).rooms) == rooms


def test_a_small_rooms_area_needs_no_unit_though_it_shares_a_space():
    floor = scaled(walled([0, 6, 7, 11, 11 + 4j, 7 + 4j, 4j, 0], [6, 6 + 2.9j], [7, 7 + 4j]))
    stamps = printed(2 + 2j, "Hall", "22 m²"), printed(9 + 2j, "Office", "14.4 m²")
    floor = labelled(floor, *stamps, printed(6.5 + 2j, "Store", "3,2"))
    assert room_at(floor, 6.5 + 1j).printed_area_m2 == 3.2


@pytest.mark.parametrize(("width_m", "name", "rooms"), [(3, "Dining", 3), (1, "Dining", 4), (3, "Office", 4)])
def test_a_wide_passage_does_not_part_living_from_dining(width_m, name, rooms):
    floor = pierced(row_of_four(), 4 + 3j, width_m)
    assert len(labelled(floor, printed(2 + 3j, "Living"), printed(6 + 3j, name)).rooms) == rooms


@pytest.mark.parametrize(
    ("name", "names"), [("Kitchen", ["", "Kitchen"]), ("Terrace", [""]), ("Lorem", [""])]
)
def test_a_named_room_is_closed_where_its_wall_was_missed(name, names):
    floor = walled([0, 4, 4 + 4j, 4j, 0], [4, 8, 8 + 1j], [4 + 4j, 8 + 4j, 8 + 2.4j])
    floor = labelled(floor, printed(6 + 2j, name))
    assert sorted(room.name for room in floor.rooms) == names
    assert [room.area_m2 for room in floor.rooms] == pytest.approx([3.8**2] * len(names), rel=0.02)


def test_a_numbered_hall_is_closed_across_a_missed_glazed_front_and_keeps_its_nook():
    offices = [0, 4, 4 + 4j, 4 + 9j, 9j, 4j, 0], [4j, 4 + 4j]
    floor = walled(*offices, [4, 7, 7 - 1j, 9 - 1j, 9, 14, 14 + 2j], [4 + 9j, 14 + 9j, 14 + 7j])
    floor = labelled(floor, printed(2 + 2j, "101"), printed(2 + 6j, "102"), printed(9 + 4j, "103"))
    assert sorted(room.number for room in floor.rooms) == ["101", "102", "103"]
    assert room_at(floor, 8 - 0.5j).number == "103"


def test_a_bay_goes_to_the_room_that_needs_it_more():
    """With the second bay the hall would fit exactly, and leave the office half its size."""
    floor = scaled(
        walled([0, 4, 8, 9, 21, 21 + 6j, 9 + 6j, 8 + 6j, 4 + 6j, 6j, 0], *([x, x + 6j] for x in (4, 8, 9)))
    )
    for x in (4, 8, 9):
        floor = pierced(floor, x + 3j, 3)
    floor = labelled(floor, printed(2 + 3j, "Office", "46 m²"), printed(15 + 3j, "Hall", "95 m²"))
    assert room_at(floor, 6 + 3j).name == "Office"


def test_a_misprint_does_not_squeeze_its_neighbour_into_a_corner():
    floor = scaled(walled([0, 10, 10 + 5j, 10 + 10j, 2 + 10j, 10j, 8j, 0], [2 + 10j, 2 + 9j], [8j, 1 + 8j]))
    floor = labelled(floor, printed(1.2 + 8.8j, "Store", "48 m²"), printed(5 + 2j, "Store", "92 m²"))
    assert room_at(floor, 1.2 + 8.8j) is room_at(floor, 8 + 9j)
    assert len(floor.rooms) == 2


@pytest.mark.parametrize(("area", "printed_areas"), [("22 m²", [8.8, 22]), ("31 m²", [31])])
def test_an_area_with_no_name_is_a_room_only_if_the_space_has_it_to_spare(area, printed_areas):
    floor = labelled(room_with_annex(), printed(2 + 2j, "Office", area), printed(7.5 + 2j, "8.8 m²"))
    assert sorted(room.printed_area_m2 for room in floor.rooms) == printed_areas


@pytest.mark.parametrize(("confidence", "rooms"), [(0.8, 1), (0.95, 2)])
def test_a_doubtful_abbreviation_parts_nothing(confidence, rooms):
    short = [replace(line, confidence=confidence) for line in printed(7.5 + 2j, "TH")]
    assert len(labelled(room_with_annex(), printed(2 + 2j, "OH"), short).rooms) == rooms


@pytest.mark.parametrize("place", [7 + 1j, 1 + 7j])
def test_a_divider_keeps_living_on_the_side_of_dining(place):
    floor = scaled(walled([0, 4, 8, 8 + 4j, 8 + 8j, 8j, 0], [4, 4 + 0.6j], [8 + 4j, 7.4 + 4j]))
    stamps = printed(2 + 2j, "Repas", "30.4 m²"), printed(6 + 6j, "Cuisine", "30.4 m²")
    floor = labelled(floor, *stamps, printed(place, "Séjour"))
    assert room_at(floor, place).name == "Repas / Séjour"


def test_an_unlabelled_sliver_is_no_room_and_a_labelled_one_is():
    floor = scaled(row_of_four())
    slim = (replace(room, net=affinity.scale(room.net, 0.18, 1)) for room in floor.rooms)
    floor = labelled(replace(floor, rooms=tuple(slim)), printed(2 + 3j, "Store"))
    assert [room.name for room in floor.rooms if room.kind is RoomKind.ROOM] == ["Store"]
