"""Stopping work, and starting it again."""

from collections.abc import Iterable
from itertools import groupby
from uuid import UUID

from django.db import connection, transaction

from planlift.web.drawings.models import Upload
from planlift.web.exports.models import Export
from planlift.web.exports.run import EXPORT_TASK
from planlift.web.jobs.crew import EXPORTING
from planlift.web.jobs.models import UNFINISHED, Job, JobKind, JobState
from planlift.web.jobs.queue import defer, enqueue
from planlift.web.projects.models import lock_project

# Cancelled work has failed for this reason, so that whatever offers a retry offers it for both.
CANCELLED = "This was cancelled."


@transaction.atomic
def cancel_upload(upload: Upload) -> None:
    """The floors that it has given stay, and still get the drawing that lies under them."""
    lock_project(upload.project_id)
    jobs = Job.objects.filter(upload=upload, state__in=UNFINISHED)
    beneath_floors = jobs.filter(kind=JobKind.TILE, page__crops__isnull=False)
    ids = list(jobs.exclude(id__in=beneath_floors.values("id")).values_list("id", flat=True))
    jobs.filter(id__in=ids).update(state=JobState.FAILED, error=CANCELLED)
    _take_from_queue("job_id", ids)
    upload.announce()


@transaction.atomic
def cancel_export(export: Export) -> None:
    Export.objects.filter(id=export.id, state__in=UNFINISHED).update(state=JobState.FAILED, error=CANCELLED)
    _take_from_queue("export_id", [export.id])


@transaction.atomic
def retry_export(export: Export) -> None:
    failed = Export.objects.filter(id=export.id, state=JobState.FAILED)
    if failed.update(state=JobState.WAITING, done=0, error="", attempts=0):
        queue_export(export)


@transaction.atomic
def queue_unfinished() -> None:
    """Fill an empty queue from the rows, as after a restore."""
    jobs = Job.objects.filter(state__in=UNFINISHED).select_related("upload")
    for _, alike in groupby(
        jobs.order_by("upload", "kind", "created"), lambda job: (job.upload_id, job.kind)
    ):
        enqueue(*alike)
    for export in Export.objects.filter(state__in=UNFINISHED):
        queue_export(export)


def queue_export(export: Export) -> None:
    """It waits one turn for each of its author's others."""
    ahead = Export.objects.filter(author=export.author_id, state__in=UNFINISHED).exclude(id=export.id)
    defer(EXPORT_TASK, EXPORTING, ahead.count(), export_id=str(export.id))


def _take_from_queue(argument: str, ids: Iterable[UUID]) -> None:
    """Or a retry would find each queued twice, and two workers would do the same work."""
    with connection.cursor() as cursor:
        cursor.execute(
            "DELETE FROM procrastinate_jobs WHERE status = 'todo' AND args ->> %s = ANY(%s)",
            [argument, [str(each) for each in ids]],
        )
