"""The key that signs sessions and links, made on first use."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path
from typing import IO

FILE_NAME = "secret-key"


def stored_secret(folder: Path) -> str:
    """The key kept in `folder`. Processes that start together agree on it."""
    path = folder / FILE_NAME
    if not path.exists():
        # A link appears whole and never replaces a file, so the first writer wins.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, contextlib.suppress(FileExistsError):
            _write(draft, secrets.token_urlsafe(48))
            os.link(draft.name, path)
    return path.read_text().strip()


def replace_secret(folder: Path, key: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=folder, delete_on_close=False) as draft:
        _write(draft, key)
        Path(draft.name).replace(folder / FILE_NAME)


def _write(draft: IO[str], key: str) -> None:
    """On the disk before it has its name, or a power cut could leave an empty key."""
    draft.write(key)
    draft.flush()
    os.fsync(draft.fileno())
