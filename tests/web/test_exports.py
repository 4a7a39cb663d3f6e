"""Downloads of a building, at once and as jobs."""

import io
import threading
import zipfile

import pytest
from django.core.files.storage import default_storage

from planlift.export import json
from planlift.export.registry import FORMATS
from planlift.web.exports.models import Export
from planlift.web.exports.run import run_export
from tests.web.support import member
from tests.web.test_buildings import block, floors_of, get, send  # noqa: F401

PLACE = {"latitude": 56.17, "longitude": 10.2, "bearing_deg": 30}


class InThisProcess:
    def __init__(self):
        self.shares = []

    def call(self, work, progress, watch):
        def report(stage, done):
            progress(stage, done)
            self.shares.append(Export.objects.get().done)

        work(report)


def written(job):
    child = InThisProcess()
    run_export(job["id"], child, threading.Event())
    with default_storage.open(Export.objects.get(id=job["id"]).path) as file:
        return file.read(), child.shares


@pytest.fixture
def path(block):  # noqa: F811
    return f"buildings/{block.id}"


def test_a_format_says_what_it_needs_until_it_has_it(api, path):
    def needs():
        return {
            each["name"]: each["needs"] for each in get(api, f"{path}/formats")["formats"] if each["needs"]
        }

    assert set(needs()) == {"geojson", "imdf"}
    assert needs()["geojson"][0]["page"] == f"/{path}?tab=place"
    assert "Place the building" in get(api, f"{path}/export/geojson", 400)["detail"]
    send(api, "post", f"{path}/exports", 400, format="imdf")
    send(api, "patch", path, georeference=PLACE)
    assert needs() == {}
    assert get(api, f"{path}/export/geojson")["features"]


def test_floors_that_wait_to_be_aligned_are_not_exported_out_of_place(api, path, block):  # noqa: F811
    def needs(**query):
        return [each["need"] for each in get(api, f"{path}/formats", **query)["formats"][0]["needs"]]

    ground, _, top = floors_of(block)
    send(api, "patch", f"floors/{top.id}/level", aligned=False)
    assert (needs(), needs(floor=top.id)) == (["alignment"], [])
    assert "wait to be aligned" in get(api, f"{path}/export/json", 409)["detail"]
    send(api, "post", f"{path}/exports", 409, format="ifc")

    send(api, "patch", path, georeference=PLACE)
    get(api, f"floors/{top.id}/export/geojson", 409)
    get(api, f"floors/{ground.id}/export/geojson")
    assert api.get(f"/api/floors/{top.id}/export/glb/").status_code == 200

    send(api, "post", f"{path}/align")
    assert (needs(), needs(floor=top.id)) == ([], [])
    get(api, f"{path}/export/json")


def test_a_floor_is_exported_in_its_buildings_place(api, path, block):  # noqa: F811
    send(api, "patch", path, georeference=PLACE)
    top = floors_of(block)[2]
    exported = json.read(api.get(f"/api/{path}/export/json/?floor={top.id}").content)
    assert (exported.floors, vars(exported.georeference)) == ((top,), PLACE)


def test_a_job_holds_the_floors_as_they_were_when_it_was_asked_for(api, path, block):  # noqa: F811
    before = floors_of(block)
    job = send(api, "post", f"{path}/exports", 202, format="json")
    assert send(api, "post", f"{path}/exports", 202, format="json")["id"] == job["id"]
    get(api, f"exports/{job['id']}/file", 409)
    send(api, "post", f"floors/{before[0].id}/edits", operation={"op": "mark_checked"})
    exported = json.read(written(job)[0])
    assert (exported.floors, len(exported.links)) == (before, 4)
    assert get(api, f"exports/{job['id']}")["state"] == "done"
    assert send(api, "post", f"{path}/exports", 202, format="json")["id"] != job["id"]


def test_everything_is_one_zip_with_progress(api, path, block):  # noqa: F811
    send(api, "patch", path, georeference=PLACE)
    data, shares = written(
        send(api, "post", f"{path}/exports", 202, format="zip", floor=floors_of(block)[0].id)
    )
    assert len(zipfile.ZipFile(io.BytesIO(data)).namelist()) == len(FORMATS) - 1
    assert shares == sorted(set(shares))
    assert len(shares) > 10


def test_a_job_is_its_authors_and_goes_with_its_floor(
    api,
    path,
    block,  # noqa: F811
    django_capture_on_commit_callbacks,
):
    job = send(api, "post", f"{path}/exports", 202, format="csv")
    written(job)
    stored = Export.objects.get().path
    api.force_login(member(block.project, "editor"))
    assert get(api, f"{path}/exports") == []
    get(api, f"exports/{job['id']}/file", 404)
    with django_capture_on_commit_callbacks(execute=True):
        send(api, "delete", f"floors/{floors_of(block)[1].id}", 204)
    assert not default_storage.exists(stored)
