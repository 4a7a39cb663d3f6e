from dataclasses import replace

import pytest

from planlift.model.affine import Affine
from planlift.model.elements import RoomKind
from planlift.spaces.labelled import label_floor
from tests.labels.plans import BLANK, TO_SHEET, labelled, printed, room_at, row_of_four, walled

PLACES = [2 + 3j, 6 + 3j, 10 + 3j, 14 + 3j]


def described(floor):
    return [(room.number, room.name, room.use) for room in (room_at(floor, place) for place in PLACES)]


def test_names_and_numbers_stay_as_written():
    stamps = [
        ("007", "Küche"),
        ("008a", "Primary", "Bedroom"),
        ("Office 009",),
        ("010", "Zimmer 2", "9' ceiling"),
    ]
    floor = labelled(row_of_four(), *(printed(place, *s) for place, s in zip(PLACES, stamps, strict=True)))
    assert described(floor) == [
        ("007", "Küche", "kitchen"),
        ("008a", "Primary Bedroom", "bedroom"),
        ("009", "Office", "office"),
        ("010", "Zimmer 2", ""),
    ]


@pytest.mark.parametrize(
    ("figures", "are_numbers"),
    [
        (["2.14", "2.14a", "2.15", "2.16"], True),
        (["3.80", "5.80", "2.45", "1.20"], False),
        (["090"] * 4, False),
        (["060", "070", "085", "090"], False),
    ],
)
def test_room_numbers_are_told_from_dimensions_and_door_widths(figures, are_numbers):
    floor = labelled(row_of_four(), *map(printed, PLACES, figures))
    assert [number for number, _, _ in described(floor)] == (figures if are_numbers else [""] * 4)


@pytest.mark.parametrize(
    ("figures", "are_numbers"),
    [
        ([str(number) for number in range(194, 206)], True),
        ([*map(str, range(995, 1006)), "1040"], True),
        (["345", "346", "280", "412", "413", "198", "520", "275", "360", "361", "610", "150"], False),
    ],
)
def test_numbers_that_count_up_need_not_share_a_first_figure(figures, are_numbers):
    xs = range(0, 37, 3)
    floor = walled([*xs, *(x + 6j for x in reversed(xs)), 0], *([x, x + 6j] for x in xs[1:-1]))
    floor = labelled(floor, *(printed(x + 1.5 + 3j, figure) for x, figure in zip(xs, figures, strict=False)))
    assert [room_at(floor, x + 1.5 + 3j).number for x in xs[:-1]] == (figures if are_numbers else [""] * 12)


@pytest.mark.parametrize("form", ["K10{}", "D10{}", "F0{}", "1A0{}", "-1.0{}", "EG.0{}", "B-10{}"])
@pytest.mark.parametrize("stamp", ["Office\n{}", "Office {}"])
def test_numbers_may_name_a_wing_or_a_basement(form, stamp):
    numbers = [form.format(count) for count in (1, 2, 3, 4)]
    stamps = (stamp.format(number).splitlines() for number in numbers)
    floor = labelled(row_of_four(), *(printed(place, *s) for place, s in zip(PLACES, stamps, strict=True)))
    assert described(floor) == [(number, "Office", "office") for number in numbers]


def test_door_tags_that_stand_apart_from_the_names_are_no_numbers():
    tags = [printed(place - 2j, f"D10{count}") for count, place in enumerate(PLACES)]
    floor = labelled(row_of_four(), *tags, *(printed(place, "Office") for place in PLACES))
    assert described(floor) == [("", "Office", "office")] * 4


def two_bays():
    """One space, 10 m by 5 m, with a stub of wall at x = 4 that leaves 2 m clear."""
    return walled([0, 4, 10, 10 + 5j, 5j, 0], [4, 4 + 3j])


def test_two_labels_are_parted_at_the_narrowest_place():
    floor = labelled(two_bays(), printed(1 + 2j, "Kitchen"), printed(9 + 2j, "Living"))
    assert len(floor.dividers) == 1
    assert {room.name: round(room.centre_line.area, 3) for room in floor.rooms} == {
        "Kitchen": 20,
        "Living": 30,
    }


@pytest.mark.parametrize("tag", ["DW", "D12", "FP", "UP", "Closet", "K", "Lorem", "2H+K"])
def test_what_is_no_room_splits_nothing(tag):
    floor = labelled(two_bays(), printed(1 + 2j, tag), printed(9 + 2j, "Living"))
    assert [room.name for room in floor.rooms] == ["Living"]


def test_printed_areas_place_a_divider_where_no_wall_shows_the_way():
    hall = walled([0, 10, 10 + 5j, 5j, 0])
    floor = labelled(hall, printed(1 + 2j, "Hall", "10 m²"), printed(9 + 2j, "Salon", "37 m²"))
    assert {room.name: room.area_m2 for room in floor.rooms} == pytest.approx(
        {"Hall": 10, "Salon": 37}, abs=0.9
    )


def test_two_names_with_one_area_are_one_room():
    floor = labelled(
        two_bays(), printed(1 + 4j, "Séjour"), printed(9 + 2j, "Repas"), printed(6 + 2j, "46,5 m²")
    )
    assert [(set(room.name.split(" / ")), room.printed_area_m2) for room in floor.rooms] == [
        ({"Séjour", "Repas"}, 46.5)
    ]


