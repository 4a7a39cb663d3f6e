"""Files in a folder. Each appears whole or not at all, and is on the disk before its row is."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import FileSystemStorage

DRAFTS = ".drafts"
# A disk that is mounted here has the second, which only root can read.
NOT_STORED = {DRAFTS, "lost+found"}
# A draft that is being written changes every moment.
ABANDONED_AFTER_S = 3600


class Disk(FileSystemStorage):
    def __init__(self) -> None:
        super().__init__(allow_overwrite=True)

    def _save(self, name: str, content: "File[Any]") -> str:
        draft, target = Path(self.path(f"{DRAFTS}/{uuid4()}")), Path(self.path(name))
        _make_folder(draft.parent)
        try:
            draft.touch(0o600)
            with draft.open("wb") as file:
                file.writelines(content.chunks())
            _sync(draft)
            _make_folder(target.parent)
            draft.replace(target)
            _sync(target.parent)
        finally:
            draft.unlink(missing_ok=True)
        return name

    def walk(self) -> Iterator[tuple[str, int]]:
        root = Path(self.location)
        for folder, below, names in os.walk(root, onerror=_raise_unless_gone, followlinks=True):
            below[:] = set(below) - NOT_STORED
            for path in (Path(folder, name) for name in names):
                with suppress(FileNotFoundError):
                    yield path.relative_to(root).as_posix(), path.stat().st_size

    def remove(self, name: str) -> None:
        path = Path(self.path(name))
        if path.is_dir():
            shutil.rmtree(path, onexc=lambda function, name, error: _raise_unless_gone(error))
        else:
            path.unlink(missing_ok=True)

    def probe(self) -> None:
        _make_folder(Path(self.location))
        if not os.access(self.location, os.R_OK | os.W_OK):
            raise PermissionError(f"{self.location} cannot be written to")

    def tidy(self) -> None:
        for draft in Path(self.path(DRAFTS)).glob("*"):
            with suppress(FileNotFoundError):
                if time.time() - draft.stat().st_mtime > ABANDONED_AFTER_S:
                    draft.unlink()


def _make_folder(folder: Path) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        _sync(folder.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _raise_unless_gone(error: BaseException) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error
