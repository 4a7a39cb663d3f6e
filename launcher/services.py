"""The services around one data folder, and the variables that tell planlift where they are."""

from __future__ import annotations

import fcntl
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from launcher import conda, postgres, valkey
from launcher.errors import LaunchError
from launcher.processes import POLL_S, Service

# The database of a run that was killed takes a moment to close.
LOCK_PATIENCE_S = 3
# A socket's path holds about 100 bytes, which rules out the data folder and some values of TMPDIR.
SOCKETS_PARENT = "/tmp"


@dataclass(frozen=True)
class Services:
    variables: dict[str, str]
    processes: list[Service]


@contextmanager
def serving(data: Path, *, throw_away: bool = False) -> Iterator[Services]:
    """Start the services that the caller's variables do not name. A throw-away run starts its own of each."""
    conda.SERVICES.install()
    with ExitStack() as stack:
        lock = stack.enter_context(_claim(data))
        sockets = Path(
            stack.enter_context(tempfile.TemporaryDirectory(prefix="planlift-", dir=SOCKETS_PARENT))
        )
        services = Services({**postgres.library_variables(), "PLANLIFT_DATA": str(data)}, [])
        for name, server in {
            "DATABASE_URL": postgres.serving(data, sockets, lock, durable=not throw_away),
            "VALKEY_URL": valkey.serving(data, sockets),
        }.items():
            if throw_away or not os.environ.get(name):
                process, services.variables[name] = stack.enter_context(server)
                services.processes.append(process)
        yield services


@contextmanager
def _claim(data: Path) -> Iterator[int]:
    """Hold the data folder. The kernel lets go of the lock when its holders end, so it is never stale."""
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        (data / "run.lock").touch(0o600)
        lock = (data / "run.lock").open("a+")
    except OSError as error:
        raise LaunchError(f"Cannot use {data} as the data folder: {error.strerror}.") from error
    with lock:
        deadline = time.monotonic() + LOCK_PATIENCE_S
        while not _try_lock(lock.fileno()):
            if time.monotonic() > deadline:
                lock.seek(0)
                raise LaunchError(
                    f"Another ./run (process {lock.read()}) is using the data folder {data}. "
                    "Stop it, or set PLANLIFT_DATA to another folder."
                )
            time.sleep(POLL_S)
        lock.truncate(0)
        lock.write(str(os.getpid()))
        lock.flush()
        yield lock.fileno()


def is_claimed(data: Path) -> bool:
    try:
        with (data / "run.lock").open() as lock:
            return not _try_lock(lock.fileno())
    except OSError:
        return False


def _try_lock(file: int) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
