"""Restoring a backup into an empty installation, of the same release or a later one."""

import zipfile
from contextlib import suppress
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from planlift.web.database import Lock, holding, migrate
from planlift.web.files.claims import OWN_NAME
from planlift.web.files.store import the_store
from planlift.web.jobs.control import queue_unfinished
from planlift.web.operations import tables
from planlift.web.operations.agreement import compare
from planlift.web.operations.archive import DAMAGE, FILES, TABLES, BackupError, Manifest, verified
from planlift.web.secret import replace_secret

# An installation with none of these holds nobody's work.
SIGNS_OF_USE = ("accounts_user", "projects_project")


def restore_backup(path: Path) -> tuple[Manifest, list[str]]:
    """Gives what was restored, and the faults that the original had already."""
    try:
        archive = zipfile.ZipFile(path)
    except DAMAGE as error:
        raise BackupError("This is not a planlift backup, or not a whole one.") from error
    with archive, holding(Lock.MIGRATING):
        manifest = verified(archive)
        if not set(manifest.migrations) <= set(MigrationExecutor(connection).loader.graph.nodes):
            raise BackupError("This backup was made by a newer planlift. Upgrade, then restore it.")
        _refuse_unless_empty(manifest)
        _make_tables(manifest)
        # Only these are ever taken back. The others may be in use by the installation that was backed up.
        added = set(manifest.files).difference(name for name, _ in the_store.walk())
        _load(archive, manifest, added)
        migrate()
        queue_unfinished()
        agreement = compare()
        # These were uploaded while the backup was being written, after its rows.
        for name in filter(OWN_NAME.fullmatch, added.intersection(agreement.strays)):
            the_store.remove(name)
    return manifest, agreement.faults


def _refuse_unless_empty(manifest: Manifest) -> None:
    present = tables.columns_by_table()
    known = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    if any(table in present and tables.has_rows(table) for table in SIGNS_OF_USE):
        raise BackupError("This installation has accounts or projects. Restore into an empty one.")
    if foreign := present.keys() - known - manifest.tables.keys():
        raise BackupError(f"This database holds the table {min(foreign)}. Restore into an empty one.")
    # A restore that was killed may have left some of the backup's own.
    if others := {name for name, _ in the_store.walk()}.difference(manifest.files):
        raise BackupError(f"The file store holds {min(others)}. Restore into an empty one.")
    if tables.others_connected("planlift serve", "planlift worker"):
        raise BackupError("planlift is running. Stop its web servers and workers, then restore.")


def _make_tables(manifest: Manifest) -> None:
    """As they were when the backup was made."""
    if set(MigrationExecutor(connection).recorder.applied_migrations()) == set(manifest.migrations):
        return
    tables.drop_everything()
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    order = dict.fromkeys(node for target in manifest.migrations for node in graph.forwards_plan(target))
    connection.prepare_database()
    executor.migrate(manifest.migrations, [(graph.nodes[node], False) for node in order])


def _load(archive: zipfile.ZipFile, manifest: Manifest, added: set[str]) -> None:
    with transaction.atomic():
        tables.empty(list(manifest.tables))
        for table, columns in manifest.tables.items():
            with archive.open(TABLES + table) as source:
                tables.copy_in(table, columns, source)
        tables.set_sequences(manifest.sequences)
        connection.check_constraints()
        try:
            for name in manifest.files:
                with archive.open(FILES + name) as source:
                    default_storage.save(name, File(source))
            if manifest.secret_key != settings.SECRET_KEY:
                replace_secret(settings.DATA_FOLDER, manifest.secret_key)
        except BaseException:
            with suppress(OSError):
                for name in added:
                    the_store.remove(name)
            raise
