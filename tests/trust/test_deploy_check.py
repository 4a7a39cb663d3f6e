"""Django's deployment checks, in the environment that the Compose file gives the web server."""

import json
import os
import subprocess
import sys

import pytest

from tests.trust.compose import compose_services

CHECK = """
import json, django
from django.conf import settings
from django.core.management import execute_from_command_line
from django.test import Client

django.setup()
client = Client(SERVER_NAME="127.0.0.1", raise_request_exception=False)
moved = {path: client.get(path).get("Location") for path in ("/accounts/inactive/", "/healthz")}
print(json.dumps([settings.SILENCED_SYSTEM_CHECKS, settings.ALLAUTH_TRUSTED_PROXY_COUNT, moved]))
execute_from_command_line(["manage.py", "check", "--deploy", "--fail-level", "WARNING"])
"""


def check(folder, **chosen):
    services = {name: os.environ[name] for name in ("DATABASE_URL", "VALKEY_URL")}
    variables = os.environ | compose_services(**chosen)["web"]["environment"] | services
    variables |= {"DJANGO_SETTINGS_MODULE": "planlift.web.settings", "PLANLIFT_DATA": str(folder)}
    return subprocess.run([sys.executable, "-c", CHECK], env=variables, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("url", "silenced", "proxies", "moved_to"),
    [
        ("https://maps.example", ["W021"], 1, "https://maps.example/accounts/inactive/"),
        ("", ["W004", "W008", "W012", "W016"], 0, None),
    ],
)
def test_it_passes_behind_tls_and_on_loopback(tmp_path, url, silenced, proxies, moved_to):
    """drf-spectacular's check is among them, so the schema is made with no warning."""
    done = check(tmp_path, PLANLIFT_URL=url)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout.splitlines()[0]) == [
        [f"security.{name}" for name in silenced],
        proxies,
        {"/accounts/inactive/": moved_to, "/healthz": None},
    ]


def test_it_fails_for_plain_http_over_a_network(tmp_path):
    done = check(tmp_path, PLANLIFT_URL="http://maps.example")
    assert (done.returncode, "security.W012" in done.stderr) == (1, True)
