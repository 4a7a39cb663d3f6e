"""Jobs from upload to floor. The work runs in this process; test_child.py covers real children."""

import io
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path
from subprocess import PIPE

import pytest
from asgiref.sync import async_to_sync
from django.core.files.base import ContentFile
from django.db import connection
from PIL import Image
from procrastinate.contrib.django import app
from procrastinate.contrib.django.models import ProcrastinateJob

from planlift.errors import DetectorUnavailable, NoPlanFound
from planlift.progress import Stage
from planlift.sheets import pdf
from planlift.web.drawings import accept
from planlift.web.drawings.tiles import TILE_PX, level_count
from planlift.web.floors.models import Floor
from planlift.web.jobs.models import Job
from planlift.web.jobs.run import MAX_ATTEMPTS, Interrupted, run_job
from planlift.web.jobs.scratch import sweep
from planlift.web.jobs.worker import requeue_stalled
from planlift.web.projects.models import start_project
from tests.sheets.test_pdf import words, write_pdf
from tests.web.jobs import (
    InProcess,
    errors,
    fails,
    finds,
    pages,
    recognition,
    run_waiting,
    send,
    shown,
    stored,
)
from tests.web.support import add_upload, member, picture

__all__ = ["recognition"]


def may_retry(api, upload):
    """As the upload says it, and as the list of jobs does."""
    [line] = api.get("/api/jobs/").json()["jobs"]
    return any(job["may_retry"] for job in shown(api, upload)["jobs"]), line["may_retry"]


@pytest.mark.parametrize("is_lost", [True, False], ids=["lost", "will not open"])
def test_a_file_is_not_blamed_for_a_fault_of_the_store(api, project, settings, is_lost):
    upload = add_upload(project, picture())
    run_job(upload.jobs.get().id, InProcess(), threading.Event())
    (original := settings.MEDIA_ROOT / upload.original).unlink()
    if not is_lost:
        # It stands in for another account's file, which root would open.
        original.mkdir()
    run_waiting()
    assert "Tell its admin" in errors(api, upload)[0][1]
    assert may_retry(api, upload) == (True, True)


def test_one_bad_page_fails_alone_and_can_be_retried(api, project, recognition):
    upload = add_upload(project, pages(2), "Wing.tif")
    recognition(finds(2), fails(DetectorUnavailable("Triton is down.")), finds(1))
    run_waiting()
    assert (shown(api, upload)["state"], errors(api, upload)) == ("failed", [(2, "Triton is down.")])
    assert may_retry(api, upload) == (True, True)

    assert api.post(f"/api/uploads/{upload.id}/retry/").json()["state"] == "waiting"
    run_waiting()
    assert (shown(api, upload)["state"], errors(api, upload)) == ("done", [])
    names = [floor["name"] for floor in api.get(f"/api/projects/{project.id}/floors/").json()]
    assert names == ["Wing, page 1, plan 1", "Wing, page 1, plan 2", "Wing, page 2"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"words", "is not a PDF"),
        (pages(201), "limit of 200 pages"),
        (b'{"type": "FeatureCollection"}', "a.png holds JSON, but not a planlift model. Upload a PDF"),
        (b'{"format": "planlift", "version": 1, "buil', "truncated"),
    ],
    ids=["empty", "words", "long", "json", "cut json"],
)
def test_a_file_that_is_no_image_is_kept_with_its_reason(api, project, content, cause):
    response = api.post(f"/api/projects/{project.id}/uploads/", {"file": ContentFile(content, "a.png")})
    assert response.status_code == 201
    run_waiting()
    upload = project.uploads.get()
    [(_, message)] = errors(api, upload)
    assert cause in message
    assert may_retry(api, upload) == (False, False)

    async def collect(chunks):
        return b"".join([chunk async for chunk in chunks])

    assert async_to_sync(collect)(api.get(f"/api/uploads/{upload.id}/file/").streaming_content) == content


