"""Each floor's meshes in storage, so that they outlast the process. A floor has one file at most."""

import logging
from typing import Any
from uuid import UUID

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from planlift.web.files.discard import discard
from planlift.web.files.moving import read
from planlift.web.files.store import the_store
from planlift.web.floors.models import Floor

MESHES = "meshes"

logger = logging.getLogger(__name__)


def load(floor_id: UUID, key: str) -> bytes:
    return read(f"{folder_of(floor_id)}/{key}")


def keep(floor_id: UUID, revision: int, key: str, content: bytes) -> None:
    """In place of the floor's last file, if `revision` is its newest. A full disk only costs time."""
    folder, row = folder_of(floor_id), Floor.objects.filter(id=floor_id)
    if not row.filter(revision=revision).exists():
        return
    try:
        the_store.remove(folder)
        default_storage.save(f"{folder}/{key}", ContentFile(content))
        # Meanwhile the floor may have been deleted.
        if not row.exists():
            discard(folder)
    except OSError:
        logger.warning("The meshes of floor %s could not be stored.", floor_id, exc_info=True)


def drop(instance: Floor, **signal: Any) -> None:
    discard(folder_of(instance.id))


def folder_of(floor_id: UUID) -> str:
    return f"{MESHES}/{floor_id}"
