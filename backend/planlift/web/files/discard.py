"""Deleting files: after their rows, for certain, and never under a backup."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from django.db import connection, transaction
from django.utils import timezone

from planlift.web.database import Lock, holding
from planlift.web.files.models import Discarded
from planlift.web.files.store import the_store

# Far longer than it takes to store the largest upload.
CLAIMED_WITHIN = timedelta(hours=1)

log = logging.getLogger(__name__)


def discard(name: str) -> None:
    """Delete a file or folder once this transaction commits. If that fails, a worker does it later."""
    transaction.on_commit(partial(_carry_out, Discarded.objects.create(name=name)), robust=True)


def discard_unless_claimed(name: str) -> Discarded:
    """For a file that is stored before its row. The transaction that adds the row deletes what this gives."""
    return Discarded.objects.create(name=name, due=timezone.now() + CLAIMED_WITHIN)


def discard_overdue() -> None:
    for discarded in Discarded.objects.filter(due__lte=timezone.now()):
        if not _carry_out(discarded):
            return


@contextmanager
def keeping_files() -> Iterator[None]:
    """Meanwhile rows are deleted as usual, and their files wait."""
    with holding(Lock.FILES):
        yield


@transaction.atomic
def _carry_out(discarded: Discarded) -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock_shared(%s)", [Lock.FILES.value])
        if cursor.fetchone() != (True,):
            return False
    try:
        the_store.remove(discarded.name)
    except OSError as error:
        log.warning("%s could not be deleted, and will be later: %s", discarded.name, error)
    else:
        discarded.delete()
    return True
