"""The list of jobs, cancelling and retrying."""

import threading

import pytest
from procrastinate.contrib.django.models import ProcrastinateJob

from planlift.errors import DetectorUnavailable
from planlift.web.exports.run import run_export
from planlift.web.floors.models import Floor
from planlift.web.jobs.control import queue_unfinished
from planlift.web.jobs.run import run_job
from planlift.web.projects.models import start_project
from tests.web.jobs import InProcess, fails, finds, pages, recognition, run_waiting
from tests.web.support import add_upload, member, picture

__all__ = ["recognition"]


def lines(api, *fields):
    return [tuple(line[field] for field in fields) for line in api.get("/api/jobs/").json()["jobs"]]


def queued(job):
    return ProcrastinateJob.objects.filter(args__job_id=str(job.id)).count()


def test_the_list_puts_what_needs_attention_first_and_holds_only_ones_own_projects(api, project, recognition):
    recognition(finds(1), fails(DetectorUnavailable("Triton is down.")), finds(1))
    for content, name in ((pages(2), "Wing.tif"), (picture(), "Hall.png")):
        add_upload(project, content, name)
        run_waiting()
    add_upload(project, picture(), "Annex.png")
    add_upload(start_project("Depot", member(None, None)), picture(), "Private.png")

    assert lines(api, "name", "state", "pages_done", "pages", "reasons", "may_cancel", "may_retry") == [
        ("Annex.png", "waiting", 0, 0, [], True, False),
        ("Wing.tif", "failed", 1, 2, ["Triton is down."], False, True),
        ("Hall.png", "done", 1, 1, [], False, False),
    ]
    assert api.get("/api/jobs/").json()["worker_running"] is False
    api.force_login(member(project, "viewer"))
    assert lines(api, "may_cancel", "may_retry") == [(False, False)] * 3


def test_cancelling_keeps_the_floors_so_far_and_a_retry_adds_only_the_rest(api, project, recognition):
    upload = add_upload(project, pages(3))

    def cancelled_meanwhile(sheet, progress):
        assert api.post(f"/api/jobs/{upload.id}/cancel/").status_code == 204
        return finds(1)(sheet, progress)

    recognition(finds(1), cancelled_meanwhile, finds(1), finds(1))
    run_waiting()
    assert lines(api, "state", "pages_done", "reasons") == [("cancelled", 1, [])]
    assert Floor.objects.get().crops.get().page.tiled
    last = upload.jobs.get(kind="recognise", page__index=2)
    assert queued(last) == 0

    api.post(f"/api/jobs/{upload.id}/retry/")
    assert queued(last) == 1
    run_waiting()
    assert (lines(api, "state", "pages_done"), Floor.objects.count()) == ([("done", 3)], 3)


def test_an_export_is_its_authors_alone_to_see_cancel_and_retry(api, project, owner, floor):
    export = api.post(f"/api/buildings/{floor.building_id}/exports/", {"format": "json"}).json()["id"]
    api.force_login(member(project, "owner"))
    assert (lines(api, "id"), api.post(f"/api/jobs/{export}/cancel/").status_code) == ([], 404)

    api.force_login(owner)
    for verb, state in (("cancel", "cancelled"), ("retry", "done"), ("cancel", "done")):
        api.post(f"/api/jobs/{export}/{verb}/")
        run_export(export, InProcess(), threading.Event())
        assert lines(api, "kind", "state") == [("export", state)]


@pytest.mark.parametrize("state", ["waiting", "running"])
def test_an_empty_queue_is_filled_from_the_rows(project, state):
    upload = add_upload(project, pages(2))
    run_job(upload.jobs.get().id, InProcess(), threading.Event())
    upload.jobs.exclude(kind="open").update(state=state)
    ProcrastinateJob.objects.all()._raw_delete("default")
    queue_unfinished()
    assert [queued(job) for job in upload.jobs.all()] == [0, 1, 1, 1, 1]
