"""Logs, outages, and deleting files for certain. tests/trust has the same with real faults."""

import errno
import json
import logging
import socket
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from PIL import Image

from planlift.web.drawings import accept
from planlift.web.drawings.tiles import THUMBNAIL, tile_names, write_tiles
from planlift.web.files.bucket import Bucket
from planlift.web.files.discard import discard_overdue
from planlift.web.files.disk import Disk
from planlift.web.files.models import Discarded
from planlift.web.files.store import StoreAway
from planlift.web.jobs import api as jobs_api
from planlift.web.logs import Lines
from tests.web.jobs import stored
from tests.web.support import add_floor, add_upload, picture, two_rooms

SECRET = "q3Zr-8kLw_Vx0aT5mNc7Ye2u"
ID = "0d5c1f0e-8d53-4f6c-9d3b-2f4f3d6a7b8c"


def raising(error):
    def fail(*arguments, **options):
        raise error

    return fail


@pytest.mark.parametrize("as_json", [True, False])
@pytest.mark.parametrize(
    "text",
    [
        f"/invitations/{SECRET}/",
        f"?next=%2Faccounts%2Freset%2F{SECRET}%2F",
        f"Bearer {SECRET}",
        "hunter2@hunter2",
    ],
)
def test_a_secret_is_hidden_in_a_message_and_in_its_trace(monkeypatch, text, as_json):
    monkeypatch.setenv("DATABASE_URL", "postgis://planlift:hunter2%40hunter2@database/planlift")
    with pytest.raises(KeyError) as fault:
        raising(KeyError(text))()
    trace = (fault.type, fault.value, fault.tb)
    line = Lines(as_json).format(logging.LogRecord("a", 40, "", 0, "%s at /floors/%s/", (text, ID), trace))
    assert (SECRET in line, "hunter2" in line) == (False, False)
    assert (line.count("[hidden]"), ID in line, __file__ in line) == (2, True, True)
    if as_json:
        assert json.loads(line)["level"] == "ERROR"


def test_a_lost_database_is_answered_with_503_and_a_message(api, monkeypatch):
    monkeypatch.setattr(jobs_api, "overview", raising(OperationalError("the connection is lost")))
    response = api.get("/api/jobs/")
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "Try again" in response.json()["detail"]


def test_a_bucket_that_is_away_refuses_uploads_and_is_no_fault_of_the_server(api, project, settings):
    page = add_upload(project, picture()).pages.create(index=0, width_px=10, height_px=10)
    with socket.socket() as holder:
        # A port that is ours, and that nothing answers on.
        holder.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{holder.getsockname()[1]}"
        options = {"endpoint_url": url, "bucket_name": "plans", "access_key": "a", "secret_key": "b"}
        settings.STORAGES = {"default": {"BACKEND": "planlift.web.files.bucket.Bucket", "OPTIONS": options}}
        assert api.get(f"/api/pages/{page.id}/thumbnail/").status_code == 503
        refusal = api.post(f"/api/projects/{project.id}/uploads/sample/", {}, "application/json")
    assert (refusal.status_code, project.uploads.count()) == (507, 1)
    assert "does not answer" in refusal.json()["detail"]


def test_readiness_names_the_service_that_is_away(client, db, settings):
    assert client.get("/readyz").status_code == 200
    settings.MEDIA_ROOT.rmdir()
    settings.MEDIA_ROOT.touch()
    response = client.get("/readyz")
    assert (response.status_code, client.get("/healthz").status_code) == (503, 200)
    assert response.json() == {"database": True, "valkey": True, "files": False, "worker": False}


@pytest.mark.django_db(transaction=True)
def test_files_that_could_not_be_deleted_with_their_project_are_deleted_later(
    api, project, settings, monkeypatch
):
    add_upload(project, picture())
    with monkeypatch.context() as outage:
        outage.setattr(Disk, "remove", raising(OSError(errno.EIO, "The file store does not answer")))
        assert api.delete(f"/api/projects/{project.id}/").status_code == 204
    assert len(stored(settings)) == 1
    discard_overdue()
    assert (stored(settings), Discarded.objects.count()) == ([], 0)


def test_a_file_whose_row_was_never_written_is_deleted_later_and_no_other(project, settings, monkeypatch):
    kept = add_upload(project, picture())
    monkeypatch.setattr(accept, "enqueue", raising(OperationalError()))
    with pytest.raises(OperationalError):
        add_upload(project, picture())
    discard_overdue()
    assert len(stored(settings)) == 2

    Discarded.objects.update(due=timezone.now() - timedelta(seconds=1))
    discard_overdue()
    assert stored(settings) == [settings.MEDIA_ROOT / kept.original]


@pytest.mark.parametrize("size", [(1, 1), (512, 513), (1025, 511), (2049, 1024)])
def test_the_check_expects_exactly_the_tiles_that_are_written(tmp_path, size):
    write_tiles(Image.new("L", size), tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {THUMBNAIL, *tile_names(*size)}


def test_a_list_of_floors_takes_no_more_queries_for_more_floors(api, project):
    counts = []
    for _ in range(2):
        floor = add_floor(project, two_rooms())
        room = api.get(f"/api/floors/{floor.id}/rooms/").json()[0]["id"]
        edit = {"operation": {"op": "edit_rooms", "rooms": [room], "name": "Library"}}
        api.post(f"/api/floors/{floor.id}/edits/", edit, "application/json")
        add_floor(project, two_rooms())
        with CaptureQueriesContext(connection) as queries:
            listed = api.get(f"/api/projects/{project.id}/floors/").json()
        counts.append(len(queries))
    assert ([floor["edited"] for floor in listed], counts[1]) == ([True, False] * 2, counts[0])


@pytest.mark.parametrize("variable", ["AWS_SESSION_TOKEN", "AWS_S3_SESSION_PROFILE", "http_proxy"])
def test_a_bucket_is_asked_directly_with_its_own_keys_and_a_cut_answer_is_an_outage(monkeypatch, variable):
    heard = []

    class CutShort(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append((self.path, self.headers["X-Amz-Security-Token"]))
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 100\r\n\r\nhalf")

    with HTTPServer(("127.0.0.1", 0), CutShort) as server:
        Thread(target=server.handle_request, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv(variable, url)
        monkeypatch.setenv("no_proxy", "")
        bucket = Bucket(endpoint_url=url, bucket_name="plans", access_key="a", secret_key="b")
        with pytest.raises(StoreAway), bucket.open("plan") as file:
            file.read()
    assert heard == [("/plans/plan", None)]
