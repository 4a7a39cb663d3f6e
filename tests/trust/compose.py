"""docker/compose.yaml, as Compose itself reads it."""

import json
import subprocess

from launcher import conda
from launcher.places import CHECKOUT


def read_compose(**variables):
    """Neither the caller's variables nor their docker/.env count."""
    command = [conda.TEST_TOOLS.install() / "docker-compose", "--env-file", "/dev/null"]
    command += ["--file", CHECKOUT / "docker/compose.yaml", "config", "--format", "json"]
    return subprocess.run(command, env=variables, capture_output=True, text=True)


def compose_services(**variables):
    result = read_compose(POSTGRES_PASSWORD="for this test", **variables)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["services"]
