"""Putting jobs in the queue. It lives in PostgreSQL, so a job is committed together with its cause."""

from typing import Any

from django.db import transaction
from procrastinate.contrib.django import app

from planlift.progress import Stage
from planlift.web.drawings.models import Page, Upload
from planlift.web.jobs.crew import OPENING, RECOGNITION, TILING
from planlift.web.jobs.models import UNFINISHED, Job, JobKind, JobState
from planlift.web.projects.models import lock_project

TASK = "planlift.run_job"
QUEUES: dict[str, str] = {
    JobKind.OPEN: OPENING,
    JobKind.RECOGNISE: RECOGNITION,
    JobKind.THUMBNAILS: TILING,
    JobKind.TILE: TILING,
}


def enqueue(*jobs: Job) -> None:
    """Queue jobs of one kind and one upload, in this order."""
    if not jobs:
        return
    for turn, job in enumerate(jobs, _first_turn(jobs[0])):
        job.state, job.stage, job.stage_done = JobState.WAITING, Stage.READING.value, 0
        job.error, job.hopeless, job.attempts = "", False, 0
        job.save()
        defer(TASK, QUEUES[job.kind], turn, job_id=str(job.id))


def defer(task: str, queue: str, turn: int, wait_s: int = 0, **arguments: str) -> None:
    wait: Any = {"schedule_in": {"seconds": wait_s}} if wait_s else {}
    app.configure_task(task, queue=queue, priority=-turn, **wait).defer(**arguments)


def _first_turn(job: Job) -> int:
    """Jobs wait behind their own upload's, and one turn for each other upload of the same person.

    So neither a long file nor a heap of short ones holds up somebody else's plan for more than a page.
    """
    ahead = Job.objects.filter(kind=job.kind, state__in=UNFINISHED, upload__author=job.upload.author_id)
    others = ahead.exclude(upload=job.upload).order_by().values("upload").distinct()
    return ahead.filter(upload=job.upload).count() + others.count()


def tile(*pages: Page) -> None:
    """Queue the tiles of those pages, of one upload, that neither have them nor wait for them."""
    jobs = Job.objects.filter(page__in=pages, kind=JobKind.TILE)
    jobs.filter(state=JobState.FAILED).delete()
    served = set(jobs.values_list("page", flat=True))
    wanted = (page for page in pages if page.id not in served and not page.tiled)
    enqueue(*(Job(upload=page.upload, page=page, kind=JobKind.TILE) for page in wanted))


@transaction.atomic
def retry(upload: Upload) -> None:
    lock_project(upload.project_id)
    for job in Job.objects.filter(upload=upload).select_related("page", "upload"):
        if job.state == JobState.FAILED or (job.state == JobState.DONE and _lost_its_floors(job)):
            enqueue(job)
    upload.announce()


def _lost_its_floors(job: Job) -> bool:
    if job.kind != JobKind.RECOGNISE or job.floor_id or job.page is None:
        return False
    # A floor that has moved on to a new crop or a revised drawing is not lost.
    return not job.page.floors().exists() and not job.page.placings.exists()
