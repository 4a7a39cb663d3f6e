"""A real S3 server on loopback, for tests."""

from __future__ import annotations

import json
import secrets
import signal
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from launcher import conda
from launcher.health import answers
from launcher.processes import LOOPBACK, Service, running

PARTS = ("master", "volume", "filer", "s3")


@contextmanager
def serving(folder: Path) -> Iterator[tuple[Service, dict[str, str]]]:
    """Run SeaweedFS, and yield it with the variables that name it. The URL still needs a bucket."""
    keys = {"accessKey": secrets.token_hex(8), "secretKey": secrets.token_hex(16)}
    identities = folder / "identities.json"
    identities.write_text(
        json.dumps({"identities": [{"name": "planlift", "credentials": [keys], "actions": ["Admin"]}]})
    )
    ports = _free_ports([f"{part}.port{kind}" for part in PARTS for kind in ("", ".grpc")])
    command: list[str | Path] = [
        *(conda.TEST_TOOLS.install() / "weed", "server", "-s3", f"-dir={folder}", f"-s3.config={identities}"),
        *(f"-ip={LOOPBACK}", f"-ip.bind={LOOPBACK}", "-master.telemetry=false", "-s3.port.iceberg=0"),
        # With no peers it need not wait for an election.
        *("-master.peers=none", "-master.volumeSizeLimitMB=64", "-volume.max=32", "-volume.preStopSeconds=0"),
        *(f"-{part}.localSocket={part}.sock" for part in ("filer", "s3")),
        *(f"-{name}={port}" for name, port in ports.items()),
    ]
    with ExitStack() as stack:
        # It makes these whatever it is told.
        for part in PARTS:
            leftover = Path(f"/tmp/seaweedfs-{part}-grpc-{ports[f'{part}.port.grpc']}.sock")
            stack.callback(leftover.unlink, missing_ok=True)
        service = stack.enter_context(
            running("SeaweedFS", command, cwd=folder, log=folder / "log", stop_signal=signal.SIGKILL)
        )
        service.wait_until(lambda: answers(LOOPBACK, ports["s3.port"], "/healthz"))
        yield (
            service,
            {
                "PLANLIFT_S3_URL": f"http://{LOOPBACK}:{ports['s3.port']}",
                "PLANLIFT_S3_ACCESS_KEY": keys["accessKey"],
                "PLANLIFT_S3_SECRET_KEY": keys["secretKey"],
            },
        )


def _free_ports(names: list[str]) -> dict[str, int]:
    """All are held until the last is chosen, so that they differ."""
    with ExitStack() as stack:
        return {
            name: stack.enter_context(socket.create_server((LOOPBACK, 0))).getsockname()[1] for name in names
        }
