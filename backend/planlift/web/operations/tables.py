"""The database's contents through COPY. That needs no pg_dump, whose version must suit the server."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.db import connection, transaction
from psycopg import sql

CHUNK_BYTES = 1 << 20
# In this schema, and not PostGIS's own.
OURS = """
{table}.{prefix}namespace = current_schema()::regnamespace AND NOT EXISTS (
    SELECT FROM pg_depend
    WHERE classid = '{table}'::regclass AND objid = {table}.oid AND deptype IN ('e', 'i')
)
"""
OUR_RELATIONS = OURS.format(table="pg_class", prefix="rel")
OUR_ROUTINES = OURS.format(table="pg_proc", prefix="pro")
OUR_TYPES = OURS.format(table="pg_type", prefix="typ")
# Migrating makes the first, and the jobs' own rows make the queue.
REMADE = ("django_migrations", "procrastinate_")


@contextmanager
def snapshot() -> Iterator[None]:
    """Everything read meanwhile is as it was at one moment."""
    with transaction.atomic(durable=True):
        _run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


def columns_by_table() -> dict[str, list[str]]:
    rows = _run(f"""
        SELECT relname, array_agg(attname::text ORDER BY attname) FROM pg_class
        JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
        WHERE relkind = 'r' AND {OUR_RELATIONS} GROUP BY relname ORDER BY relname
    """)
    return {table: columns for table, columns in rows if not table.startswith(REMADE)}


def sequences() -> dict[str, int]:
    rows = _run(
        "SELECT sequencename, last_value FROM pg_sequences "
        "WHERE schemaname = current_schema() AND last_value IS NOT NULL"
    )
    return {name: value for name, value in rows if not name.startswith(REMADE)}


def set_sequences(values: dict[str, int]) -> None:
    for name, value in values.items():
        _run(sql.SQL("SELECT setval(quote_ident({}), {})").format(name, value))


def has_rows(table: str) -> bool:
    return bool(_run(sql.SQL("SELECT 1 FROM {} LIMIT 1").format(sql.Identifier(table))))


def copy_out(table: str, columns: list[str], target: IO[bytes]) -> None:
    with _copying("COPY {} ({}) TO STDOUT", table, columns) as copy:
        for block in copy:
            target.write(block)


def copy_in(table: str, columns: list[str], source: IO[bytes]) -> None:
    with _copying("COPY {} ({}) FROM STDIN", table, columns) as copy:
        while block := source.read(CHUNK_BYTES):
            copy.write(block)


def empty(tables: list[str]) -> None:
    _run(sql.SQL("TRUNCATE {}").format(sql.SQL(", ").join(map(sql.Identifier, tables))))


@transaction.atomic
def drop_everything() -> None:
    """Back to before the first migration. PostGIS stays, since only a superuser could install it again."""
    for kind, query in {
        "TABLE": f"SELECT oid::regclass::text FROM pg_class WHERE relkind = 'r' AND {OUR_RELATIONS}",
        "ROUTINE": f"SELECT oid::regprocedure::text FROM pg_proc WHERE {OUR_ROUTINES}",
        "TYPE": f"SELECT oid::regtype::text FROM pg_type WHERE {OUR_TYPES}",
    }.items():
        for (quoted_name,) in _run(query):
            _run(f"DROP {kind} IF EXISTS {quoted_name} CASCADE")


def others_connected(*applications: str) -> bool:
    query = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = ANY({})"
    return bool(_run(sql.SQL(query).format(list(applications))))


@contextmanager
def _copying(command: str, table: str, columns: list[str]) -> Iterator[Any]:
    names = sql.Identifier(table), sql.SQL(", ").join(map(sql.Identifier, columns))
    with (
        connection.wrap_database_errors,
        connection.cursor() as cursor,
        cursor.copy(sql.SQL(command).format(*names)) as copy,
    ):
        yield copy


def _run(query: str | sql.Composed) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(query if isinstance(query, str) else query.as_string(connection.connection))
        return cursor.fetchall() if cursor.description else []
