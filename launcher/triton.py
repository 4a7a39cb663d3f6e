"""A real Triton server on the CPU, from NVIDIA's wheel, serving inference/repository/."""

from __future__ import annotations

import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from launcher import conda
from launcher.environments import TRITON_SERVER
from launcher.health import answers
from launcher.places import CHECKOUT
from launcher.processes import LOOPBACK, Service, free_port, running

REPOSITORY = CHECKOUT / "inference" / "repository"
ONNX_RUNTIME_BACKEND = CHECKOUT / "inference" / "triton_backends" / "onnxruntime"
LIBRARIES = conda.site_packages(TRITON_SERVER.prefix)
SERVER = LIBRARIES / "pytriton" / "tritonserver"
# It takes a few seconds. When its backend cannot start, Triton waits for ever and does not exit.
START_LIMIT_S = 60


@contextmanager
def serving(log: Path, grpc_port: int = 0) -> Iterator[tuple[Service, str]]:
    """Run Triton on loopback, on a free port unless one is given, and yield it with its gRPC address."""
    TRITON_SERVER.install()
    grpc_port, http_port = grpc_port or free_port(), free_port()
    with tempfile.TemporaryDirectory(prefix="planlift-triton-") as scratch:
        backends, repository = Path(scratch) / "backends", Path(scratch) / "repository"
        _lay_out_backends(backends)
        # Triton hands the path to its backend through a shell, unquoted, and the checkout's may hold spaces.
        repository.symlink_to(REPOSITORY)
        command: list[str | Path] = [
            SERVER / "bin" / "tritonserver",
            f"--model-repository={repository}",
            f"--backend-directory={backends}",
            f"--grpc-address={LOOPBACK}",
            f"--grpc-port={grpc_port}",
            f"--http-address={LOOPBACK}",
            f"--http-port={http_port}",
            "--allow-metrics=false",
            "--exit-timeout-secs=3",
        ]
        variables = {
            # The backend's Python takes its libraries from the environment that comes first on PATH.
            **TRITON_SERVER.variables(),
            "PYTHONHOME": str(conda.PYTHON.prefix),
            "LD_LIBRARY_PATH": f"{conda.PYTHON.prefix / 'lib'}:{LIBRARIES / 'nvidia_pytriton.libs'}",
            "ORT_DISABLE_TELEMETRY": "1",
        }
        # SIGKILL would leave its shared memory behind.
        with running(
            "Triton", command, variables=variables, log=log, orphan_signal=signal.SIGTERM
        ) as service:
            service.wait_until(lambda: answers(LOOPBACK, http_port, "/v2/health/ready"), START_LIMIT_S)
            yield service, f"{LOOPBACK}:{grpc_port}"


def _lay_out_backends(backends: Path) -> None:
    """The wheel has only the Python backend. Ours stands in for the ONNX Runtime one under the same name."""
    shutil.copytree(SERVER / "backends" / "python", backends / "python")
    stub = SERVER / "python_backend_stubs" / conda.PYTHON_VERSION / "triton_python_backend_stub"
    shutil.copy(stub, backends / "python")
    shutil.copytree(ONNX_RUNTIME_BACKEND, backends / "onnxruntime")
