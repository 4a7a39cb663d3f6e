"""Programs from conda-forge. Each set has its own prefix, so a command installs only those it uses."""

from __future__ import annotations

import importlib.util
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from launcher.errors import LaunchError
from launcher.places import PROGRAMS
from launcher.steps import call, outdated, say

# The newest release that still runs on Python 3.9.
RATTLER = "py-rattler==0.25.0"


@dataclass(frozen=True)
class Programs:
    name: str
    title: str
    specs: tuple[str, ...]

    @property
    def prefix(self) -> Path:
        return PROGRAMS / self.name

    def install(self) -> Path:
        """Install the set unless it is up to date, and return its folder of executables."""
        with outdated(self.name, self.prefix, self.specs) as needed:
            if needed:
                rattler = _install_rattler()
                say(f"Installing {self.title}")
                shutil.rmtree(self.prefix, ignore_errors=True)
                installer = (sys.executable, "-m", "launcher.conda_install")
                call(*installer, self.prefix, *self.specs, variables={"PYTHONPATH": str(rattler)})
        return self.prefix / "bin"


PYTHON_VERSION = "3.12"
# GDAL is loaded into this Python, shares its SQLite, and breaks on one older than 3.46.
PYTHON = Programs("python", "Python", (f"python {PYTHON_VERSION}.*", "libsqlite >=3.46", "uv 0.12.*"))
SERVICES = Programs(
    "services",
    "PostgreSQL, PostGIS and Valkey",
    (
        "postgresql 18.*",
        "postgis 3.6.*",
        "libgdal-core 3.13.*",
        "geos 3.14.*",
        "sqlite >=3.46",
        "valkey-server 9.*",
    ),
)
NODE = Programs("node", "Node.js", ("nodejs 26.*",))
TEST_TOOLS = Programs(
    "test-tools", "SeaweedFS, Compose and strace", ("seaweedfs 4.*", "docker-compose 5.*", "strace 7.*")
)
# PyPI's torch for Linux brings several gigabytes of CUDA libraries with it.
TORCH = Programs(
    "torch", "PyTorch", (f"python {PYTHON_VERSION}.*", "pytorch 2.13.* cpu*", "torchvision 0.28.* cpu*")
)


def site_packages(prefix: Path) -> Path:
    return prefix / "lib" / f"python{PYTHON_VERSION}" / "site-packages"


def _install_rattler() -> Path:
    target = PROGRAMS / "rattler"
    with outdated("rattler", target, [RATTLER]) as needed:
        if needed:
            say(f"Setting up in {PROGRAMS}")
            shutil.rmtree(target, ignore_errors=True)
            with tempfile.TemporaryDirectory() as scratch:
                python = _python_with_pip(Path(scratch))
                call(python, "-m", "pip", "install", "--only-binary=:all:", "--target", target, RATTLER)
    return target


def _python_with_pip(scratch: Path) -> Path:
    """Distributions package pip and venv apart from Python. Either will do."""
    if importlib.util.find_spec("pip"):
        return Path(sys.executable)
    if importlib.util.find_spec("ensurepip"):
        call(sys.executable, "-m", "venv", scratch)
        return scratch / "bin" / "python"
    raise LaunchError(
        f"{sys.executable} has neither pip nor venv. Install one (on Debian or Ubuntu: "
        "sudo apt-get install python3-venv), then run this again."
    )
