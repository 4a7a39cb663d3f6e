"""A real installation for Chromium to use: its own database, web server and worker."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
from playwright.sync_api import sync_playwright

from launcher import frontend
from launcher.places import CHECKOUT
from planlift.model.document import dump_building, dump_floor

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}


@dataclass
class Installation:
    url: str
    admin_link: str
    variables: dict
    server_pid: int
    stack: ExitStack = field(repr=False)
    has_admin: bool = False

    def worker(self, **variables):
        return planlift("worker", variables=self.variables | variables)

    def add_floor(self, content, roles=("owner",)):
        """A new project with one floor and no drawing. Gives its ID, and a signed-in member for each role."""
        return self._seed("floor", dump_floor(content), roles)

    def add_building(self, content, roles=("owner",)):
        """The same for a building of several floors, which wait to be aligned unless a viewer is first."""
        return self._seed("building", dump_building(content), roles)

    def _seed(self, kind, document, roles):
        print(json.dumps([kind, document.decode(), roles]), file=self._seeder.stdin, flush=True)
        return json.loads(self._seeder.stdout.readline())

    @cached_property
    def _seeder(self):
        return self.stack.enter_context(python("tests.browser.seeder", variables=self.variables))

    @contextmanager
    def page(self, browser, session=None, **options):
        """Fails on a script error, a policy violation, a 5xx or an outside request."""
        faults = []
        options = {"viewport": DESKTOP, "base_url": self.url, "locale": "en-GB"} | options
        with browser.new_context(**options) as context:
            if session:
                context.add_cookies([{"name": "planlift_session", "value": session, "url": self.url}])
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error.stack))
            page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
            page.on("response", lambda answer: answer.status >= 500 and faults.append(answer.url))
            page.on("request", lambda sent: sent.url.startswith(self.url) or faults.append(sent.url))
            yield page
        assert faults == [], faults


def planlift(*arguments, variables):
    return python("planlift", *arguments, variables=variables)


@contextmanager
def python(*arguments, variables):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-m", *arguments], env=variables, cwd=CHECKOUT, **pipes
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(20)
            finally:
                process.kill()


@contextmanager
def empty_database():
    name = f"browser_{uuid4().hex}"
    server = urlsplit(os.environ["DATABASE_URL"])._replace(scheme="postgresql")
    with psycopg.connect(server.geturl(), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield server._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def installed():
    """A server with no worker, so that each test decides when work starts."""
    frontend.build()
    with ExitStack() as stack:
        variables = os.environ | {
            "DATABASE_URL": stack.enter_context(empty_database()),
            "PLANLIFT_DATA": stack.enter_context(TemporaryDirectory(prefix="planlift-browser-")),
        }
        server = stack.enter_context(planlift("serve", "--port", "0", variables=variables))
        url, admin_link = (re.search(r"http://\S+", server.stdout.readline())[0] for _ in range(2))
        yield Installation(url, admin_link, variables, server.pid, stack)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
        )
