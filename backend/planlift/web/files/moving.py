"""Moving files in and out of Django's storage, which need not be a local disk."""

import shutil
from collections.abc import AsyncIterator
from pathlib import Path

from asgiref.sync import sync_to_async
from django.core.files import File
from django.core.files.storage import default_storage

CHUNK_BYTES = 1 << 20


def download(name: str, target: Path) -> None:
    with default_storage.open(name) as source, target.open("wb") as copy:
        shutil.copyfileobj(source, copy, CHUNK_BYTES)


def read(name: str) -> bytes:
    with default_storage.open(name) as source:
        content: bytes = source.read()
    return content


async def stream(name: str) -> AsyncIterator[bytes]:
    """Given a plain file, Django's ASGI handler would hold all of it in memory."""
    with await sync_to_async(default_storage.open)(name) as source:
        while chunk := await sync_to_async(source.read)(CHUNK_BYTES):
            yield chunk


def store(source: Path, name: str) -> None:
    """In place of any file of that name."""
    with source.open("rb") as content:
        default_storage.save(name, File(content))


def store_folder(source: Path, folder: str) -> None:
    for path in source.iterdir():
        store(path, f"{folder}/{path.name}")
