"""Writing a backup while the server runs. It uses no model, so it works on an older database too."""

import shutil
import zipfile
from typing import IO

import msgspec
from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from planlift.web.buildings.mesh_files import MESHES
from planlift.web.files.store import the_store
from planlift.web.operations import tables
from planlift.web.operations.archive import FILES, FORMAT, MANIFEST, TABLES, BackupError, Manifest


def write_backup(target: IO[bytes]) -> Manifest:
    """The caller keeps files meanwhile. Each is stored before its row, so the rows find all of theirs."""
    # The fastest level already shrinks floor documents several times over.
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with tables.snapshot():
            made, migrations = timezone.now(), sorted(MigrationRecorder(connection).applied_migrations())
            if not migrations:
                raise BackupError("This database holds no planlift installation.")
            columns, sequences = tables.columns_by_table(), tables.sequences()
            for table in columns:
                with archive.open(TABLES + table, "w", force_zip64=True) as entry:
                    tables.copy_out(table, columns[table], entry)
        # Meshes are made again when they are wanted.
        files = sorted(name for name, _ in the_store.walk() if not name.startswith(f"{MESHES}/"))
        for name in files:
            # Not compressed: drawings and tiles are already.
            header = zipfile.ZipInfo(FILES + name, made.timetuple()[:6])
            with default_storage.open(name) as source, archive.open(header, "w", force_zip64=True) as entry:
                shutil.copyfileobj(source, entry, tables.CHUNK_BYTES)
        manifest = Manifest(FORMAT, made, settings.SECRET_KEY, migrations, columns, sequences, files)
        archive.writestr(MANIFEST, msgspec.json.encode(manifest))
    return manifest
