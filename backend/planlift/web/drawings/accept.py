"""Taking in a file. It is judged later, by a worker, so that a bad one is kept and cannot harm the server."""

import logging
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction
from rest_framework.exceptions import APIException

from planlift.errors import LimitExceeded
from planlift.sheets.limits import MAX_FILE_BYTES
from planlift.web.accounts.models import User
from planlift.web.body_limit import TOO_LARGE
from planlift.web.drawings.models import Start, Upload
from planlift.web.files.discard import discard, discard_unless_claimed
from planlift.web.jobs.models import Job, JobKind
from planlift.web.jobs.queue import enqueue
from planlift.web.projects.models import Project

log = logging.getLogger(__name__)


class NotStored(APIException):
    status_code = 507


def accept_upload(
    project: Project, name: str, content: "File[Any]", author: User, start: str = Start.ALL
) -> Upload:
    if content.size > MAX_FILE_BYTES:
        raise LimitExceeded(TOO_LARGE)
    upload = Upload(project=project, name=name, size_bytes=content.size, start=start, author=author)
    # If the database is lost during the commit, only the database can tell later whether the file is wanted.
    unclaimed = discard_unless_claimed(upload.folder)
    try:
        default_storage.save(upload.original, content)
    except OSError as error:
        log.exception("An upload could not be stored")
        discard(upload.folder)
        unclaimed.delete()
        raise NotStored(
            f"The server could not store this file ({error.strerror}). Tell its admin, and upload it again."
        ) from error
    with transaction.atomic():
        upload.save()
        unclaimed.delete()
        enqueue(Job(upload=upload, kind=JobKind.OPEN))
        upload.announce()
    return upload
