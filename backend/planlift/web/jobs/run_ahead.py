"""Doing what `ahead` asked for, unless it is out of date by now.

The geometry of buildings is imported late, so that a worker that meets no large floor never loads it.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import F
from django.http import Http404

from planlift.errors import PlanliftError
from planlift.progress import silent
from planlift.web.floors.models import Revision
from planlift.web.jobs.child import Child
from planlift.web.jobs.run import Interrupted
from planlift.web.jobs.work import without_progress
from planlift.web.sharing.models import Publication

log = logging.getLogger(__name__)


def run_meshes(revision_id: str, child: Child, stopping: threading.Event) -> None:
    newest = Revision.objects.filter(id=revision_id, number=F("floor__revision"))
    if revision := newest.defer("document", "touched").first():
        from planlift.web.buildings.meshes import prepare_meshes
        from planlift.web.buildings.meshing import packed_meshes
        from planlift.web.buildings.pinned import pin

        with _optional():
            make = _in_child(packed_meshes, child, stopping)
            prepare_meshes(pin(revision.floor.building), revision.floor_id, make)


def run_part(publication_id: str, kind: str, floor_id: str, child: Child, stopping: threading.Event) -> None:
    from planlift.web.sharing.floor_parts import OF_FLOOR
    from planlift.web.sharing.parts import gzipped

    if Publication.objects.filter(id=publication_id).exists():
        with _optional():
            gzipped(UUID(publication_id), kind, UUID(floor_id), _in_child(OF_FLOOR[kind], child, stopping))


def _in_child[T](make: Callable[[T], bytes], child: Child, stopping: threading.Event) -> Callable[[T], bytes]:
    def watch() -> None:
        if stopping.is_set():
            raise Interrupted

    return lambda source: child.call(partial(without_progress, make, source), silent, watch)


@contextmanager
def _optional() -> Iterator[None]:
    try:
        yield
    except (Http404, Interrupted, ObjectDoesNotExist):
        pass  # Its subject has gone meanwhile, or the worker is stopping.
    except PlanliftError as error:
        log.warning("Work is left to the request that needs it: %s", error)
