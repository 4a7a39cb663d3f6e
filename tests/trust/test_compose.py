"""What the Compose file says. test_scaling.py runs its commands."""

import re

from launcher.places import CHECKOUT
from tests.trust.compose import compose_services, read_compose


def test_there_is_no_default_password():
    refusal = read_compose()
    assert refusal.returncode != 0
    assert "choose a database password" in refusal.stderr


def test_triton_comes_only_with_the_gpu_profile():
    assert set(compose_services()) == {"web", "worker", "database", "valkey"}
    [device] = compose_services(COMPOSE_PROFILES="gpu")["triton"]["deploy"]["resources"]["reservations"][
        "devices"
    ]
    assert device["capabilities"] == ["gpu"]


def test_only_the_web_server_is_published_and_only_on_loopback():
    services = compose_services(COMPOSE_PROFILES="gpu")
    assert [(name, port["host_ip"]) for name in services for port in services[name].get("ports", [])] == [
        ("web", "127.0.0.1")
    ]
    assert {name for name in services if "default" in services[name]["networks"]} == {"web", "worker"}
    assert all(service["healthcheck"]["test"] for service in services.values())


def test_every_setting_reaches_the_containers():
    sources = "".join(path.read_text() for path in (CHECKOUT / "backend").rglob("*.py"))
    # The image sets the first, and the second is for trying out other weights.
    read = set(re.findall(r'"(PLANLIFT_[A-Z0-9_]+)"', sources)) - {"PLANLIFT_DATA", "PLANLIFT_MODEL"}
    assert read <= set(compose_services()["web"]["environment"])
