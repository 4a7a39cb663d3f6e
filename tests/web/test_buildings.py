"""Whole buildings through the API."""

import math
from dataclasses import replace

import pytest
from django.core.files.base import ContentFile

from planlift.model.elements import Pin
from planlift.model.floor import Building, Floor, Georeference, ScaleSource
from planlift.web.buildings.base_map import origin_of
from planlift.web.buildings.pinned import pin
from planlift.web.jobs.results import add_contents
from planlift.web.jobs.work import Opened
from planlift.web.projects.models import start_project
from tests.buildings.towers import error_m, offices, redrawn, room, tower
from tests.web.support import add_building, add_upload


def send(api, method, path, status=200, **body):
    answer = getattr(api, method)(f"/api/{path}/", body, content_type="application/json")
    assert answer.status_code == status, answer.content
    return answer.json() if answer.content else None


def get(api, path, status=200, **query):
    answer = api.get(f"/api/{path}/", query)
    assert answer.status_code == status, answer.content
    return answer.json()


@pytest.fixture
def block(project):
    """Three like floors, with a pin in each café."""
    floor = replace(offices(), pins=(Pin(x_m=1, y_m=4, kind="Extinguisher"),))
    return add_building(project.buildings.get(), tower(floor, 3), aligned=True)


@pytest.fixture
def loose(project):
    """The same floor three times at estimated scales, two of them turned and shifted."""
    floors = (redrawn(offices(), *how) for how in [(1, 0, 0j), (1.3, math.pi / 2, 9j), (0.8, 0, 5 + 3j)])
    named = tuple(replace(floor, name=f"Level {number}") for number, floor in enumerate(floors))
    return add_building(project.buildings.get(), Building(floors=named))


def floors_of(building):
    return pin(building).unlinked.floors


def worst_m(building):
    return max(error_m(floor, floors_of(building)[0]) for floor in floors_of(building))


def set_scale(api, floor, factor):
    operation = {"op": "set_scale", "start": [0, 0], "end": [10, 0], "length_m": 10 * factor}
    return send(api, "post", f"floors/{floor.id}/edits", operation=operation)


def test_floors_align_and_then_share_a_scale(api, loose, django_capture_on_commit_callbacks):
    path = f"buildings/{loose.id}"
    assert {floor["alignment"] for floor in get(api, path)["floors"]} == {"waiting"}
    aligned = send(api, "post", f"{path}/align")
    assert [floor["alignment"] for floor in aligned["floors"]] == ["anchor", "automatic", "automatic"]
    assert worst_m(loose) < 0.05
    assert send(api, "post", f"{path}/align")["version"] == aligned["version"]

    net_m2 = get(api, f"{path}/areas")["total"]["net_m2"]
    middle = floors_of(loose)[1]
    with django_capture_on_commit_callbacks(execute=True):
        edit = set_scale(api, middle, 2)
    assert worst_m(loose) < 0.1
    assert {floor.scale_source for floor in floors_of(loose)} == {ScaleSource.USER}
    assert get(api, f"{path}/areas")["total"]["net_m2"] == pytest.approx(4 * net_m2)

    with django_capture_on_commit_callbacks(execute=True):
        send(api, "post", f"floors/{middle.id}/undo", undo=edit["id"])
    areas = get(api, f"{path}/areas")
    assert (areas["total"]["net_m2"], areas["scale_estimated"]) == (pytest.approx(net_m2), True)
    assert worst_m(loose) < 0.05


def test_distances_wait_for_alignment_and_say_when_they_are_estimates(api, loose):
    path, (ground, _, top) = f"buildings/{loose.id}", floors_of(loose)
    here = {"latitude": 56.17, "longitude": 10.2}
    send(api, "patch", path, georeference=here | {"bearing_deg": 0})
    asked = {
        f"{path}/route": {"start": room(ground, "Corridor").id, "end": room(top, "=B").id},
        f"{path}/exits": {},
    }
    for each, query in (asked | {f"floors/{top.id}/room-at": here}).items():
        assert "wait to be aligned" in get(api, each, 409, **query)["detail"]
    send(api, "post", f"{path}/align")
    assert [get(api, each, **query)["scale_estimated"] for each, query in asked.items()] == [True, True]


