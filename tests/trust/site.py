"""planlift's own commands, run as real processes over one database and one file store."""

import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import psycopg

from launcher.health import answers
from launcher.processes import LOOPBACK, free_port, running
from launcher.services import SOCKETS_PARENT
from tests.browser.installation import empty_database
from tests.trust.visitor import PATIENCE_S, Visitor

PLANLIFT = [sys.executable, "-m", "planlift"]


class Site:
    def __init__(self, folder, stack, variables):
        folder.mkdir(exist_ok=True)
        self.folder, self.stack = folder, stack
        # A killed worker leaves a socket in TMPDIR, and the folder's own path is too long for one.
        temporary = stack.enter_context(TemporaryDirectory(dir=SOCKETS_PARENT))
        self.variables = {"PLANLIFT_DATA": str(folder / "data"), "TMPDIR": temporary, **variables}

    @property
    def files(self):
        return Path(self.variables["PLANLIFT_DATA"]) / "files"

    def start(self, *arguments, under=(), **variables):
        """It runs until the site closes, and prints to its `log`."""
        log = self.folder / f"{arguments[0]}-{uuid4().hex[:6]}.log"
        command = [*under, *PLANLIFT, *map(str, arguments)]
        variables = self.variables | variables
        return self.stack.enter_context(
            running(arguments[0], command, variables=variables, log=log, stop_signal=signal.SIGKILL)
        )

    def serve(self):
        """A visitor to a new web server, signed in as the admin."""
        port = free_port()
        return visitor_to(self.start("serve", "--port", port), port)

    def call(self, *arguments, input=None, **variables):
        return subprocess.run(
            [*PLANLIFT, *map(str, arguments)],
            env=os.environ | self.variables | variables,
            input=input,
            capture_output=True,
            timeout=PATIENCE_S,
        )

    def streaming(self, *arguments):
        variables = os.environ | self.variables
        return subprocess.Popen([*PLANLIFT, *arguments], env=variables, stdout=subprocess.PIPE, bufsize=0)

    def succeeds(self, *arguments, **options):
        result = self.call(*arguments, **options)
        assert result.returncode == 0, result.stderr.decode()
        return result.stdout

    def refuses(self, *arguments, **options):
        result = self.call(*arguments, **options)
        assert (result.returncode, b"Traceback" in result.stderr) == (1, False), result.stderr.decode()
        return result.stderr.decode()

    @property
    def database_url(self):
        return self.variables["DATABASE_URL"].replace("postgis:", "postgresql:", 1)

    def query(self, statement, *values):
        with psycopg.connect(self.database_url, autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else None


@contextmanager
def new_site(folder, **variables):
    with ExitStack() as stack:
        yield Site(folder, stack, {"DATABASE_URL": stack.enter_context(empty_database()), **variables})


def visitor_to(server, port):
    server.wait_until(lambda: answers(LOOPBACK, port, "/healthz"))
    visitor = Visitor(f"http://{LOOPBACK}:{port}")
    link = re.search(r"admin account .*?(/accounts/\S+)", server.log.read_text())
    return visitor.become_admin(visitor.url + link[1]) if link else visitor.sign_in()
