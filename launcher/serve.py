"""`./run`: the services, the web server and the worker, until a signal stops them or one of them fails."""

from __future__ import annotations

import json
import os
import socket
import time
from contextlib import ExitStack, suppress

from launcher import frontend, services, triton
from launcher.environments import APPLICATION
from launcher.errors import LaunchError
from launcher.health import answers
from launcher.places import data_folder
from launcher.processes import LOOPBACK, Stopped, running
from launcher.steps import say

ADDRESSES_FILE = "services.json"
WATCH_INTERVAL_S = 0.25
# The servers of a run that was just killed take a moment to let go of their port.
PORT_PATIENCE_S = 3
# With one, every read waits while an edit or a 3D model is worked out.
WEB_PROCESSES = 2


def serve(port: int, *, with_triton: bool) -> None:
    _check_port(port)
    planlift = APPLICATION.install() / "planlift"
    frontend.build()
    data = data_folder()
    with suppress(Stopped), ExitStack() as stack:
        started = stack.enter_context(services.serving(data))
        say(f"Data is kept in {data}")
        address = os.environ.get("PLANLIFT_URL") or f"http://{LOOPBACK}:{port}"
        variables = {**started.variables, "PLANLIFT_URL": address}
        (data / ADDRESSES_FILE).touch(0o600)
        (data / ADDRESSES_FILE).write_text(json.dumps(variables))
        stack.callback((data / ADDRESSES_FILE).unlink, missing_ok=True)

        processes = list(started.processes)
        if with_triton:
            server, variables["PLANLIFT_TRITON_URL"] = stack.enter_context(
                triton.serving(data / "triton.log")
            )
            processes.append(server)
            say(f"Triton is serving the network at {variables['PLANLIFT_TRITON_URL']}")

        variables["PYTHONUNBUFFERED"] = "1"
        variables["PLANLIFT_WEB_PROCESSES"] = os.environ.get("PLANLIFT_WEB_PROCESSES") or str(WEB_PROCESSES)
        command = [str(planlift), "serve", "--host", LOOPBACK, "--port", str(port)]
        web = stack.enter_context(running("The web server", command, variables=variables))
        # Together, so that the network is loaded by the time that anyone can upload.
        worker = stack.enter_context(running("The worker", [planlift, "worker"], variables=variables))
        web.wait_until(lambda: answers(LOOPBACK, port, "/healthz"))
        say("Ctrl-C stops everything.")
        while True:
            for process in (*processes, web, worker):
                process.check_alive()
            time.sleep(WATCH_INTERVAL_S)


def running_variables() -> dict[str, str]:
    """How another command reaches the services of a `./run` that is serving this data folder, if one is."""
    # The file is absent or empty while that run starts.
    with suppress(OSError, ValueError):
        # A run that was killed leaves its file behind.
        if services.is_claimed(data_folder()):
            return dict(json.loads((data_folder() / ADDRESSES_FILE).read_text()))
    return {}


def _check_port(port: int) -> None:
    deadline = time.monotonic() + PORT_PATIENCE_S
    while True:
        try:
            socket.create_server((LOOPBACK, port)).close()
            return
        except OSError as error:
            if time.monotonic() > deadline:
                raise LaunchError(
                    f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}. If planlift is running "
                    "there already, use that one. Otherwise choose another port with ./run --port N."
                ) from error
            time.sleep(WATCH_INTERVAL_S)