def test_a_building_stays_on_the_map_when_a_new_floor_brings_its_scale(api, project):
    first = replace(redrawn(offices(), 1.3, math.pi / 2, 9j), name="Ground")
    building = add_building(project.buildings.get(), Building(floors=(first,)))
    path, place = f"buildings/{building.id}", {"latitude": 56.17, "longitude": 10.2, "bearing_deg": 40}
    before = send(api, "patch", path, georeference=place)
    add_building(building, tower(offices(), 1))
    after = send(api, "post", f"{path}/align")
    assert [floor["scale_source"] for floor in after["floors"]] == ["user", "user"]
    assert after["middle"]["at"] == pytest.approx(before["middle"]["at"])
    a, b, _, d, e, _ = after["floors"][0]["to_building"]
    assert (a, b, d, e) == pytest.approx((1, 0, 0, 1), abs=1e-9)
    assert worst_m(building) < 0.05


@pytest.mark.parametrize("count", [0, 2])
def test_a_building_with_nothing_drawn_is_no_fault(api, project, count):
    blank = tuple(Floor(name=f"Level {number}") for number in range(count))
    path = f"/api/buildings/{add_building(project.buildings.get(), Building(floors=blank)).id}/"
    reads = ["", "rooms/", "areas/", "openings/", "links/", "exits/", "model/", "formats/", "room-data/xlsx/"]
    assert {each: api.get(path + each).status_code for each in reads} == dict.fromkeys(reads, 200)
    assert api.post(f"{path}align/").status_code == 200


def test_a_scale_that_was_measured_is_kept(api, loose, django_capture_on_commit_callbacks):
    send(api, "post", f"buildings/{loose.id}/align")
    for floor, factor in zip(floors_of(loose), (2, 1.02), strict=False):
        measured = floors_of(loose)[0]
        with django_capture_on_commit_callbacks(execute=True):
            set_scale(api, floor, factor)
    assert floors_of(loose)[0] == measured
    assert get(api, f"buildings/{loose.id}")["floors"][1]["alignment"] == "waiting"


def test_two_pairs_of_points_align_a_floor_and_later_floors_follow(api, loose):
    ground, first, _ = floors_of(loose)
    points, targets = ([[j.x_m, j.y_m] for j in floor.junctions[:2]] for floor in (first, ground))
    send(api, "post", f"floors/{first.id}/align", 400, onto=first.id, points=points, targets=targets)
    send(api, "post", f"floors/{first.id}/align", onto=ground.id, points=points, targets=targets)
    answer = send(api, "post", f"buildings/{loose.id}/align")
    assert [floor["alignment"] for floor in answer["floors"]] == ["anchor", "by_hand", "automatic"]
    edited = [get(api, f"floors/{floor['id']}")["edited"] for floor in answer["floors"]]
    assert edited == [False, True, False]
    assert error_m(floors_of(loose)[1], ground) < 1e-6
    assert worst_m(loose) < 0.05


def test_order_basements_heights_and_mezzanines(api, block):
    a, b, c = (str(floor.id) for floor in floors_of(block))
    floors = send(api, "patch", f"buildings/{block.id}", order=[c, a, b], ground=a)["floors"]
    assert [(f["id"], f["ordinal"], f["elevation_m"]) for f in floors] == [(c, -1, -3), (a, 0, 0), (b, 1, 3)]
    assert all(floor["height_assumed"] for floor in floors)
    send(api, "patch", f"floors/{a}/level", height_m="6,5")
    floors = send(api, "patch", f"floors/{b}/level", elevation_m=3.2)["floors"]
    assert (floors[1]["height_m"], floors[1]["height_assumed"], floors[2]["mezzanine"]) == (6.5, False, True)

    version = get(api, f"buildings/{block.id}")["version"]
    assert "no higher" in send(api, "patch", f"floors/{b}/level", 400, name="X", elevation_m=-1)["detail"]
    send(api, "patch", f"floors/{b}/level", 400, height_m="nan")
    send(api, "patch", f"buildings/{block.id}", 400, name="X", order=[a, b])
    assert get(api, f"buildings/{block.id}")["version"] == version


