"""The commands that serve. Django is loaded only when one of them runs."""

import ipaddress
import os
import socket
from pathlib import Path

import click

from planlift.web.operations.prerequisites import check_prerequisites, explain


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@click.option(
    "--processes",
    default=1,
    show_default=True,
    type=click.IntRange(1, 64),
    envvar="PLANLIFT_WEB_PROCESSES",
    show_envvar=True,
    help="How many answer requests. Each can use one core.",
)
def serve(host: str, port: int, processes: int) -> None:
    """Bring the database up to date, then serve the web application."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise click.ClickException(f"Cannot listen on {host} port {port}: {error.strerror}.") from error
    bound, port = listener.getsockname()[:2]
    everywhere = ipaddress.ip_address(bound).is_unspecified
    name = "localhost" if everywhere else f"[{host}]" if ":" in host else host
    if not os.environ.get("PLANLIFT_URL"):
        os.environ["PLANLIFT_URL"] = f"http://{name}:{port}"
        if everywhere:
            click.echo("To be reached from other machines, set PLANLIFT_URL to the address that they use.")
    start_django()
    _migrate()

    from django.conf import settings
    from django.db import connection

    from planlift.web import pages, serving
    from planlift.web.accounts.first_admin import first_admin_path

    if not pages.is_built():
        click.echo(pages.NOT_BUILT, err=True)
    click.echo(f"planlift is at {settings.PUBLIC_ORIGIN}/")
    if path := first_admin_path():
        click.echo(f"Create the admin account (this link works once): {settings.PUBLIC_ORIGIN}{path}")
    connection.close()
    serving.run(listener, processes)


@click.command()
@click.option(
    "--patience",
    default=1.0,
    show_default=True,
    type=click.FloatRange(0, min_open=True),
    envvar="PLANLIFT_PATIENCE",
    show_envvar=True,
    help="Multiplies how long a job may make no progress before it is stopped.",
)
@click.option(
    "--alive-file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Touch this every few seconds while the queue can be reached, for a health check.",
)
def worker(patience: float, alive_file: Path | None) -> None:
    """Turn uploads into floors, until interrupted. Several workers may share one database."""
    from planlift.web.jobs.crew import crew, load_decoders

    check_prerequisites()
    load_decoders()
    start_django()
    with crew(patience) as children:
        _migrate()

        from planlift.web.jobs.worker import work

        work(children, alive_file)


@click.command()
def migrate() -> None:
    """Bring the database up to date."""
    start_django()
    _migrate()


def start_django() -> None:
    """For every command that uses the database."""
    check_prerequisites()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "planlift.web.settings")
    # PostgreSQL shows this beside each connection, which is how a restore knows that a server is running.
    os.environ["PGAPPNAME"] = f"planlift {click.get_current_context().info_name}"

    import django
    from django.core.exceptions import ImproperlyConfigured

    try:
        django.setup()
    except (ImproperlyConfigured, OSError) as error:
        raise click.ClickException(str(error)) from error


def _migrate() -> None:
    """Servers and workers start together, so they take turns."""
    import psycopg
    from django.db import Error, connection

    from planlift.web import database

    try:
        with database.holding(database.Lock.MIGRATING):
            database.migrate()
    except psycopg.OperationalError as error:
        raise click.ClickException(f"Cannot reach the database: {error}") from error
    except Error as error:
        raise click.ClickException(f"The database was not brought up to date. {explain(error)}") from error
    connection.close()
