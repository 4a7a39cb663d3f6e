"""Whether rows and files agree. Callers keep files meanwhile, so the answer holds on a running server."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from django.db.models import F

from planlift.errors import PlanliftError
from planlift.model.document import load_floor
from planlift.web.files.claims import all_claims
from planlift.web.files.store import the_store
from planlift.web.floors.models import Floor, Revision
from planlift.web.operations.tables import snapshot


@dataclass(frozen=True)
class Agreement:
    needed_count: int
    faults: list[str]
    strays: list[str]
    """Files that no row speaks for."""


def compare() -> Agreement:
    # A file is stored before its row. So files that were there before the rows were read must have a row,
    # and rows must have their files afterwards.
    before = dict(the_store.walk())
    with snapshot():
        claims = list(all_claims())
    after = dict(the_store.walk())

    needed, faults = [claim for claim in claims if claim.owner], []
    for claim in needed:
        if claim.name not in after:
            faults.append(f"Missing: {claim.name}, which is {claim.owner}")
        elif claim.size_bytes not in (None, size := after[claim.name]):
            faults.append(
                f"Damaged: {claim.name} has {size} bytes, not {claim.size_bytes}. It is {claim.owner}"
            )
    claimed = {claim.name for claim in claims}
    strays = [
        name
        for name in sorted(before.keys() & after.keys())
        if name not in claimed and claimed.isdisjoint(map(str, PurePosixPath(name).parents))
    ]
    return Agreement(len(needed), faults, strays)


def unreadable_floors() -> Iterator[str]:
    """Those whose newest revision is gone, or does not open."""
    with snapshot():
        newest = Revision.objects.filter(number=F("floor__revision"))
        for floor in Floor.objects.filter(revision__gt=0).exclude(id__in=newest.values("floor")):
            yield f"Missing: revision {floor.revision} of the floor “{floor.name}” ({floor.id})"
        for revision in newest.select_related("floor").iterator(chunk_size=20):
            try:
                load_floor(revision.document)
            except PlanliftError as error:
                yield f"Damaged: the floor “{revision.floor.name}” ({revision.floor_id}). {error}"