def test_an_uploaded_building_keeps_its_stack_links_and_place(api, project):
    read = tower(offices(), 3, ground=1, georeference=Georeference(latitude=56, longitude=10, bearing_deg=30))
    read = replace(read, links=read.links[1:])
    add_contents(add_upload(project, b"{}"), Opened(building=read))
    building = project.buildings.get()
    send(api, "post", f"buildings/{building.id}/align")
    stored = pin(building)
    assert (stored.ground, stored.georeference, stored.linked.links) == (1, read.georeference, read.links)
    assert [floor.revision for floor in stored.floors] == [1, 1, 1]


def test_floors_that_are_uploaded_beside_themselves_get_ids_of_their_own(api, project, block):
    before = floors_of(block)
    add_contents(add_upload(project, b"{}"), Opened(building=pin(block).linked))
    rooms = get(api, f"buildings/{block.id}/rooms")["rooms"]
    assert len({each["id"] for each in rooms}) == len(rooms) == 30
    assert floors_of(block)[:3] == before


def test_copying_and_moving_floors(api, owner, project, block):
    ground = floors_of(block)[0]
    copy = send(api, "post", f"floors/{ground.id}/copy", 201, name="Typical")["id"]
    assert [floor.name for floor in floors_of(block)] == ["Level 0", "Typical", "Level 1", "Level 2"]
    assert not {r.id for r in ground.rooms} & {r.id for r in floors_of(block)[1].rooms}

    send(api, "patch", f"floors/{copy}/level", 400, building=start_project("Other", owner).buildings.get().id)
    annex = send(api, "post", f"projects/{project.id}/buildings", 201, name="Annex")["id"]
    send(api, "patch", f"floors/{copy}/level", building=annex)
    listed = get(api, f"projects/{project.id}/buildings")
    assert [(each["name"], each["floor_count"]) for each in listed] == [("School", 3), ("Annex", 1)]
    send(api, "delete", f"buildings/{annex}", 409)


@pytest.mark.parametrize("leaves", ["deleted", "moved"])
def test_basements_stay_basements_when_the_ground_floor_leaves(api, project, block, leaves):
    path, (basement, ground, top) = f"buildings/{block.id}", (str(each.id) for each in floors_of(block))
    annex = project.buildings.create(name="Annex")

    def leave(floor, refused=None):
        if leaves == "moved":
            return send(api, "patch", f"floors/{floor}/level", refused or 200, building=annex.id)
        return send(api, "delete", f"floors/{floor}", refused or 204)

    def stack():
        return [(each["id"], each["ordinal"], each["elevation_m"]) for each in get(api, path)["floors"]]

    send(api, "patch", path, ground=ground)
    for floor, elevation_m in [(basement, -4), (ground, 0), (top, 3)]:
        send(api, "patch", f"floors/{floor}/level", elevation_m=elevation_m)
    leave(ground)
    assert stack() == [(basement, -1, -7), (top, 0, 0)]
    assert "only floor above the basements" in leave(top, 409)["detail"]
    assert stack() == [(basement, -1, -7), (top, 0, 0)]
    leave(basement)
    leave(top)
    assert stack() == []


