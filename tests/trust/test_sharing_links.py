"""Publishing, and the life of a link."""

from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from tests.sharing.fixtures import *  # noqa: F403

# isort: split
from planlift.model.floor import Building, Floor
from planlift.web.accounts.models import User
from planlift.web.projects.members import set_role
from planlift.web.sharing import parts, publishing, visits
from planlift.web.sharing.models import Link, Part, Publication
from tests.buildings.towers import offices, room, tower
from tests.sharing.links import link_headers, make_link
from tests.web.support import add_building

JSON = "application/json"
PASSWORD = "open day 2027"


@pytest.fixture
def building(project):
    return add_building(project.buildings.get(), tower(offices(), 2), aligned=True)


def visit(link, path="map", key="", **query):
    return Client().get(f"/api/shared/{path}/", query, headers=link_headers(link, key))


def guess(link, password, address="127.0.0.1"):
    client = Client(REMOTE_ADDR=address)
    return client.post("/api/shared/unlock/", {"password": password}, JSON, headers=link_headers(link))


def publish(api, building, **shown):
    return api.post(f"/api/buildings/{building.id}/publication/", shown, JSON)


def edit_room(api, building, called, **values):
    floor = building.floors.first()
    operation = {"op": "edit_rooms", "rooms": [room(floor.at(floor.revision).content, called).id], **values}
    assert api.post(f"/api/floors/{floor.id}/edits/", {"operation": operation}, JSON).status_code < 300


def test_a_draft_stays_private_until_it_is_published(api, building, monkeypatch):
    link, state = make_link(building), f"/api/buildings/{building.id}/sharing/"
    assert not api.get(state).json()["outdated"]
    edit_room(api, building, "Café Ærø", name="Library")
    assert api.get(state).json()["outdated"]
    assert visit(link, "search", q="library").json()["count"] == 0
    made, plan = [], parts.OF_FLOOR["plan"]
    monkeypatch.setitem(parts.OF_FLOOR, "plan", lambda storey: made.append(storey) or plan(storey))
    assert not publish(api, building).json()["outdated"]
    assert visit(link, "search", q="library").json()["count"] == 1
    assert (len(made), Publication.objects.count()) == (1, 1)


def test_a_slow_publication_does_not_undo_a_withdrawal(api, building, monkeypatch):
    publish(api, building)
    monkeypatch.setattr(publishing, "prepared", lambda _: publishing.withdraw(building) or [])
    assert publish(api, building).status_code == 409
    assert not Publication.objects.exists()


def test_the_owner_hears_of_rooms_that_hiding_cuts_off(api, building):
    edit_room(api, building, "=B", hidden=True)
    assert publish(api, building).json()["publication"]["cut_off"] == 0
    edit_room(api, building, "Corridor", hidden=True)
    state = publish(api, building).json()
    assert (state["draft"]["hidden_rooms"], state["publication"]["cut_off"]) == (2, 1)


def test_dead_links_all_get_one_answer(api, building):
    live = make_link(building)
    assert visit(live, "export/csv").status_code == 200
    assert api.delete(f"/api/share-links/{live.id}/").status_code == 204
    dead = [live, make_link(building, "expired"), Link(token="unknown"), Link(token="é ' \\")]
    answers = [visit(link, "export/csv") for link in dead] + [api.get("/api/shared/map/")]
    assert {(each.status_code, each.content, each["Cache-Control"]) for each in answers} == {
        (404, answers[0].content, "private, no-store")
    }
    assert api.patch(f"/api/share-links/{live.id}/", {"name": "Again"}, JSON).status_code == 409


def test_an_expired_link_can_be_given_more_time(api, building):
    link = make_link(building, "expired")
    for days, status in ((-1, 400), (4000, 400), (7, 200)):
        body = {"expires": timezone.now() + timedelta(days=days)}
        assert api.patch(f"/api/share-links/{link.id}/", body, JSON).status_code == status
    assert visit(link).status_code == 200


@pytest.mark.parametrize("leaves", ["removed", "deactivated"])
def test_a_leavers_link_is_paused_until_an_owner_resumes_it(api, project, building, leaves):
    link, leaver = make_link(building), User.objects.create_user("leaver")
    set_role(project, leaver, "owner")
    Link.objects.update(author=leaver)
    assert visit(link).status_code == 200
    if leaves == "removed":
        set_role(project, leaver, None)
    else:
        User.objects.filter(id=leaver.id).update(is_active=False)
    [listed] = api.get(f"/api/buildings/{building.id}/sharing/").json()["links"]
    assert (visit(link).status_code, listed["state"], listed["author"]) == (404, "paused", "leaver")
    assert api.patch(f"/api/share-links/{link.id}/", {}, JSON).json()["state"] == "live"
    assert visit(link).status_code == 200


