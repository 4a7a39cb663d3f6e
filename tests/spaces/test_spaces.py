"""What becomes a room, on exact rectangles and an exact map of indoors."""

import numpy as np
import pytest

from planlift.detection.detector import Map
from planlift.detection.evidence import Evidence
from planlift.model.affine import Affine
from planlift.model.elements import Hinge, OpeningKind, RoomKind, Side, Swing
from planlift.model.rectangle import Rectangle
from planlift.options import Options
from planlift.spaces.subdivide import subdivide
from planlift.topology.fit import fit_together
from tests.known_floors import ring


def opening(start, end, kind):
    swing = Swing(Hinge.START, Side.LEFT) if kind is OpeningKind.DOOR else None
    return Rectangle(start, end, 0.2, 1, kind, swing)


def box(left, bottom, right, top):
    corners = [complex(left, bottom), complex(right, bottom), complex(right, top), complex(left, top)]
    return [Rectangle(*side) for side in ring(corners, 0.2)]


def house(left=1):
    """8 m by 6 m, with a front door."""
    return [*box(left, 1, left + 8, 7), opening(left + 1 + 1j, left + 2 + 1j, OpeningKind.DOOR)]


def floors_of(rectangles, **painted):
    """Each keyword names a map, and gives the bounds of where it is 1, in metres."""
    maps = np.zeros((len(Map), 100, 240), np.uint8)
    for layer, bounds in painted.items():
        left, bottom, right, top = (round(side * 10) for side in bounds)
        maps[Map[layer.upper()], bottom:top, left:right] = 255
    return subdivide(
        fit_together(rectangles), Evidence(maps, (), 1, Affine.stretch(10, 10), Affine()), Options()
    )


def kinds(floor):
    return [room.kind for room in sorted(floor.rooms, key=lambda room: -room.area_m2)]


def test_a_hole_in_the_outer_wall_does_not_lose_the_room():
    *sides, _, door = house()
    (floor,) = floors_of(
        [*sides, Rectangle(1 + 1j, 1 + 3j, 0.2), Rectangle(1 + 5j, 1 + 7j, 0.2), door], inside=(1, 1, 9, 7)
    )
    assert len(floor.dividers) == 1
    assert [room.area_m2 for room in floor.rooms] == [pytest.approx(7.8 * 5.8, rel=0.01)]


def test_the_lane_between_two_plans_is_no_room():
    (floor,) = floors_of(house(1) + house(10.5), inside=(1, 1, 18.5, 7))
    assert not floor.dividers
    assert [room.area_m2 for room in floor.rooms] == pytest.approx([7.8 * 5.8] * 2)


@pytest.mark.parametrize(("kind", "rooms"), [(OpeningKind.PASSAGE, 1), (OpeningKind.DOOR, 2)])
def test_a_small_space_is_a_room_only_behind_a_door(kind, rooms):
    nook = [
        Rectangle(7 + 7j, 7 + 5j, 0.2),
        Rectangle(7 + 5j, 7.8 + 5j, 0.2),
        opening(7.8 + 5j, 8.9 + 5j, kind),
    ]
    (floor,) = floors_of(house() + nook, inside=(1, 1, 9, 7))
    assert kinds(floor) == [RoomKind.ROOM] * rooms


def test_a_small_space_with_no_way_in_is_a_shaft():
    (floor,) = floors_of(house() + box(4, 3, 5.4, 4.4), inside=(1, 1, 9, 7))
    assert kinds(floor) == [RoomKind.ROOM, RoomKind.VOID]


def test_a_walled_yard_is_outdoors():
    (floor,) = floors_of([*house(), Rectangle(7 + 1j, 7 + 7j, 0.2)], inside=(1, 1, 7, 7))
    assert kinds(floor) == [RoomKind.ROOM, RoomKind.OUTDOOR]


def test_a_space_that_only_windows_look_into_is_a_light_well():
    well = [*box(4, 3, 6.5, 5.5), opening(4.5 + 3j, 5.5 + 3j, OpeningKind.WINDOW)]
    (floor,) = floors_of(house() + well, inside=(1, 1, 9, 7))
    assert kinds(floor) == [RoomKind.ROOM, RoomKind.OUTDOOR]


def test_lifts_and_atria_follow_their_maps():
    (floor,) = floors_of(
        house() + box(2, 4, 3.8, 5.8) + box(5, 3, 8, 6),
        inside=(1, 1, 9, 7),
        lift=(2, 4, 3.8, 5.8),
        void=(5, 3, 8, 6),
    )
    assert kinds(floor) == [RoomKind.ROOM, RoomKind.VOID, RoomKind.ROOM]
    assert [lift.outline.area for lift in floor.lifts] == [pytest.approx(1.6**2)]


def test_a_wing_is_kept_when_it_is_near_only_another_wing():
    wings = [
        [*box(left, 1, left + 3, 4), opening(left + 1 + 1j, left + 2 + 1j, OpeningKind.DOOR)]
        for left in (12, 20)
    ]
    (floor,) = floors_of(house() + wings[0] + wings[1], inside=(0, 0, 24, 10))
    assert kinds(floor) == [RoomKind.ROOM] * 3


@pytest.mark.parametrize("next_m", [10.1, 10.9])
def test_a_lane_between_two_plans_is_no_room_though_a_line_crosses_it(next_m):
    line = opening(9 + 1j, next_m + 1j, OpeningKind.PASSAGE)
    floors = floors_of([*house(1), *house(next_m), line], inside=(1, 1, next_m + 8, 7))
    assert [room.area_m2 for floor in floors for room in floor.rooms] == pytest.approx([7.8 * 5.8] * 2)


@pytest.mark.parametrize(("window_m", "kind"), [(5, RoomKind.OUTDOOR), (9, RoomKind.ROOM)])
def test_a_doorless_space_is_a_roof_unless_its_window_is_in_the_outer_wall(window_m, kind):
    more = [
        Rectangle(5 + 1j, 5 + 7j, 0.2),
        opening(1 + 3j, 1 + 4j, OpeningKind.DOOR),
        opening(window_m + 3j, window_m + 4j, OpeningKind.WINDOW),
    ]
    (floor,) = floors_of(house() + more, inside=(1, 1, 9, 7))
    assert max(floor.rooms, key=lambda room: room.net.centroid.x).kind is kind