@pytest.mark.parametrize(("count", "scaled"), [(1, 0), (2, 0), (2, 1)])
def test_a_placed_building_stays_put_when_it_is_rescaled(
    api, project, count, scaled, django_capture_on_commit_callbacks
):
    floors = (redrawn(offices(), 1, 0, 30 + 20j), redrawn(offices(), 1.3, math.pi / 2, 9j))[:count]
    building = add_building(project.buildings.get(), Building(floors=floors))
    path, place = f"buildings/{building.id}", {"latitude": 56.17, "longitude": 10.2, "bearing_deg": 40}
    at = send(api, "post", f"{path}/align")["middle"]["at"]
    send(api, "patch", path, georeference=place | {"at": at})

    def placed():
        answer = get(api, path)
        return answer["georeference"] | {name: answer["middle"][name] for name in ("latitude", "longitude")}

    with django_capture_on_commit_callbacks(execute=True):
        edit = set_scale(api, floors[scaled], 2)
    assert get(api, path)["middle"]["at"] != pytest.approx(at, abs=1)
    assert placed() == pytest.approx(place, abs=1e-7)  # About a centimetre.
    with django_capture_on_commit_callbacks(execute=True):
        send(api, "post", f"floors/{floors[scaled].id}/undo", undo=edit["id"])
    assert placed() == pytest.approx(place, abs=1e-7)


def test_a_floor_that_moves_in_beside_its_copy_gets_ids_of_its_own(api, project):
    annex = add_building(project.buildings.create(name="Annex"), tower(offices(), 1))
    [original], main = floors_of(annex), project.first_building
    add_contents(add_upload(project, b"{}"), Opened(building=pin(annex).linked))
    [copy] = floors_of(main)
    assert copy.rooms[0].id == original.rooms[0].id
    send(api, "patch", f"floors/{original.id}/level", building=main.id)
    move = main.floors.get(id=original.id).history().first()
    for path, body in [(None, {}), ("undo", {"undo": move.operation_id}), ("restore", {"revision": 1})]:
        if path:
            send(api, "post", f"floors/{original.id}/{path}", **body)
        rooms = get(api, f"buildings/{main.id}/rooms")["rooms"]
        assert len({each["id"] for each in rooms}) == len(rooms) == 10
    assert floors_of(main)[0] == copy


def test_a_base_map_may_lie_on_several_hosts():
    assert origin_of("https://{a-c}.tile.example.org/{z}/{x}/{y}.png") == "https://*.tile.example.org"
    assert origin_of("http://maps.example.org:8080/{z}/{x}/{y}.png") == "http://maps.example.org:8080"


def test_routes_follow_links_and_edits(api, block):
    path, (ground, first, top) = f"buildings/{block.id}", floors_of(block)
    ends = {"start": room(ground, "Café Ærø").id, "end": room(top, "=B").id}
    assert [leg["then"] for leg in get(api, f"{path}/route", **ends)["legs"]] == ["stair", "stair", ""]
    assert [leg["then"] for leg in get(api, f"{path}/route", **ends, step_free=True)["legs"]] == ["lift", ""]

    flight = {"first": top.stairs[0].id, "second": first.stairs[0].id}
    send(api, "post", f"{path}/unlink", 204, **flight)
    assert len(get(api, f"{path}/links")["links"]) == 3
    assert "lift" in [leg["then"] for leg in get(api, f"{path}/route", **ends)["legs"]]
    send(api, "post", f"{path}/link", 204, **flight)
    assert len(get(api, f"{path}/links")["links"]) == 4

    exits = get(api, f"{path}/exits")
    assert exits["exits"][str(ends["end"])]["distance_m"] > exits["exits"][str(ends["start"])]["distance_m"]
    assert exits["unreachable"] == [str(room(floor, "Lift").id) for floor in (ground, first, top)]
    assert "no fire-code certificate" in exits["notice"]
    doors = [str(opening.id) for opening in top.openings if opening.kind == "door"]
    send(api, "post", f"floors/{top.id}/edits", operation={"op": "lock_opening", "openings": doors})
    assert "locked" in get(api, f"{path}/route", 400, **ends, avoid_locked=True)["detail"]
    assert str(ends["end"]) in get(api, f"{path}/exits", avoid_locked=True)["unreachable"]


