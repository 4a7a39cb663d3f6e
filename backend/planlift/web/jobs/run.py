"""Running one job, from waiting to done or failed."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F

from planlift.errors import NoPlanFound, PlanliftError
from planlift.progress import Progress, Stage
from planlift.web.drawings.models import Page, Upload
from planlift.web.files.discard import discard
from planlift.web.jobs.child import HOPELESS, Child, WorkFailed, explain
from planlift.web.jobs.models import UNFINISHED, Job, JobState
from planlift.web.jobs.scratch import scratch_folder
from planlift.web.jobs.steps import STEPS
from planlift.web.projects.models import lock_project

# A job that has taken its worker down this often will do so again.
MAX_ATTEMPTS = 3
# Smooth enough for a progress bar, without a write for every tile.
PROGRESS_INTERVAL_S = 0.25
# Each report sends the whole upload to every open browser, so a long file reports less often.
LONG_FILE_PAGES = 20
LONG_FILE_INTERVAL_S = 2.0

log = logging.getLogger(__name__)


class Interrupted(Exception):
    """The worker is stopping. The queue keeps the job for the next one."""


class _Withdrawn(Exception):
    """The job was deleted or cancelled, or another worker finished it."""


def run_job(job_id: str, child: Child, stopping: threading.Event) -> None:
    """Does nothing for a job that is finished or gone, so the queue may deliver one twice."""
    job = Job.objects.filter(id=job_id, state__in=UNFINISHED).select_related("upload", "page").first()
    if job is None:
        return
    try:
        _Run(job, child, stopping).to_the_end()
    except _Withdrawn:
        if not Upload.objects.filter(id=job.upload_id).exists():
            discard(job.upload.folder)
        elif job.page and not Page.objects.filter(id=job.page.id).exists():
            discard(job.page.folder)


class _Run:
    def __init__(self, job: Job, child: Child, stopping: threading.Event) -> None:
        self.job, self.child, self.stopping = job, child, stopping
        self.row = Job.objects.filter(id=job.id, state__in=UNFINISHED)
        self.last_stage, self.last_report = Stage.READING, 0.0
        self.is_long = job.upload.pages.count() > LONG_FILE_PAGES

    def to_the_end(self) -> None:
        try:
            if self.job.attempts >= MAX_ATTEMPTS:
                raise WorkFailed("Processing was cut off several times. The server may be short of memory.")
            self._update(state=JobState.RUNNING, attempts=F("attempts") + 1)
            with scratch_folder() as scratch:
                record = STEPS[self.job.kind](self.job, scratch, self._call)
            with transaction.atomic():
                lock_project(self.job.upload.project_id)
                self._update(state=JobState.DONE, stage_done=1)
                record()
        except NoPlanFound as error:
            self._update(state=JobState.EMPTY, error=str(error))
        except PlanliftError as error:
            self._update(state=JobState.FAILED, error=str(error), hopeless=isinstance(error, HOPELESS))
        except Interrupted:
            self._update(state=JobState.WAITING, attempts=F("attempts") - 1)
            raise
        except (_Withdrawn, InterfaceError, OperationalError):
            # With the database away nothing can be recorded, and the queue tries again.
            raise
        except Exception as error:
            log.exception("Job %s failed", self.job.id)
            self._update(state=JobState.FAILED, error=explain(error))

    def _call[R](self, task: Callable[[Progress], R]) -> R:
        try:
            return self.child.call(task, self._report, self._watch)
        except WorkFailed:
            # A service manager stops the child together with the worker, which is no fault of the file.
            self._watch()
            raise

    def _report(self, stage: Stage, done: float) -> None:
        quiet_s = time.monotonic() - self.last_report
        is_due = stage != self.last_stage or quiet_s > PROGRESS_INTERVAL_S
        if quiet_s > LONG_FILE_INTERVAL_S if self.is_long else is_due:
            self._watch()
            self._update(stage=stage.value, stage_done=done)
            self.last_stage, self.last_report = stage, time.monotonic()

    def _watch(self) -> None:
        if self.stopping.is_set():
            raise Interrupted
        if not self.row.exists():
            raise _Withdrawn

    def _update(self, **values: Any) -> None:
        if not self.row.update(**values):
            raise _Withdrawn
        self.job.upload.announce()
        if state := values.get("state"):
            facts = {"job": self.job.id, "kind": self.job.kind, "upload": self.job.upload_id, "state": state}
            transaction.on_commit(lambda: log.info("Job %s", state, extra={"facts": facts}))
