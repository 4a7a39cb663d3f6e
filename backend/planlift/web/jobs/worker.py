"""The worker process: four queues, each with its own child, and a watch for jobs whose worker died."""

import asyncio
import contextlib
import logging
import signal
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import procrastinate
import psycopg
from channels.layers import get_channel_layer
from django.db import Error, connection
from procrastinate.contrib.django.utils import connector_params
from procrastinate.exceptions import ConnectorException
from procrastinate.worker import Worker
from psycopg_pool import AsyncConnectionPool

from planlift.web.database import POOL_PATIENCE
from planlift.web.exports.models import delete_expired
from planlift.web.exports.run import EXPORT_TASK, run_export
from planlift.web.files.discard import discard_overdue
from planlift.web.files.store import the_store
from planlift.web.jobs.ahead import MESHES_TASK, PART_TASK
from planlift.web.jobs.child import Child
from planlift.web.jobs.crew import EXPORTING
from planlift.web.jobs.presence import HEARTBEAT_S, STALLED_AFTER_S
from planlift.web.jobs.queue import TASK
from planlift.web.jobs.run import run_job
from planlift.web.jobs.run_ahead import run_meshes, run_part
from planlift.web.jobs.scratch import sweep

RETRY_WAIT_S = 2
# New jobs are announced at once, but those that are put back are not.
POLL_S = 1.0
TIDY_INTERVAL_S = 10.0

log = logging.getLogger(__name__)


def work(children: Mapping[str, Child], alive_file: Path | None = None) -> None:
    """Run jobs until SIGINT or SIGTERM. A job in hand is put back in the queue."""
    # Loaded now, so that the first job does not wait for it.
    get_channel_layer()
    stopping = threading.Event()
    # An app of its own: jobs that this one queues go through Django's connection, inside its transactions.
    app = procrastinate.App(connector=procrastinate.PsycopgConnector(pool_factory=_pool))
    # With no limit: a job counts its own attempts, and fails with a reason after too many.
    retry = procrastinate.RetryStrategy(wait=RETRY_WAIT_S)

    @app.task(name=TASK, pass_context=True, retry=retry)
    def run(context: procrastinate.JobContext, job_id: str) -> None:
        run_job(job_id, children[context.job.queue], stopping)

    @app.task(name=EXPORT_TASK, retry=retry)
    def export(export_id: str) -> None:
        run_export(export_id, children[EXPORTING], stopping)

    @app.task(name=MESHES_TASK)
    def meshes(revision_id: str) -> None:
        run_meshes(revision_id, children[EXPORTING], stopping)

    @app.task(name=PART_TASK)
    def part(publication_id: str, kind: str, floor_id: str) -> None:
        run_part(publication_id, kind, floor_id, children[EXPORTING], stopping)

    asyncio.run(_work_until_signalled(app, list(children), stopping, alive_file))


async def requeue_stalled(app: procrastinate.App) -> None:
    """procrastinate only finds them."""
    for job in await app.job_manager.get_stalled_jobs(seconds_since_heartbeat=STALLED_AFTER_S):
        # Another worker may have put it back first.
        with contextlib.suppress(ConnectorException):
            await app.job_manager.retry_job(job)


def _pool(**options: Any) -> AsyncConnectionPool:
    async def check(pooled: psycopg.AsyncConnection[Any]) -> None:
        """As `database.check_connection` does for Django's pool."""
        try:
            await AsyncConnectionPool.check_connection(pooled)
        except psycopg.Error:
            await pool.drain()
            raise

    options.update(POOL_PATIENCE, kwargs=connector_params(), min_size=1, max_size=4, check=check)
    pool: AsyncConnectionPool = AsyncConnectionPool(**options)
    return pool


def _around_task(task: Callable[[], Any], context: procrastinate.JobContext, worker: Worker) -> Any:
    try:
        return task()
    except Exception:
        # procrastinate tries once to put the job back. If that fails too, it stays taken for as long as its
        # worker lives, so this one signs off and another takes its place.
        worker.stop()  # type: ignore[no-untyped-call]
        raise
    finally:
        connection.close()


async def _work_until_signalled(
    app: procrastinate.App, queues: list[str], stopping: threading.Event, alive_file: Path | None
) -> None:
    async with app.open_async():
        tasks = [asyncio.create_task(_serve_queue(app, queue, stopping)) for queue in queues]
        tasks += map(asyncio.create_task, (_watch_for_stalls(app, alive_file), _keep_tidy()))

        def stop() -> None:
            if not stopping.is_set():
                stopping.set()
                for task in tasks:
                    task.cancel()

        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop)
        finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        stop()
        await asyncio.wait(tasks)
        for task in finished:
            if not task.cancelled():
                task.result()


async def _serve_queue(app: procrastinate.App, queue: str, stopping: threading.Event) -> None:
    """procrastinate's worker ends when it loses the database, so it is started again."""
    while not stopping.is_set():
        with contextlib.suppress(ConnectorException):
            await app.run_worker_async(
                queues=[queue],
                name=queue,
                delete_jobs="always",
                fetch_job_polling_interval=POLL_S,
                install_signal_handlers=False,
                update_heartbeat_interval=HEARTBEAT_S,
                stalled_worker_timeout=STALLED_AFTER_S,
                task_middleware=[_around_task],
            )
        if not stopping.is_set():
            await asyncio.sleep(POLL_S)


async def _watch_for_stalls(app: procrastinate.App, alive_file: Path | None) -> None:
    while True:
        with contextlib.suppress(ConnectorException, OSError):
            await requeue_stalled(app)
            if alive_file:
                alive_file.touch()
        await asyncio.sleep(HEARTBEAT_S)


def _tidy() -> None:
    for chore in (sweep, the_store.tidy, delete_expired, discard_overdue):
        try:
            chore()
        except (Error, OSError) as error:
            log.warning("Tidying up has to wait: %s", error)
            break
    connection.close()


async def _keep_tidy() -> None:
    while True:
        await asyncio.to_thread(_tidy)
        await asyncio.sleep(TIDY_INTERVAL_S)