def test_areas_search_and_pins(api, project, block):
    areas = get(api, f"buildings/{block.id}/areas")
    for groups in (areas["floors"], areas["by_use"], areas["by_department"]):
        assert sum(group["net_m2"] for group in groups) == pytest.approx(areas["total"]["net_m2"])
    assert len(get(api, f"buildings/{block.id}/openings")["windows"]["rows"]) == 3
    found = get(api, f"projects/{project.id}/search", q="CAFE aero", limit=2)
    assert (found["count"], [each["floor_name"] for each in found["rooms"]]) == (3, ["Level 0", "Level 1"])
    assert get(api, f"buildings/{block.id}/rooms")["pins"][0]["room"] == found["rooms"][0]["id"]


def test_a_point_finds_its_room_in_metres_or_on_the_earth(api, block):
    path = f"floors/{floors_of(block)[0].id}"
    assert get(api, f"{path}/room-at", x=2, y=4)["room"]["number"] == "007"
    assert get(api, f"{path}/room-at", x=-3, y=4)["room"] is None
    near = get(api, f"{path}/near", x=2, y=4, within_m=8, kind="pin, stair, lift")["elements"]
    assert [(each["kind"], each["distance_m"]) for each in near] == [("pin", 1), ("stair", 7.5)]

    here = {"latitude": 56.17, "longitude": 10.2}
    assert "Place" in get(api, f"{path}/room-at", 400, **here)["detail"]
    send(api, "patch", f"buildings/{block.id}", georeference=here | {"bearing_deg": 40, "at": [6, 4]})
    assert get(api, f"{path}/room-at", **here)["room"]["number"] == "2.10"
    assert "swapped" in get(api, f"{path}/room-at", 400, latitude=10.2, longitude=56.17)["detail"]


def test_corners_show_their_residual_and_change_nothing(api, block):
    corners = [{"at": [x, 0], "east": 500_000 + east, "north": 6_000_000} for x, east in [(0, 0), (16, 17)]]
    fit = send(api, "post", f"buildings/{block.id}/corners", corners=corners, epsg=32632)
    assert fit["residual_m"] == pytest.approx(0.5, abs=0.01)
    assert fit["georeference"]["longitude"] == pytest.approx(9, abs=1e-4)
    answer = get(api, f"buildings/{block.id}")
    assert (answer["georeference"], answer["base_map"]) == (None, None)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_room_data_comes_back_unchanged(api, block, kind):
    path = f"/api/buildings/{block.id}/room-data/"
    answer = api.post(path, {"file": ContentFile(api.get(f"{path}{kind}/").content, "rooms")}).json()
    assert (answer["matched"], answer["changes"], answer["problems"]) == (15, [], [])


def test_room_data_changes_only_as_previewed(api, block):
    def bring(department, **more):
        text = f"\ufeffRooms\n\nNUMBER;Floor;Department\n007;Level 1;{department}\n1;;Shared\n"
        file = ContentFile(text.encode(), "rooms.csv")
        return api.post(f"/api/buildings/{block.id}/room-data/", {"file": file, **more})

    shown = bring("Law").json()
    assert [(each["before"], each["after"]) for each in shown["changes"]] == [("Sales", "Law")]
    assert "3 rooms have the number 1" in shown["problems"][0]["message"]
    assert bring("Tax", confirm=shown["key"]).status_code == 409
    assert [floor.revision for floor in pin(block).floors] == [1, 1, 1]
    assert bring("Law", confirm=shown["key"]).json()["applied"]
    assert [room(floor, "Café Ærø").department for floor in floors_of(block)] == ["Sales", "Law", "Sales"]