def test_a_new_link_is_safe_by_default(api, building):
    links = f"/api/buildings/{building.id}/share-links/"
    assert api.post(links, {"name": "Visitors"}, JSON).status_code == 409
    publish(api, building)
    assert api.post(links, {"name": "Visitors", "password": "short"}, JSON).status_code == 400
    url, link = api.post(links, {"name": "Visitors"}, JSON).json()["url"], Link.objects.get()
    assert url.endswith(f"/shared/#{link.token}")
    assert round((link.expires - timezone.now()) / timedelta(days=1)) == 30
    assert [visit(link, path).status_code for path in ("map", "formats", "export/json")] == [200, 403, 403]


def test_withdrawing_kills_links_for_good_and_leaves_nothing(api, building):
    link = make_link(building)
    assert api.delete(f"/api/buildings/{building.id}/publication/").status_code == 204
    assert not Part.objects.exists()
    publish(api, building)
    assert visit(link).status_code == 404
    building.project.delete()
    assert not any(model.objects.exists() for model in (Link, Part, Publication))


def test_a_link_reaches_no_other_building_and_no_unpublished_floor(project, building):
    link, other = make_link(building), add_building(project.buildings.create(), tower(offices(), 1))
    make_link(other)
    for path in ("plan", "model", "formats", "export/json"):
        assert {visit(link, path, floor=id).status_code for id in (other.floors.get().id, uuid4())} == {404}


def test_a_password_gives_a_key_for_that_link_until_it_changes(api, building):
    link, other = (make_link(building, password=PASSWORD) for _ in range(2))
    assert visit(link).status_code == guess(link, "wrong").status_code == 403
    key = guess(link, PASSWORD).json()["key"]
    assert [visit(each, key=key).status_code for each in (link, other)] == [200, 403]
    api.patch(f"/api/share-links/{link.id}/", {"name": "Renamed"}, JSON)
    assert visit(link, key=key).status_code == 200
    api.patch(f"/api/share-links/{link.id}/", {"password": "another one"}, JSON)
    assert visit(link, key=key).status_code == 403


def test_guesses_are_limited_for_each_address_and_in_all(building, monkeypatch):
    monkeypatch.setattr(visits, "MOST_GUESSES_IN_ALL", 12)
    link = make_link(building, password=PASSWORD)
    assert {guess(link, PASSWORD).status_code for _ in range(13)} == {200}
    assert [guess(link, "wrong").status_code for _ in range(14)] == [403] * 10 + [429] * 4
    assert guess(link, PASSWORD).status_code == 429
    assert guess(link, PASSWORD, "127.0.0.2").status_code == 200
    assert [guess(link, "wrong", f"127.0.0.{n}").status_code for n in (3, 4, 5)] == [403, 403, 429]


def test_one_network_of_ipv6_addresses_is_one_guesser(building):
    link = make_link(building, password=PASSWORD)
    assert [guess(link, "wrong", f"2001:db8::{n + 1}").status_code for n in range(11)] == [403] * 10 + [429]


def test_parts_of_an_earlier_edition_are_made_again(building, monkeypatch):
    link, floor = make_link(building), building.floors.first().id
    before = visit(link, "plan", floor=floor).json()
    monkeypatch.setattr(parts, "EDITION", parts.EDITION + 1)
    assert visit(link, "plan", floor=floor).json() == before


def test_a_blank_floor_and_a_wholly_hidden_one_give_no_fault(project):
    floor = offices()
    floor = replace(floor, rooms=tuple(replace(each, hidden=True) for each in floor.rooms))
    building = add_building(project.buildings.get(), Building(floors=(floor, Floor(name="Roof"))))
    link = make_link(building)
    assert [each["kind"] for each in visit(link, "rooms").json()["rooms"]] == ["void"]
    assert visit(link, "route", start=floor.rooms[0].id).status_code == 400
    for row in building.floors.all():
        assert {visit(link, each, floor=row.id).status_code for each in ("plan", "model", "export/zip")} == {
            200
        }


def test_unaligned_and_empty_buildings_are_not_published(api, project):
    assert publish(api, project.buildings.get()).status_code == 400
    assert publish(api, add_building(project.buildings.get(), tower(offices(), 2))).status_code == 409
