"""Asking for work that nobody waits for yet: large floors' meshes, and their parts in a publication.

It has no row and no retry, since a request makes whatever it finds missing.
"""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from planlift.model.floor import Building, Floor
from planlift.web.floors.models import Revision
from planlift.web.jobs.crew import EXPORTING
from planlift.web.jobs.queue import defer

MESHES_TASK, PART_TASK = "planlift.prepare_meshes", "planlift.prepare_part"
# A smaller floor's meshes are made in less time than it takes to hand them to a worker.
LARGE_ROOMS = 30
# Behind every export, which somebody is waiting for.
PART_TURN, MESHES_TURN = 1000, 2000
# By then a new floor's rooms are on screen, and a floor that is being edited has its next revision.
SETTLED_S = 3


def is_large(floor: Floor) -> bool:
    return len(floor.rooms) >= LARGE_ROOMS


def ask_for_meshes(instance: Revision, **signal: Any) -> None:
    if is_large(instance.snapshot.content):
        # The page that aligns a building asks for its model next.
        wait_s = 0 if instance.operation == "align" else SETTLED_S
        defer(MESHES_TASK, EXPORTING, MESHES_TURN, wait_s, revision_id=str(instance.id))


def ask_for_parts(publication_id: UUID, building: Building, kinds: Sequence[str]) -> None:
    for kind in kinds:
        for floor in filter(is_large, building.floors):
            which = {"publication_id": str(publication_id), "kind": kind, "floor_id": str(floor.id)}
            defer(PART_TASK, EXPORTING, PART_TURN, 0, **which)