def test_a_file_past_the_limit_is_refused(api, project, settings, monkeypatch):
    monkeypatch.setattr(accept, "MAX_FILE_BYTES", 3)
    response = api.post(f"/api/projects/{project.id}/uploads/", {"file": ContentFile(b"1234", "a.png")})
    assert response.status_code == 413
    assert "limit" in response.json()["detail"]
    assert stored(settings) == []


def test_progress_is_in_the_row_and_a_job_runs_once(api, project, recognition):
    upload, seen = add_upload(project, picture()), []

    def watched(sheet, progress):
        progress(Stage.DETECTING, 0.25)
        seen.extend((job["stage"], job["stage_done"]) for job in shown(api, upload)["jobs"])
        return finds(1)(sheet, progress)

    recognition(watched)
    run_waiting()
    assert ("detecting", 0.25) in seen
    for job in Job.objects.all():
        run_job(job.id, InProcess(), threading.Event())
    assert (Floor.objects.count(), errors(api, upload)) == (1, [])


def test_rooms_and_tiles_go_to_separate_queues(project):
    upload = add_upload(project, picture())
    run_job(upload.jobs.get().id, InProcess(), threading.Event())
    queue_of = {queued.args["job_id"]: queued.queue_name for queued in ProcrastinateJob.objects.all()}
    assert [queue_of[str(upload.jobs.get(kind=kind).id)] for kind in ("recognise", "tile")] == [
        "recognition",
        "tiling",
    ]


def test_a_stopping_worker_puts_its_job_back(project, recognition):
    upload, stopping = add_upload(project, picture()), threading.Event()
    recognition(lambda sheet, progress: (stopping.set(), progress(Stage.DETECTING, 0)))
    with pytest.raises(Interrupted):
        run_waiting(stopping)
    job = upload.jobs.get(kind="recognise")
    assert (job.state, job.attempts) == ("waiting", 0)


def test_a_dead_workers_job_is_queued_again_but_not_for_ever(api, project):
    upload = add_upload(project, picture())
    with connection.cursor() as cursor:
        cursor.execute("UPDATE procrastinate_jobs SET status = 'doing'")
    async_to_sync(requeue_stalled)(app)
    assert ProcrastinateJob.objects.get().status == "todo"

    upload.jobs.update(attempts=MAX_ATTEMPTS)
    run_waiting()
    assert "cut off several times" in errors(api, upload)[0][1]


def test_tiles_show_the_page_where_it_is(api, project, recognition):
    image, buffer = Image.new("L", (1100, 600), "white"), io.BytesIO()
    image.paste(0, (1040, 540, 1080, 580))
    image.save(buffer, "PNG")
    recognition(fails(NoPlanFound("No plan.")))
    upload = add_upload(project, buffer.getvalue())
    run_waiting()
    get = partial("/api/pages/{}/tiles/{}/{}/{}/".format, upload.pages.get().id)

    assert level_count(*image.size) == 3
    for level in range(3):
        (column, x), (row, y) = (divmod(at >> level, TILE_PX) for at in (1060, 560))
        response = api.get(get(level, column, row))
        tile = Image.open(io.BytesIO(response.content))
        assert tile.size == (TILE_PX, TILE_PX)
        assert (tile.getpixel((x, y)) < 30, tile.getpixel((x + 40, y + 40)) > 225) == (True, True)
    assert api.get(get(2, 0, 0), headers={"If-None-Match": response["ETag"]}).status_code == 304
    assert api.get(get(0, 9, 9)).status_code == 404


