"""`planlift backup`, `restore` and `check`."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

import click

from planlift.errors import PlanliftError
from planlift.web.commands import start_django
from planlift.web.operations.prerequisites import explain

STREAM = Path("-")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
def backup(file: Path) -> None:
    """Write the database and all files to FILE, or with - to standard output. The server may be running."""
    if file == STREAM and sys.stdout.isatty():
        raise click.UsageError("Send standard output to a file.")
    if file != STREAM:
        _refuse_if_taken(file)
    start_django()

    from planlift.web.database import Lock, holding, is_up_to_date
    from planlift.web.files.discard import keeping_files
    from planlift.web.operations.agreement import compare
    from planlift.web.operations.backup import write_backup

    with _explained("No backup was made"), keeping_files():
        with holding(Lock.TABLES), _whole_or_absent(file) as target:
            manifest = write_backup(target)
        faults = compare().faults if is_up_to_date() else []
    click.echo(f"Backed up the database and {len(manifest.files)} files.", err=True)
    _fail_on(faults, "The backup is written, and has these faults as the installation does.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
def restore(file: Path) -> None:
    """Fill an empty installation from the backup FILE, or with - from standard input."""
    start_django()

    from planlift.web.jobs.scratch import scratch_folder
    from planlift.web.operations.archive import MANIFEST
    from planlift.web.operations.restore import restore_backup

    with _explained("The backup was not restored"), ExitStack() as stack:
        if file == STREAM:
            # A ZIP file is read from its end.
            file = stack.enter_context(scratch_folder()) / "backup"
            with file.open("wb") as copy:
                shutil.copyfileobj(sys.stdin.buffer, copy)
        manifest, faults = restore_backup(file)
    click.echo(f"Restored the database and {len(manifest.files)} files, as of {manifest.made:%F %R} UTC.")
    if os.environ.get("PLANLIFT_SECRET_KEY", "") not in ("", manifest.secret_key):
        click.echo(
            f"PLANLIFT_SECRET_KEY is not the original's. To keep it, copy it from the backup's {MANIFEST}."
        )
    _fail_on(faults, "The installation had these faults when it was backed up.")


@click.command()
@click.option("--delete-strays", is_flag=True, help="Delete the files that no row speaks for.")
def check(delete_strays: bool) -> None:
    """Check that rows and files agree, and that every floor opens. The server may be running."""
    start_django()

    from planlift.web.database import is_up_to_date
    from planlift.web.files.claims import OWN_NAME
    from planlift.web.files.discard import keeping_files
    from planlift.web.files.store import the_store
    from planlift.web.operations.agreement import compare, unreadable_floors

    with _explained("The check could not be finished"), keeping_files():
        if not is_up_to_date():
            raise click.ClickException("The database is not up to date. Run `planlift migrate` first.")
        agreement = compare()
        faults = [*agreement.faults, *unreadable_floors()]
        # Then the store may be another installation's, and all of its files would look stray.
        if delete_strays and (faults or not agreement.needed_count):
            click.echo("Nothing is deleted unless the rows need files, and find them all.", err=True)
            delete_strays = False
        for name in agreement.strays:
            # It may be a backup, or belong to an installation under another prefix of the bucket.
            if not OWN_NAME.fullmatch(name):
                faults.append(f"Foreign: {name} was not stored by this installation, and is left alone")
            elif delete_strays:
                the_store.remove(name)
                click.echo(f"Deleted {name}")
            else:
                faults.append(f"Stray: {name} belongs to nothing")
    _fail_on(faults, "Rows and files do not agree.")
    click.echo(f"Rows and files agree. All {agreement.needed_count} files are there, and every floor opens.")


def _fail_on(faults: list[str], summary: str) -> None:
    if faults:
        click.echo("\n".join(faults), err=True)
        raise click.ClickException(summary)


@contextmanager
def _explained(outcome: str) -> Iterator[None]:
    import psycopg
    from django.db import Error

    try:
        yield
    except (PlanliftError, Error, psycopg.Error, OSError) as error:
        raise click.ClickException(f"{outcome}. {explain(error)}") from error


@contextmanager
def _whole_or_absent(file: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it, since it holds every plan and the secret key."""
    if file == STREAM:
        yield sys.stdout.buffer
        return
    with NamedTemporaryFile(dir=file.parent, prefix=f".{file.name}.", delete_on_close=False) as draft:
        yield draft
        draft.flush()
        os.fsync(draft.fileno())
        # A backup of the same name may have finished while this one waited for it.
        _refuse_if_taken(file)
        Path(draft.name).rename(file)


def _refuse_if_taken(file: Path) -> None:
    if file.exists():
        raise click.ClickException(f"{file} exists already. Choose another name.")
