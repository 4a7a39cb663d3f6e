"""Each operation does what it says, and a refusal names its reason."""

import math
from dataclasses import replace
from functools import partial
from uuid import uuid4

import pytest

from planlift.editing import InvalidEdit, apply, diff, load_operation
from planlift.editing import operations as op
from planlift.model.axis import axes
from planlift.model.elements import Hinge, OpeningKind, RoomKind, Side, Swing
from planlift.model.floor import Floor, ScaleSource
from tests.editing.tracing import (
    draw,
    edited,
    house,
    junction_at,
    label,
    place_of,
    room_at,
    wall_at,
    with_opening,
)

HOUSE = house()
PARTITION, SOUTH, EAST = (wall_at(HOUSE, *place).id for place in ((3, 2), (6, 0), (10, 2)))
INNER_DOOR, FRONT_DOOR = (opening.id for opening in HOUSE.openings)
KITCHEN, HALL = room_at(HOUSE, 1, 1).id, room_at(HOUSE, 5, 1).id


def opening(floor, wanted):
    return next(one for one in floor.openings if one.id == wanted)


def test_a_floor_is_traced_from_nothing():
    assert {room.name: room.area_m2 for room in HOUSE.rooms} == pytest.approx(
        {"Kitchen": 2.8 * 3.8, "Hall": 6.8 * 3.8}
    )
    assert (len(HOUSE.walls), len(HOUSE.junctions)) == (7, 6)


def test_an_operation_always_gives_the_same_floor():
    operation = op.DrawWall(uuid4(), (-1, 3), (11, 3))
    assert apply(HOUSE, operation) == apply(HOUSE, operation)
    assert len(apply(HOUSE, operation).rooms) == 4


def test_a_wall_drawn_along_others_adds_only_what_is_new():
    floor = draw(HOUSE, (1, 4.03), (12, 4), thickness_m=0.5)
    assert sum(axis.length_m for axis in axes(floor).values()) == pytest.approx(34)
    assert [wall.thickness_m for wall in floor.walls].count(0.5) == 1


def test_a_wall_replaces_the_divider_under_it():
    floor = draw(apply(HOUSE, op.DrawDivider(uuid4(), (8, 0), (8, 4))), (8, 0), (8, 4))
    assert (len(floor.dividers), len(floor.rooms)) == (0, 3)


def test_the_larger_part_of_a_split_keeps_the_room():
    floor = draw(HOUSE, (4.5, 0), (4.5, 4))
    assert (room_at(floor, 8, 1).id, room_at(floor, 4, 1).name) == (HALL, "")


def test_rooms_and_doors_keep_their_places_when_a_partition_passes_them():
    floor = apply(HOUSE, op.MoveWall(PARTITION, (6, 0)))
    assert (room_at(floor, 5, 1).id, room_at(floor, 9.5, 1).id) == (KITCHEN, HALL)
    assert place_of(floor, opening(floor, FRONT_DOOR)) == pytest.approx(6)
    assert place_of(floor, opening(floor, INNER_DOOR)) == pytest.approx(9 + 2j)


def test_a_partition_cuts_a_window_and_pushes_a_door_aside():
    floor = draw(with_opening(HOUSE, 6, 4, kind=OpeningKind.WINDOW, width_m=3), (5.9, 0), (5.9, 4))
    assert sorted(one.width_m for one in floor.openings) == pytest.approx([0.9, 0.9, 1.3, 1.5])
    assert place_of(floor, opening(floor, FRONT_DOOR)) == pytest.approx(6.45)


def test_a_merge_keeps_what_only_one_side_had():
    floor = label(HOUSE, 1, 1, number="7", capacity=0, fields={"Floor": "tile"})
    (room,) = apply(floor, op.Delete((PARTITION,))).rooms
    assert (room.id, room.name, room.number, room.capacity, room.fields) == (
        HALL,
        "Hall",
        "7",
        0,
        {"Floor": "tile"},
    )
    (room,) = apply(floor, op.MergeRooms((KITCHEN, HALL))).rooms
    assert (room.id, room.name) == (KITCHEN, "Kitchen")


def test_a_room_returns_when_its_outer_wall_is_drawn_again():
    floor = apply(HOUSE, op.Delete((EAST,)))
    assert [room.id for room in floor.rooms] == [KITCHEN]
    floor = draw(floor, (10, 0), (10, 4))
    assert (room_at(floor, 5, 1).id, room_at(floor, 5, 1).name, floor.unplaced_rooms) == (HALL, "Hall", ())