def test_a_crop_is_in_the_pixels_of_the_tiles_though_pages_are_now_drawn_at_another_size(
    api, project, recognition, tmp_path, monkeypatch
):
    content = "290 20 20 20 re f " + words("Hall", 200, 50)
    drawing = write_pdf(tmp_path / "a.pdf", content, "/MediaBox [0 0 360 180] /UserUnit 2")
    sheets = []
    recognition(*[lambda sheet, progress: sheets.append(sheet) or finds(1)(sheet, progress)] * 2)
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(pdf, "units_per_inch", lambda file, page_count: [72])
        page = send(api, project, drawing.read_bytes(), "a.pdf").pages.get()
    body = {"crops": [{"corners": [[1000, 500], [2000, 500], [2000, 1000], [1000, 1000]]}]}
    assert api.post(f"/api/pages/{page.id}/recognise/", body, "application/json").status_code == 202
    run_waiting()
    whole, cropped = sheets
    assert whole.image.getpixel((1666, 833)) == cropped.image.getpixel((666, 333)) == (0, 0, 0)
    assert cropped.text[0].middle == pytest.approx(whole.text[0].middle - (1000 + 500j), abs=1)
    assert cropped.dpi == pytest.approx(200)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("kind", "floors_left"), [("uploads", 1), ("projects", 0)])
def test_deleting_removes_files(api, project, settings, recognition, kind, floors_left):
    recognition(finds(1))
    upload = add_upload(project, picture())
    run_waiting()
    assert len(stored(settings)) > 2
    assert api.delete(f"/api/{kind}/{(upload if kind == 'uploads' else project).id}/").status_code == 204
    assert (list((settings.MEDIA_ROOT / "uploads").iterdir()), Floor.objects.count()) == ([], floors_left)


@pytest.mark.django_db(transaction=True)
def test_deleting_an_upload_withdraws_its_running_job(api, project, settings, recognition):
    upload = add_upload(project, picture())
    recognition(
        lambda sheet, progress: api.delete(f"/api/uploads/{upload.id}/") and finds(1)(sheet, progress)
    )
    run_waiting()
    assert (Floor.objects.count(), stored(settings)) == (0, [])


def test_a_deleted_floor_can_be_recognised_again(api, project, recognition):
    recognition(finds(1), finds(1))
    upload = add_upload(project, picture())
    run_waiting()
    assert api.post(f"/api/uploads/{upload.id}/retry/").json()["state"] == "done"
    api.delete(f"/api/floors/{Floor.objects.get().id}/")
    api.post(f"/api/uploads/{upload.id}/retry/")
    run_waiting()
    assert Floor.objects.get().room_count == 2


def test_a_page_with_no_plan_is_no_failure(api, project, recognition):
    recognition(fails(NoPlanFound("No plan.")), finds(1))
    upload = shown(api, send(api, project, pages(2)))
    states = [job["state"] for job in upload["jobs"] if job["kind"] == "recognise"]
    assert (upload["state"], states) == ("done", ["empty", "done"])


@pytest.mark.parametrize("backlog", [[pages(200)], [picture()] * 20], ids=["long file", "many files"])
def test_one_persons_backlog_does_not_hold_up_anothers_plan(project, backlog):
    elsewhere = start_project("Depot", member(None, None))
    uploads = [*(add_upload(project, content) for content in backlog), add_upload(elsewhere, picture())]
    for upload in uploads:
        run_job(upload.jobs.get().id, InProcess(), threading.Event())
    for queue, kind in (("recognition", "recognise"), ("tiling", "tile")):
        due = ProcrastinateJob.objects.filter(queue_name=queue).order_by("-priority", "id")
        assert due[1].args["job_id"] == str(uploads[-1].jobs.get(kind=kind).id)


def test_a_killed_workers_scratch_is_swept_and_a_living_ones_is_not(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    script = (
        "import sys; from django.conf import settings; settings.configure(DATA_FOLDER=sys.argv[1])\n"
        "from planlift.web.jobs.scratch import scratch_folder\n"
        "with scratch_folder() as folder: (folder / 'tile').touch(); print(folder, flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], stdin=PIPE, stdout=PIPE) as worker:
        folder = Path(worker.stdout.readline().decode().strip())
        sweep()
        assert (folder / "tile").exists()
        worker.kill()
    assert folder.exists()
    sweep()
    assert not folder.exists()
