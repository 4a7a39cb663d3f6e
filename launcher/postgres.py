"""A private PostgreSQL cluster that listens only on a Unix socket."""

from __future__ import annotations

import os
import pwd
import shutil
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from launcher import conda
from launcher.errors import LaunchError
from launcher.places import AS_ROOT
from launcher.processes import Service, running
from launcher.steps import call, exclusive, say

ACCOUNT = "planlift"
CLUSTER = "postgres"
ROLE = "planlift"
# The database that every new cluster has. Nothing else lives in this cluster.
DATABASE = "postgres"
# Stated, so that the caller's PGPORT cannot rename the socket.
PORT = 5432
STATUS_LINE = 7
THROW_AWAY_SETTINGS = ("fsync=off", "synchronous_commit=off", "full_page_writes=off")
# A failed statement, and the details of an error, quote values: sessions, and the names of people's rooms.
DISCREET_SETTINGS = ("log_min_error_statement=panic", "log_error_verbosity=terse")
# As root, PostgreSQL is started inside its folder and names it this way. The folders above can then stay
# closed to its account.
CLUSTER_AS_SEEN_BY_ACCOUNT = "/proc/self/cwd"


@contextmanager
def serving(data: Path, sockets: Path, data_lock: int, *, durable: bool) -> Iterator[tuple[Service, str]]:
    """Run the cluster in `data`, creating it the first time, and yield it with its URL."""
    programs = conda.SERVICES.install()
    account = _system_account() if AS_ROOT else None
    cluster = data / CLUSTER
    log = data / "postgres.log"
    if not exists(data):
        _create(programs, cluster, log, account, durable=durable)
    if account:
        os.chown(sockets, account.pw_uid, account.pw_gid)

    # Every PostgreSQL process inherits the lock that we now hold, so none is left from an earlier run.
    status = cluster / "postmaster.pid"
    status.unlink(missing_ok=True)
    settings = ["listen_addresses=", f"port={PORT}", f"unix_socket_directories={sockets}"]
    settings += (*DISCREET_SETTINGS, *(() if durable else THROW_AWAY_SETTINGS))
    with running(
        "PostgreSQL",
        [programs / "postgres", *_location(cluster), *(f"--{setting}" for setting in settings)],
        variables={**library_variables(), "LC_ALL": "C"},
        cwd=cluster,
        log=log,
        account=account,
        # SIGTERM would wait for every client to leave.
        stop_signal=signal.SIGINT,
        orphan_signal=signal.SIGINT,
        inherited_files=[data_lock],
    ) as service:
        service.wait_until(lambda: _is_ready(status))
        yield service, f"postgis://{ROLE}@{quote(str(sockets), safe='')}:{PORT}/{DATABASE}"


def exists(data: Path) -> bool:
    return (data / CLUSTER).exists()


def library_variables() -> dict[str, str]:
    """Where Django and PostGIS find the spatial libraries and their data."""
    prefix = conda.SERVICES.prefix
    return {
        "GDAL_LIBRARY_PATH": str(prefix / "lib" / "libgdal.so"),
        "GEOS_LIBRARY_PATH": str(prefix / "lib" / "libgeos_c.so"),
        "GDAL_DATA": str(prefix / "share" / "gdal"),
        "PROJ_DATA": str(prefix / "share" / "proj"),
        "PROJ_NETWORK": "OFF",
    }


def _create(
    programs: Path, cluster: Path, log: Path, account: pwd.struct_passwd | None, *, durable: bool
) -> None:
    # Made under another name, so that a first start that is cut short leaves no half-made cluster.
    draft = cluster.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    if account:
        os.chown(draft, account.pw_uid, account.pw_gid)
    # No password: only the owner of the socket's folder can connect. The built-in locale keeps indexes valid
    # when the system's C library changes.
    options = [f"--username={ROLE}", "--auth-local=trust", "--auth-host=reject", "--encoding=UTF8"]
    options += ["--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
    options += [] if durable else ["--no-sync"]
    command: list[str | Path] = [programs / "initdb", *_location(draft), *options]
    with running("initdb", command, variables={"LC_ALL": "C"}, cwd=draft, log=log, account=account) as initdb:
        initdb.wait_for_success()
    draft.rename(cluster)


def _location(cluster: Path) -> Sequence[str]:
    return "-D", CLUSTER_AS_SEEN_BY_ACCOUNT if AS_ROOT else str(cluster)


def _is_ready(status: Path) -> bool:
    try:
        return status.read_text().splitlines()[STATUS_LINE].strip() == "ready"
    except (FileNotFoundError, IndexError):
        return False


def _system_account() -> pwd.struct_passwd:
    """PostgreSQL refuses root, and `nobody` would share the database with every service that uses it."""
    with exclusive("account"):
        if ACCOUNT not in {entry.pw_name for entry in pwd.getpwall()}:
            useradd = shutil.which("useradd", path=f"{os.environ['PATH']}:/usr/sbin:/sbin")
            if not useradd:
                raise LaunchError(f"PostgreSQL cannot run as root. Create an account named {ACCOUNT} for it.")
            say(f"Creating the system account {ACCOUNT}, for PostgreSQL")
            call(useradd, "--system", "--home-dir=/nonexistent", "--shell=/usr/sbin/nologin", ACCOUNT)
    return pwd.getpwnam(ACCOUNT)