@pytest.mark.parametrize("through", [None, (6.5, -1)])
def test_split_then_join_gives_the_wall_back(through):
    floor, second = apply(HOUSE, op.BendWall(SOUTH, through)), uuid4()
    joined = edited(floor, op.SplitWall(SOUTH, (5, 0), second=second), op.JoinWalls((SOUTH, second)))
    assert axes(joined)[second].length_m == pytest.approx(axes(floor)[SOUTH].length_m)
    assert place_of(joined, opening(joined, FRONT_DOOR)) == pytest.approx(
        place_of(floor, opening(floor, FRONT_DOOR))
    )


def test_a_wall_crosses_an_arc_on_the_arc():
    floor = draw(apply(HOUSE, op.BendWall(EAST, (12, 2))), (3, 3), (13, 3))
    assert junction_at(floor, 11.7, 3).place == pytest.approx(10 + math.sqrt(3) + 3j)


def test_a_typed_length_keeps_corners_square():
    floor = apply(HOUSE, op.SetLength(SOUTH, 8))
    assert room_at(floor, 5, 1).centre_line.bounds == pytest.approx((3, 0, 11, 4))
    assert room_at(floor, 5, 1).area_m2 == pytest.approx(7.8 * 3.8)


def test_a_typed_thickness_and_a_kept_face_survive():
    floor = apply(HOUSE, op.SetThickness((PARTITION,), 0.4, keep="left"))
    assert room_at(floor, 1, 1).area_m2 == pytest.approx(2.8 * 3.8)
    floor = edited(floor, op.AddPin(uuid4(), (1, 1), "alarm"), op.SetScale((0, 0), (10, 0), 20))
    assert (wall_at(floor, 6, 4).thickness_m, wall_at(floor, 20, 4).thickness_m) == pytest.approx((0.4, 0.4))
    assert (floor.pins[0].x_m, floor.scale_source, room_at(floor, 1, 1).id) == (2, ScaleSource.USER, KITCHEN)


def test_openings_slide_resize_flip_retype_and_lock():
    floor = edited(HOUSE, op.SlideOpening(FRONT_DOOR, (40, 0)), op.ResizeOpening(FRONT_DOOR, 2))
    assert place_of(floor, opening(floor, FRONT_DOOR)) == pytest.approx(8.9)
    floor = edited(floor, op.FlipOpening((FRONT_DOOR,), "both"), op.LockOpening((FRONT_DOOR,)))
    assert (opening(floor, FRONT_DOOR).swing, opening(floor, FRONT_DOOR).locked) == (
        Swing(Hinge.END, Side.RIGHT),
        True,
    )
    window = opening(apply(floor, op.RetypeOpening((FRONT_DOOR,), OpeningKind.WINDOW)), FRONT_DOOR)
    assert (window.swing, window.locked) == (None, False)


def test_casements_and_second_doors_are_kept_flipped_and_retyped():
    def swing_after(*operations):
        return opening(edited(HOUSE, *operations), FRONT_DOOR).swing

    door, window = (
        partial(op.RetypeOpening, (FRONT_DOOR,), OpeningKind(kind)) for kind in ("door", "window")
    )
    assert swing_after(window(1), op.FlipOpening((FRONT_DOOR,), "both")) == Swing(Hinge.END, Side.RIGHT)
    assert swing_after(window(2), window()) == Swing(Hinge.BOTH, Side.LEFT)
    assert swing_after(window(2), window(0)) is None
    assert swing_after(door(second_door=True), door(2)) == Swing(Hinge.BOTH, Side.LEFT, 90, Hinge.START)
    assert swing_after(door(second_door=True), door(second_door=False)) == Swing(Hinge.START, Side.LEFT)
    assert swing_after(door(second_door=True), window(1)) == Swing(Hinge.START, Side.LEFT)


def test_a_large_void_leaves_the_room_its_name_and_can_be_deleted():
    void = uuid4()
    floor = apply(HOUSE, op.AddVoid(void, ((3.5, 0.5), (9.5, 0.5), (9.5, 3.5), (3.5, 3.5))))
    assert (room_at(floor, 6, 2).id, room_at(floor, 6, 2).kind, room_at(floor, 6, 0.3).id) == (
        void,
        RoomKind.VOID,
        HALL,
    )
    assert apply(floor, op.Delete((void,))) == HOUSE


