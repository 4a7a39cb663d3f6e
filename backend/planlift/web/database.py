"""Connections that outlast a restart of PostgreSQL, the locks between processes, and migrating."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from typing import Any

import psycopg
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from psycopg_pool import ConnectionPool

POOL_PATIENCE = {
    # How long a request waits for a connection, which bridges a restart.
    "timeout": 10,
    # The pool doubles its pause after each failed attempt, and would still be pausing minutes after a long
    # outage. Once it has given up, the next request makes it begin afresh.
    "reconnect_timeout": 3,
}


class Lock(Enum):
    """Any numbers that nothing else in the database locks on."""

    MIGRATING = 0x706C616E
    """Taken by whatever starts, and held for a whole restore."""
    TABLES = 0x706C616F
    """Held while tables change shape, and while a backup reads them."""
    FILES = 0x706C6170
    """Shared by those who delete files, and held alone by one who needs them kept."""


def check_connection(pooled: psycopg.Connection[Any]) -> None:
    """After a restart all are dead. The pool would try each, doubling its pause, until it timed out."""
    try:
        ConnectionPool.check_connection(pooled)
    except psycopg.Error:
        connection.pool.drain()  # type: ignore[attr-defined]
        raise


def connect() -> psycopg.Connection[Any]:
    """A connection outside the pool, which fails at once and says why."""
    from procrastinate.contrib.django.utils import connector_params

    return psycopg.connect(**connector_params())


@contextmanager
def holding(lock: Lock) -> Iterator[None]:
    with connect() as holder:
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [lock.value])
        yield


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def migrate() -> None:
    """For whoever holds `Lock.MIGRATING`."""
    if not is_up_to_date():
        with holding(Lock.TABLES):
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
