"""Running the web application in uvicorn, in one process or several that share a port."""

import gc
import socket
import sys
from contextlib import suppress
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from planlift.web import logs
from planlift.web.orphans import end_with_parent

# uvicorn's own 5 s would have it kill a process that is only busy, or still starting.
HEALTH_PATIENCE_S = 60
# Longer than proxies and browsers keep a connection, or one may send on it just as it is closed.
KEEP_ALIVE_S = 130
# A read lets go of Python's lock at each query, and would wait 5 ms to get it back from a mesh or an edit.
SWITCH_INTERVAL_S = 0.0005


def run(listener: socket.socket, processes: int) -> None:
    config = uvicorn.Config(
        f"{__name__}:application",
        factory=True,
        workers=processes,
        lifespan="off",
        log_config=logs.configuration(),
        # It would log whole addresses, and links hold their secrets there.
        access_log=False,
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_S,
        timeout_graceful_shutdown=3,
        timeout_worker_healthcheck=HEALTH_PATIENCE_S,
    )
    with suppress(KeyboardInterrupt):
        if processes > 1:
            Multiprocess(config, [listener]).run()
        else:
            uvicorn.Server(config).run([listener])


def application() -> Any:
    from django.urls import reverse

    from planlift.web import asgi

    end_with_parent()
    # Loads every view, which the first request would otherwise wait for.
    reverse("alive")
    # What is loaded by now lives for ever, so the collector need not walk it again.
    gc.freeze()
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    return asgi.application
