"""Meshes and published parts: how they are kept, and how a worker makes them ahead."""

import threading

import pytest
from django.test import Client
from procrastinate.contrib.django.models import ProcrastinateJob

from planlift.export import glb
from planlift.web.buildings import meshes
from planlift.web.buildings.pinned import pin
from planlift.web.jobs import ahead
from planlift.web.jobs.child import Child
from planlift.web.jobs.run_ahead import run_meshes, run_part
from planlift.web.sharing.models import Part
from planlift.web.sharing.publishing import withdraw
from tests.buildings.towers import offices, tower
from tests.sharing.links import link_headers, make_link
from tests.web.jobs import stored
from tests.web.support import add_building

JSON = "application/json"


@pytest.fixture
def made(monkeypatch):
    """The storeys that this process makes meshes of."""
    storeys, make = [], glb.floor_meshes
    monkeypatch.setattr(glb, "floor_meshes", lambda storey: storeys.append(storey) or make(storey))
    return storeys


@pytest.fixture
def large(project, monkeypatch):
    monkeypatch.setattr(ahead, "LARGE_ROOMS", 2)
    return add_building(project.buildings.get(), tower(offices(), 2), aligned=True)


@pytest.fixture(scope="module")
def work():
    """Runs the queued tasks of one name, with a real child."""
    child, runners = Child("test", None, 120), {ahead.MESHES_TASK: run_meshes, ahead.PART_TASK: run_part}

    def work(task):
        for job in ProcrastinateJob.objects.filter(task_name=task).order_by("id"):
            runners[task](**job.args, child=child, stopping=threading.Event())

    yield work
    child.stop()


def after_restart(api, path):
    meshes._remembered.cache_clear()
    answer = api.get(f"/api/{path}")
    assert answer.status_code == 200
    return answer.content


def rename_rooms(api, floor):
    rooms = [room.id for room in floor.at(1).content.rooms]
    operation = {"op": "edit_rooms", "rooms": rooms, "name": "Library"}
    assert api.post(f"/api/floors/{floor.id}/edits/", {"operation": operation}, JSON).status_code == 200


def test_meshes_outlast_the_process_and_never_go_stale(
    api, project, settings, made, monkeypatch, django_capture_on_commit_callbacks
):
    building = add_building(project.buildings.get(), tower(offices(), 1))
    floor, model = building.floors.get(), f"buildings/{building.id}/model/"
    assert not ProcrastinateJob.objects.exists()
    first = after_restart(api, model)
    assert (after_restart(api, model), len(made)) == (first, 1)
    [file] = stored(settings)
    file.write_bytes(file.read_bytes()[:100])
    assert (after_restart(api, model), after_restart(api, model), len(made)) == (first, first, 2)
    monkeypatch.setattr(meshes, "CODE_VERSION", "upgraded")
    assert (after_restart(api, model), len(made), len(stored(settings)), file.exists()) == (
        first,
        3,
        1,
        False,
    )

    rename_rooms(api, floor)
    assert b"Library" in after_restart(api, model)
    [file] = stored(settings)
    assert b"Library" not in after_restart(api, f"floors/{floor.id}/export/glb/?revision=1")
    assert stored(settings) == [file]
    with django_capture_on_commit_callbacks(execute=True):
        api.delete(f"/api/floors/{floor.id}/")
    assert stored(settings) == []


def test_a_worker_makes_the_newest_meshes_and_aligning_keeps_them(api, large, made, work):
    lower, upper = large.floors.all()
    rename_rooms(api, lower)
    work(ahead.MESHES_TASK)
    pairs = {"onto": lower.id, "points": [[0, 0], [10, 0]], "targets": [[5, 1], [5, 11]], "keep_scale": True}
    assert api.post(f"/api/floors/{upper.id}/align/", pairs, JSON).json()["floors"][1]["revision"] == 2
    model = after_restart(api, f"buildings/{large.id}/model/")
    assert made == []
    assert model == glb.write(pin(large).unlinked)


def test_a_link_gets_the_same_parts_whether_or_not_a_worker_came_first(api, large, made, work):
    def fetch():
        visitor = Client(headers=link_headers(link))
        answers = [visitor.get(f"/api/shared/{kind}/", {"floor": floor.id}) for kind in ("plan", "model")]
        assert [answer.status_code for answer in answers] == [200, 200]
        return [answer.content for answer in answers]

    link, floor = make_link(large), large.floors.first()
    assert made == []
    on_demand = fetch()
    assert len(made) == 1
    withdraw(large)
    link = make_link(large)
    work(ahead.PART_TASK)
    assert (fetch(), len(made)) == (on_demand, 1)
    api.post(f"/api/buildings/{large.id}/publication/", {}, JSON)
    assert not Part.objects.filter(gzipped=b"").exists()
