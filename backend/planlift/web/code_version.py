"""Tells what this release made and stored from what another did."""

from hashlib import sha256
from pathlib import Path

import numpy as np
import shapely

import planlift


def _code_version() -> str:
    """Changes with any of planlift's source, and with the libraries that shape a mesh."""
    digest = sha256(repr((shapely.__version__, shapely.geos_version, np.__version__)).encode())
    for path in sorted(Path(planlift.__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


# Read at the start, so that it is that of the running code even if an upgrade then replaces the files.
CODE_VERSION = _code_version()