def test_a_selection_moves_as_one():
    column = uuid4()
    floor = apply(HOUSE, op.AddFootprint(column, "column", ((5, 1), (6, 1), (6, 2), (5, 2))))
    floor = apply(floor, op.Move((KITCHEN, HALL, column, FRONT_DOOR), (50, 0)))
    assert (room_at(floor, 55, 3).id, room_at(floor, 55, 3).area_m2) == (HALL, pytest.approx(6.8 * 3.8 - 1))
    assert place_of(floor, opening(floor, FRONT_DOOR)) == pytest.approx(56)


def test_rooms_are_edited_in_bulk_from_json():
    data = {
        "op": "edit_rooms",
        "rooms": [str(KITCHEN), str(HALL)],
        "department": " Sales ",
        "fields": {"a": None},
    }
    operation = load_operation(data)
    floor = apply(label(HOUSE, 1, 1, fields={"a": "1", "b": "2"}), operation)
    assert [room.department for room in floor.rooms] == ["Sales", "Sales"]
    assert (room_at(floor, 1, 1).name, room_at(floor, 1, 1).fields) == ("Kitchen", {"b": "2"})
    assert operation.describe(floor) == "Changed the department and a of 2 rooms"


def test_an_edit_that_changes_nothing_has_no_difference():
    assert not diff(HOUSE, apply(HOUSE, op.MoveWall(PARTITION, (0, 0))))


@pytest.mark.parametrize(
    ("operation", "reason"),
    [
        (op.DrawWall(uuid4(), (1, 1), (1, 1)), "at least 0.05 m long"),
        (op.DrawWall(uuid4(), (1, 1), (math.nan, 1)), "must be a number"),
        (op.DrawWall(uuid4(), (1, 1), (1e300, 1)), "must be a number"),
        (op.DrawWall(SOUTH, (1, 1), (2, 1)), "already in use"),
        (op.SetThickness((SOUTH,), 0), "thick"),
        (op.MoveWall(uuid4(), (1, 0)), "has no wall"),
        (op.MoveWall(PARTITION, (9999, 0)), "from the floor's origin"),
        (op.ResizeOpening(INNER_DOOR, 3.9), "3.80 m free"),
        (op.ResizeOpening(INNER_DOOR, -1), "at least 0.2 m wide"),
        (op.SetLength(PARTITION, 0.5), "too little wall for a door"),
        (op.BendWall(EAST, (10, 9)), "three quarters"),
        (op.EditRooms((HALL,), name="a\0b"), "control character"),
        (op.EditRooms((HALL,), fields={"\ud800": "b"}), "control character"),
        (op.EditRooms((HALL,), name="a" * 1001), "longer than"),
        (op.EditRooms((HALL,), capacity=10**30), "at most"),
        (op.AddFootprint(uuid4(), "stair", ((0, 0), (1, 1), (1, 0), (0, 1))), "cross itself"),
        (op.SetScale((0, 0), (1, 0), 1000), "Check the unit"),
        (op.Delete((HALL,)), "what its walls enclose"),
        (op.Batch((op.Delete((SOUTH,)), op.Delete((SOUTH,)))), "has no element"),
    ],
)
def test_a_refusal_gives_its_reason(operation, reason):
    with pytest.raises(InvalidEdit, match=reason):
        apply(HOUSE, operation)


@pytest.mark.parametrize(
    "data", ["", "[]", b"\xff", '{"op": "explode"}', {"op": "mark_checked", "colour": 1}]
)
def test_what_is_not_an_operation_is_refused(data):
    with pytest.raises(InvalidEdit, match="not an operation"):
        load_operation(data)


def test_a_printed_area_outlasts_a_wall_being_redrawn():
    floor = draw(Floor(), (0, 0), (4, 0), (4, 4), (0, 4), (0, 0))
    floor = replace(floor, rooms=(replace(floor.rooms[0], printed_area_m2=14.5),))
    redrawn = draw(apply(floor, op.Delete((wall_at(floor, 2, 0).id,))), (0, 0), (4, 0))
    assert [room.printed_area_m2 for room in redrawn.rooms] == [14.5]


def test_a_name_sets_the_use_unless_one_was_typed():
    floor = label(house(), 1, 1, name="Büro 2")
    assert room_at(floor, 1, 1).use == "office"
    assert room_at(label(label(floor, 1, 1, use="archive"), 1, 1, name="Kitchen"), 1, 1).use == "archive"


def test_an_opening_that_is_drawn_over_another_replaces_it_and_stops_at_the_corner():
    floor = apply(house(), op.DrawOpening(window := uuid4(), (5, 0), (12, 0), OpeningKind.WINDOW))
    [drawn] = [opening for opening in floor.openings if opening.wall == wall_at(floor, 6, 0).id]
    assert (drawn.id, drawn.width_m) == (window, pytest.approx(4.9))
