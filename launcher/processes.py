"""Child processes that end when `./run` does, however it ends."""

from __future__ import annotations

import ctypes
import os
import pwd
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from launcher.errors import LaunchError

LOOPBACK = "127.0.0.1"
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# Long enough for crash recovery or a migration on a busy machine. A process that exits is noticed at once.
START_LIMIT_S = 300
# Enough to finish a request or a checkpoint. A job that is cut off is retried at the next start.
STOP_LIMIT_S = 8
POLL_S = 0.03
LOG_LINES_SHOWN = 30
PR_SET_PDEATHSIG = 1


@dataclass(frozen=True)
class Service:
    title: str
    process: subprocess.Popen[bytes]
    log: Path | None

    def check_alive(self) -> None:
        if self.process.poll() is not None:
            raise self._failure(f"stopped with exit code {self.process.returncode}")

    def wait_until(self, ready: Callable[[], bool], limit_s: float = START_LIMIT_S) -> None:
        deadline = time.monotonic() + limit_s
        while not ready():
            self.check_alive()
            if time.monotonic() > deadline:
                raise self._failure(f"was not ready after {limit_s} s")
            time.sleep(POLL_S)

    def wait_for_success(self) -> None:
        if self.process.wait():
            self.check_alive()

    def _failure(self, what: str) -> LaunchError:
        lines = self.log.read_text(errors="replace").splitlines()[-LOG_LINES_SHOWN:] if self.log else []
        return LaunchError("\n".join([*lines, f"{self.title} {what}."]))


@contextmanager
def running(
    title: str,
    command: Sequence[str | Path],
    *,
    variables: Mapping[str, str] | None = None,
    cwd: Path | None = None,
    log: Path | None = None,
    account: pwd.struct_passwd | None = None,
    stop_signal: signal.Signals = signal.SIGTERM,
    orphan_signal: signal.Signals = signal.SIGKILL,
    inherited_files: Sequence[int] = (),
    foreground: bool = False,
) -> Iterator[Service]:
    """Run a process for the length of the block. It gets `orphan_signal` if this process is killed.

    Unless it is in the foreground it leaves the terminal's process group, so that Ctrl-C reaches `./run`
    alone and the services stop in order, the database last. It stays in the session: Linux may share
    processors equally between sessions, and then heeds the worker's niceness only within one.
    """
    if log:
        log.touch(mode=0o600)
    output = log.open("wb") if log else None
    process = subprocess.Popen(
        command,
        cwd=cwd,
        env={**os.environ, **(variables or {})},
        stdin=None if foreground else subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        user=account.pw_uid if account else None,
        group=account.pw_gid if account else None,
        extra_groups=[] if account else None,
        pass_fds=inherited_files,
        preexec_fn=_preparation(orphan_signal, foreground=foreground),
    )
    try:
        yield Service(title, process, log)
    finally:
        process.send_signal(stop_signal)
        with suppress(subprocess.TimeoutExpired):
            process.wait(STOP_LIMIT_S)
        process.kill()
        # The group also holds whatever the process started and left behind.
        if not foreground:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        if output:
            output.close()


def _preparation(orphan_signal: signal.Signals, *, foreground: bool) -> Callable[[], None]:
    prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None

    def prepare() -> None:
        if prctl:
            prctl(PR_SET_PDEATHSIG, int(orphan_signal))
        if not foreground:
            os.setpgid(0, 0)
            # A terminal may be set to stop a background group that prints.
            signal.signal(signal.SIGTTOU, signal.SIG_IGN)

    return prepare


class Stopped(BaseException):
    """A signal asked `./run` to stop."""

    def __init__(self, number: int) -> None:
        self.number = number


def raise_on_stop_signals() -> None:
    def stop(number: int, _frame: object) -> None:
        # A second Ctrl-C must not cut the clean-up short.
        for other in STOP_SIGNALS:
            signal.signal(other, lambda *_: None)
        raise Stopped(number)

    for number in STOP_SIGNALS:
        # nohup ignores SIGHUP so that the server outlives its terminal.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])
