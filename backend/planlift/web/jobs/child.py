"""A warm process for the heavy work, so that a crash or a hang costs one job and never the worker."""

import contextlib
import logging
import logging.config
import multiprocessing
import os
import signal
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from planlift.errors import LimitExceeded, NoPlanFound, PlanliftError, UnreadableFile
from planlift.progress import Progress, Stage
from planlift.web import logs
from planlift.web.orphans import end_with_parent

# How soon a job notices that it was deleted, or that the worker is stopping.
WATCH_INTERVAL_S = 0.5
EXIT_PATIENCE_S = 1.0
# The same file would give these again.
HOPELESS = (UnreadableFile, LimitExceeded)

log = logging.getLogger(__name__)


class WorkFailed(PlanliftError):
    """The work ended without a result."""


def explain(error: Exception) -> str:
    """Why work failed, for its user. Only planlift's own errors are written for them to read."""
    if isinstance(error, PlanliftError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"The server could not read or write a file ({error.strerror}). Tell its admin, then retry."
    if isinstance(error, MemoryError):
        return "The server is short of memory for this."
    return "planlift met a fault of its own. The worker's log has the details."


@dataclass(frozen=True)
class _Outcome:
    result: Any = None
    message: str = ""
    """For the user. Empty when the work succeeded."""
    trace: str = ""
    kind: type[PlanliftError] = WorkFailed


class Child:
    """Runs one call at a time. Functions, arguments and results cross by pickling."""

    def __init__(
        self, name: str, prepare: Callable[[], None] | None, silence_limit_s: float, niceness: int = 0
    ) -> None:
        self._name, self._prepare = name, prepare
        self._silence_limit_s, self._niceness = silence_limit_s, niceness
        self._start()

    def call[R](self, work: Callable[[Progress], R], progress: Progress, watch: Callable[[], None]) -> R:
        """Return `work(progress)`. `watch` is called while waiting, and abandons the work by raising."""
        if not self._process.is_alive():
            self._restart()
        try:
            self._pipe.send(work)
            outcome = self._await(progress, watch)
        except (EOFError, ConnectionError) as error:
            self._restart()
            raise WorkFailed(
                "Processing stopped unexpectedly. The file may be damaged, or the server short of memory."
            ) from error
        except BaseException:
            self._restart()
            raise
        if outcome.trace:
            log.error("A job failed:\n%s", outcome.trace)
        if outcome.message:
            raise outcome.kind(outcome.message)
        result: R = outcome.result
        return result

    def stop(self, patience_s: float = EXIT_PATIENCE_S) -> None:
        # An idle child ends by itself when the pipe closes, and cleans up after its libraries.
        self._pipe.close()
        self._process.join(patience_s)
        self._process.kill()
        self._process.join()

    def _await(self, progress: Progress, watch: Callable[[], None]) -> _Outcome:
        heard = time.monotonic()
        while time.monotonic() - heard < self._silence_limit_s:
            if not self._pipe.poll(WATCH_INTERVAL_S):
                watch()
                continue
            message = self._pipe.recv()
            if isinstance(message, _Outcome):
                return message
            progress(*message)
            heard = time.monotonic()
        raise WorkFailed(
            f"Processing made no progress for {self._silence_limit_s:g} seconds and was stopped."
        )

    def _start(self) -> None:
        # Forked from the worker itself, it would share its database connections and its threads' locks.
        context = multiprocessing.get_context("forkserver")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(
            target=_serve, args=(far_end, self._prepare, self._niceness), name=self._name, daemon=True
        )
        self._process.start()
        far_end.close()

    def _restart(self) -> None:
        self.stop(0)
        self._start()


def _serve(pipe: Connection, prepare: Callable[[], None] | None, niceness: int) -> None:
    # Ctrl-C reaches the whole process group. The worker must put the job back before this process goes.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(niceness)
    # Pyomo makes a lock as it loads. In any other context that has a name, and leaks when this is killed.
    multiprocessing.set_start_method("fork", force=True)
    logging.config.dictConfig(logs.configuration())
    end_with_parent()
    with contextlib.suppress(OSError):
        # When memory runs out, Linux then kills this process and not the database.
        Path("/proc/self/oom_score_adj").write_text("1000")
        Path("/proc/self/comm").write_text(multiprocessing.current_process().name)

    def progress(stage: Stage, done: float) -> None:
        pipe.send((stage, done))

    # What stops the warm-up, such as Triton being down, stops a job too, and is reported there.
    with contextlib.suppress(Exception):
        if prepare:
            prepare()
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_attempt(pipe.recv(), progress))


def _attempt(work: Callable[[Progress], Any], progress: Progress) -> _Outcome:
    try:
        return _Outcome(work(progress))
    except PlanliftError as error:
        kind = next((each for each in (NoPlanFound, *HOPELESS) if isinstance(error, each)), WorkFailed)
        return _Outcome(message=str(error), kind=kind)
    except Exception as error:
        return _Outcome(message=explain(error), trace=traceback.format_exc())
