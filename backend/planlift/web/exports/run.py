"""Running one export, from waiting to done or failed."""

import logging
import threading
from functools import partial
from typing import Any

import msgspec
from django.db import InterfaceError, OperationalError
from django.db.models import F

from planlift.errors import PlanliftError
from planlift.web.exports.models import Export
from planlift.web.exports.work import write_file
from planlift.web.files.discard import discard
from planlift.web.files.moving import store
from planlift.web.jobs.child import Child, WorkFailed, explain
from planlift.web.jobs.models import UNFINISHED, JobState
from planlift.web.jobs.run import MAX_ATTEMPTS, Interrupted
from planlift.web.jobs.scratch import scratch_folder

EXPORT_TASK = "planlift.run_export"
# The share of the progress bar that reading the floors takes.
READING_SHARE = 0.1

log = logging.getLogger(__name__)


class _Cancelled(Exception):
    """The export was deleted or cancelled, or another worker finished it."""


def run_export(export_id: str, child: Child, stopping: threading.Event) -> None:
    """Does nothing for an export that is finished or gone, so the queue may deliver one twice."""
    # Imported here, so that a worker that exports nothing never loads the geometry of buildings.
    from planlift.web.buildings.pinned import Pinned

    row = Export.objects.filter(id=export_id, state__in=UNFINISHED)
    if (export := row.first()) is None:
        return

    def update(**values: Any) -> None:
        if not row.update(**values):
            raise _Cancelled

    def watch() -> None:
        if stopping.is_set():
            raise Interrupted
        if not row.exists():
            raise _Cancelled

    try:
        if export.attempts >= MAX_ATTEMPTS:
            raise WorkFailed("Writing was cut off several times. The server may be short of memory.")
        update(state=JobState.RUNNING, attempts=F("attempts") + 1)
        pinned = msgspec.convert(export.pinned, Pinned)
        building = pinned.linked
        update(done=READING_SHARE)
        with scratch_folder() as scratch:
            file = scratch / "export"
            child.call(
                partial(write_file, building, pinned.venue, export.format, file),
                lambda _, done: update(done=READING_SHARE + (1 - READING_SHARE) * done),
                watch,
            )
            store(file, export.path)
            update(state=JobState.DONE, done=1, size_bytes=file.stat().st_size)
    except _Cancelled:
        if not Export.objects.filter(id=export.id).exists():
            discard(export.path)
    except (InterfaceError, OperationalError):
        raise
    except Exception as error:
        # A service manager stops the child together with the worker, which is no fault of the export.
        if stopping.is_set():
            row.update(state=JobState.WAITING, attempts=export.attempts)
            raise Interrupted from error
        if not isinstance(error, PlanliftError):
            log.exception("Export %s failed", export.id)
        row.update(state=JobState.FAILED, error=explain(error))
