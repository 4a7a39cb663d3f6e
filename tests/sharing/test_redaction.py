"""What becomes of hidden rooms: in edits, and in a redacted building."""

from dataclasses import replace

import pytest
import shapely

from planlift.buildings.redaction import Disclosure, redact
from planlift.editing import apply
from planlift.editing import operations as op
from planlift.editing.carrying import carry_over
from planlift.export import json
from planlift.model.document import dump_floor, load_floor
from planlift.model.elements import RoomKind
from planlift.model.floor import Building
from planlift.model.rooms import form_rooms
from planlift.navigation.floor_graph import floor_graph
from planlift.navigation.routes import Navigator, NoRoute, RouteOptions
from planlift.navigation.stored import dump_graph, load_graph
from tests.buildings.towers import generated, offices, room, tower
from tests.editing.tracing import draw, label, room_at, wall_at


def hide(floor, *points):
    for point in points:
        floor = label(floor, *point, hidden=True)
    return floor


def public(floor):
    return redact(Building(floors=(floor,)), Disclosure())


def test_a_hidden_room_is_a_blank_void_with_no_doors():
    floor = offices()
    [shown] = public(hide(floor, (6, 4))).floors
    void = room_at(shown, 6, 4)
    assert (void.kind, void.name, void.number, void.hidden) == (RoomKind.VOID, "", "", False)
    assert void.id != room_at(floor, 6, 4).id
    assert len(shown.openings) == len(floor.openings) - 2


def test_hidden_neighbours_become_one_void_and_lose_their_stair():
    building = tower(offices(), 2)
    building = replace(building, floors=(building.floors[0], hide(building.floors[1], (6, 4), (9, 4))))
    shown = redact(building, Disclosure())
    upper = shown.floors[1]
    assert room_at(upper, 6, 4) == room_at(upper, 9, 4)
    assert (len(upper.walls), upper.stairs) == (len(building.floors[1].walls) - 1, ())
    assert [link.upper for link in shown.links] == [upper.lifts[0].id]


def test_routes_go_round_a_hidden_room_and_never_through_it():
    floor = offices()
    cafe, other, corridor = (room_at(floor, *at).id for at in ((2, 4), (6, 4), (8, 1)))
    [leg] = Navigator(public(hide(floor, (6, 4)))).route(cafe, room_at(floor, 9, 4).id).legs
    assert not shapely.LineString(leg.points).intersects(room_at(floor, 6, 4).centre_line)
    ways = Navigator(public(hide(floor, (8, 1))))
    assert ways.route(cafe, other).length_m < 6
    for attempt in (lambda: ways.route_out(cafe), lambda: ways.route(cafe, corridor)):
        with pytest.raises(NoRoute):
            attempt()


@pytest.mark.parametrize("seed", range(4))
def test_any_plan_stays_sound_and_keeps_its_other_rooms(seed):
    floor = generated(seed)
    floor = apply(floor, op.EditRooms(tuple(each.id for each in floor.rooms[::2]), hidden=True))
    [shown] = json.read(json.write(public(floor))).floors
    seen = {each.id: each.area_m2 for each in shown.rooms if each.kind is RoomKind.ROOM}
    wanted = {each.id: each.area_m2 for each in floor.rooms if each.kind is RoomKind.ROOM and not each.hidden}
    assert seen == pytest.approx(wanted, abs=0.1)
    assert len(form_rooms(shown).rooms) == len(shown.rooms)


def test_hiding_outlasts_splitting_merging_opening_and_recognising_again():
    floor = hide(offices(), (6, 4))
    split = draw(floor, (6.9, 2), (6.9, 6))
    assert [room_at(split, x, 4).hidden for x in (2, 5, 7.5)] == [False, True, True]
    assert room_at(
        apply(floor, op.MergeRooms((room(floor, "Café Ærø").id, room(floor, "=B").id))), 2, 4
    ).hidden
    opened = apply(floor, op.Delete((wall_at(floor, 6, 6).id,)))
    assert room_at(draw(opened, (4, 6), (8, 6)), 6, 4).hidden
    again = carry_over(floor, draw(offices(), (6.9, 2), (6.9, 6)))
    assert [room_at(again, x, 4).hidden for x in (2, 5, 7.5)] == [False, True, True]
    assert not room_at(label(floor, 6, 4, hidden=False), 6, 4).hidden


def test_a_floor_stored_with_no_word_on_hiding_opens():
    floor = offices()
    assert load_floor(dump_floor(floor).replace(b',"hidden":false', b"")) == floor


def test_stored_graphs_give_the_same_route():
    building = tower(offices(), 2)
    ends = [room(floor, "Café Ærø").id for floor in building.floors]
    graphs = [load_graph(dump_graph(floor_graph(floor))) for floor in building.floors]
    options = RouteOptions(step_free=True)
    assert Navigator(building, graphs).route(*ends, options) == Navigator(building).route(*ends, options)
