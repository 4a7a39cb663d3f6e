"""A backup's layout: a ZIP file of tables and stored files, and a manifest that is written last."""

import zipfile
import zlib
from datetime import datetime
from pathlib import PurePosixPath

import msgspec

from planlift.errors import PlanliftError

FORMAT = 1
MANIFEST, TABLES, FILES = "planlift-backup.json", "tables/", "files/"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)


class BackupError(PlanliftError):
    """A backup cannot be made or restored."""


class _Versioned(msgspec.Struct, frozen=True):
    format: int


class Manifest(_Versioned, frozen=True):
    made: datetime
    secret_key: str
    migrations: list[tuple[str, str]]
    tables: dict[str, list[str]]
    sequences: dict[str, int]
    files: list[str]


def verified(archive: zipfile.ZipFile) -> Manifest:
    """Reads all of it, so that damage is found before anything is changed."""
    names = set(archive.namelist())
    if MANIFEST not in names:
        raise BackupError("This is not a planlift backup, or not a whole one.")
    try:
        if msgspec.json.decode(archive.read(MANIFEST), type=_Versioned).format > FORMAT:
            raise BackupError("This backup was made by a newer planlift. Upgrade, then restore it.")
        manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
        broken = archive.testzip()
    except (*DAMAGE, msgspec.DecodeError) as error:
        raise BackupError(f"This backup is damaged: {error}.") from error
    expected = {TABLES + table for table in manifest.tables} | {FILES + name for name in manifest.files}
    if broken := broken or min(expected - names, default=None):
        raise BackupError(f"This backup is damaged: {broken} is missing from it, or has changed.")
    for name in manifest.files:
        if name.startswith("/") or ".." in PurePosixPath(name).parts:
            raise BackupError(f"This backup is damaged: {name} is no name for a stored file.")
    return manifest
