"""Installations of their own, with durable databases, for the parts that need a server."""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

import psycopg
from playwright.sync_api import APIResponse, Browser, Page, expect

from benchmarks.timing import Cost, timed
from launcher import services
from launcher.health import answers
from launcher.places import CHECKOUT
from launcher.processes import LOOPBACK, running
from tests.browser.installation import Installation, chromium, installed
from tests.editing.editor import NEXT_FRAME

PATIENCE_MS = 600_000
POLL_S = 0.05
# Each look takes the processors from the worker, so a long wait pauses for this share of itself.
POLL_SHARE = 0.01
# A worker that takes less than this share of a processor, for this long, has nothing left to load.
IDLE_SHARE, IDLE_S = 0.05, 0.5
# Playwright's own waits look only every half second.
APPEARED = """([selector, patience]) => new Promise((done, fail) => {
    setTimeout(() => fail(new Error(`${selector} did not appear`)), patience);
    const look = () => document.querySelector(selector) && done(observer.disconnect());
    const observer = new MutationObserver(look);
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    look();
})"""

type Member = Mapping[str, str]


@dataclass(frozen=True)
class Site:
    installation: Installation
    browser: Browser
    visitor: Page

    @contextmanager
    def page(self, member: Member | None = None, **options: Any) -> Iterator[Page]:
        with self.installation.page(self.browser, member and member["session"], **options) as page:
            page.context.set_default_timeout(PATIENCE_MS)
            # What the page was to show will never come, and closing it ends the long wait for that.
            page.on("response", lambda answer: page.close() if answer.status >= 500 else None)
            yield page

    def ask(self, member: Member, path: str, method: str = "GET", **options: Any) -> APIResponse:
        return self.visitor.request.fetch(
            f"/api/{path}/",
            method=method,
            headers={"Authorization": f"Bearer {member['token']}"},
            timeout=PATIENCE_MS,
            fail_on_status_code=True,
            **options,
        )

    def timed(self, work: Callable[[], object], repeats: int = 1) -> Cost:
        """With the web server's CPU time and memory."""
        return timed(work, repeats, self.installation.server_pid)

    @contextmanager
    def worker(self) -> Iterator[None]:
        """One that has started, and has done all that was waiting."""
        with self.installation.worker() as worker:
            self.drain()
            polled(
                lambda: timed(lambda: time.sleep(IDLE_S), pid=worker.pid),
                lambda cost: cost.cpu_s < IDLE_SHARE * cost.wall_s,
            )
            yield

    def drain(self) -> None:
        """Wait until no job is queued. Those that prepare meshes and publications are in no API."""
        url = urlsplit(self.installation.variables["DATABASE_URL"])._replace(scheme="postgresql").geturl()
        with psycopg.connect(url, autocommit=True) as database:
            polled(
                lambda: database.execute("SELECT task_name, status FROM procrastinate_jobs").fetchall(),
                lambda jobs: not jobs,
            )


def polled[T](look: Callable[[], T], is_ready: Callable[[T], bool]) -> T:
    began = time.monotonic()
    while not is_ready(found := look()):
        waited_s = time.monotonic() - began
        if waited_s > PATIENCE_MS / 1000:
            raise TimeoutError(f"This has not changed as it should: {found}")
        time.sleep(max(POLL_S, POLL_SHARE * waited_s))
    return found


def appeared(page: Page, selector: str) -> None:
    """Wait until an element is there and painted."""
    page.evaluate(APPEARED, [selector, PATIENCE_MS])
    page.evaluate(NEXT_FRAME)


def drawn(page: Page, label: str) -> None:
    appeared(page, f'[aria-label="{label}"][aria-busy="false"]')


@contextmanager
def own_data() -> Iterator[Path]:
    """An empty data folder. Meanwhile, no variable leads to an installation that is in use."""
    with TemporaryDirectory(prefix="planlift-benchmark-") as data, patch.dict(os.environ):
        for name in ("DATABASE_URL", "VALKEY_URL", "PLANLIFT_URL", "PLANLIFT_S3_URL"):
            os.environ.pop(name, None)
        yield Path(data)


@contextmanager
def launched(data: Path, port: int) -> Iterator[int]:
    """A real `./run`, once it serves. Gives its process ID."""
    command = [str(CHECKOUT / "run"), "--port", str(port)]
    with running("./run", command, variables={"PLANLIFT_DATA": str(data)}, log=data / "run.log") as run:
        run.wait_until(lambda: answers(LOOPBACK, port, "/readyz"))
        yield run.process.pid


@contextmanager
def throw_away_site() -> Iterator[Site]:
    """A web server with no worker, and Chromium."""
    expect.set_options(timeout=PATIENCE_MS)
    with own_data() as data, services.serving(data) as started:
        os.environ.update(started.variables)
        with installed() as installation, chromium() as browser, installation.page(browser) as visitor:
            # A server's first request loads its code, which no later one waits for.
            visitor.goto("/")
            yield Site(installation, browser, visitor)