def test_a_divider_turns_the_corner_of_an_open_kitchen():
    corner = walled([0, 3, 9, 9 + 8j, 8j, 3j, 0], [3, 3 + 1j], [3j, 1 + 3j])
    floor = labelled(corner, printed(2.2 + 2.2j, "Kitchen", "8.3 m²"), printed(6 + 6j, "Living", "60 m²"))
    assert room_at(floor, 1 + 1j).centre_line.bounds == pytest.approx((0, 0, 3, 3))
    assert room_at(floor, 1 + 1j).centre_line.area == pytest.approx(9)


def test_a_hall_round_two_blocks_of_different_shapes_is_labelled():
    blocks = [2 + 2j, 5 + 2j, 5 + 6j, 2 + 6j, 2 + 2j], [7 + 2j, 10 + 2j, 8 + 6j, 7 + 2j]
    hall = walled([0, 12, 12 + 8j, 8j, 0], *blocks)
    assert (
        "Lobby" in room_at(labelled(hall, printed(6 + 1j, "Lobby"), printed(6 + 7j, "Corridor")), 6 + 1j).name
    )


def test_a_ring_of_corridor_is_cut_twice():
    ring = walled([0, 12, 12 + 8j, 8j, 0], [2 + 2j, 10 + 2j, 10 + 6j, 2 + 6j, 2 + 2j])
    floor = labelled(ring, printed(6 + 1j, "Lobby"), printed(6 + 7j, "Corridor"))
    assert len(floor.dividers) == 2
    assert [room_at(floor, place).name for place in (6 + 1j, 6 + 7j)] == ["Lobby", "Corridor"]


@pytest.mark.parametrize(
    ("name", "recognised", "kind"),
    [
        ("Open to below", RoomKind.ROOM, RoomKind.VOID),
        ("Balcony", RoomKind.ROOM, RoomKind.OUTDOOR),
        ("Enclosed porch", RoomKind.OUTDOOR, RoomKind.ROOM),
        ("WC", RoomKind.VOID, RoomKind.ROOM),
        ("Lorem", RoomKind.VOID, RoomKind.VOID),
    ],
)
def test_a_label_settles_the_kind_of_space(name, recognised, kind):
    floor = row_of_four()
    floor = replace(floor, rooms=tuple(replace(room, kind=recognised) for room in floor.rooms))
    assert room_at(labelled(floor, printed(2 + 3j, name)), 2 + 3j).kind is kind


def test_the_floor_is_named_by_the_largest_title():
    notes = printed(2 - 1j, "To Annex, Floor 3") + printed(9 - 3j, "Total floor area 88 m²", height_px=30)
    title = printed(9 - 2j, "Plan du Rez de Chaussée", height_px=24)
    assert labelled(row_of_four(), notes, title).name == "Rez de Chaussée"
    assert labelled(row_of_four()).name == "unnamed"


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("GROUND FLOOR PLAN 1:100", "GROUND FLOOR"),
        ("Grundriss Erdgeschoss M 1:100", "Erdgeschoss"),
        ('FIRST FLOOR PLAN - SCALE 1/8" = 1\'-0"', "FIRST FLOOR"),
        ("Level 1 (1:50 @ A3)", "Level 1"),
        ("Plan du 1er étage - Éch. 1/100", "1er étage"),
        ("Plan of the Ground Floor", "Ground Floor"),
        ("Level 1/12", "Level 1/12"),
        ("FLOOR PLAN 1:100", "unnamed"),
    ],
)
def test_a_titles_scale_is_no_part_of_the_floors_name(title, name):
    assert labelled(row_of_four(), printed(9 - 2j, title, height_px=24)).name == name


def test_each_floor_on_a_sheet_takes_its_own_title():
    left = walled([0, 6, 6 + 6j, 6j, 0])
    right = replace(walled([0, 6, 6 + 6j, 6j, 0]), to_sheet=Affine.shift(9, 0).then(TO_SHEET))
    text = printed(1 - 1j, "FLOOR 1") + printed(10 - 1j, "Obergeschoss")
    names = [label_floor(floor, BLANK, text, (left, right)).name for floor in (left, right)]
    assert names == ["FLOOR 1", "Obergeschoss"]


def test_a_slash_at_the_end_of_a_line_joins_two_names():
    floor = labelled(row_of_four(), printed(2 + 3j, "Bad/", "WC"), printed(6 + 3j, "Küche/"))
    assert [room_at(floor, place).name for place in PLACES[:2]] == ["Bad/WC", "Küche"]


@pytest.mark.parametrize("read", ["023.", "l023", "023|"])
def test_a_mark_beside_a_number_is_dropped(read):
    floor = labelled(row_of_four(), *map(printed, PLACES, ["021", "022", read, "024"]))
    assert room_at(floor, PLACES[2]).number == "023"


def test_a_cupboard_is_no_room_for_having_a_name():
    floor = walled([0, 0.7, 0.7 + 1j, 1j, 0])
    floor = replace(floor, rooms=(replace(floor.rooms[0], kind=RoomKind.VOID),))
    assert labelled(floor, printed(0.4 + 0.5j, "PL")).rooms[0].kind is RoomKind.VOID
