"""Folders for jobs to work in. A worker that is killed cannot remove its own, so every worker sweeps."""

import contextlib
import fcntl
import os
import shutil
import time
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files.storage import FileSystemStorage, default_storage

from planlift.web.files.moving import download

# Long enough to serve a file's next page. A deleted upload must not linger here.
COPY_KEPT_S = 60


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """It is locked while in use. The kernel lets go of the lock however the process ends."""
    with contextlib.ExitStack() as stack:
        # No sweep may come between making the folder and locking it.
        with _locked(_root(), fcntl.LOCK_SH):
            folder = Path(stack.enter_context(TemporaryDirectory(dir=_root(), ignore_cleanup_errors=True)))
            stack.enter_context(_locked(folder, fcntl.LOCK_EX))
        yield folder


def fetch(name: str, target: Path) -> Path:
    """A local path to a stored file that never changes. It is not copied again for each of its pages."""
    if isinstance(default_storage, FileSystemStorage):
        path = Path(default_storage.path(name))
        # A reader would blame the drawing for a file that the store has lost, or will not open.
        path.open("rb").close()
        return path
    copy = _root() / sha256(name.encode()).hexdigest()
    try:
        target.hardlink_to(copy)
    except FileExistsError:
        pass
    except FileNotFoundError:
        download(name, target)
        with contextlib.suppress(FileExistsError):
            copy.hardlink_to(target)
    target.touch()
    return target


def sweep() -> None:
    """Remove the folders that no living worker holds, and the copies that no job has asked for of late."""
    with _locked(_root(), fcntl.LOCK_EX):
        for path in _root().iterdir():
            with contextlib.suppress(OSError), _locked(path, fcntl.LOCK_EX | fcntl.LOCK_NB):
                if path.is_dir():
                    shutil.rmtree(path)
                elif time.time() - path.stat().st_mtime > COPY_KEPT_S:
                    path.unlink()


def _root() -> Path:
    root = Path(settings.DATA_FOLDER) / "scratch"
    root.mkdir(mode=0o700, exist_ok=True)
    return root


@contextlib.contextmanager
def _locked(folder: Path, kind: int) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, kind)
        yield
    finally:
        os.close(descriptor)
