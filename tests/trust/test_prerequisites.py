"""Installing beside existing services: each ordinary slip gets a message that says what to do."""

import re
from uuid import uuid4

import click
import pytest

from planlift.web.operations import prerequisites
from tests.trust.site import new_site


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("DATABASE_URL", "postgis://me:hunter/2@127.0.0.1/plans", "write / as %2F"),
        ("DATABASE_URL", "postgis://me:p@ss#hunter@127.0.0.1/plans", "DATABASE_URL must look like"),
        ("VALKEY_URL", "valkey://:hunter@127.0.0.1", "VALKEY_URL must look like redis://"),
        ("PLANLIFT_URL", "https://example.org/plans", "have no path"),
        ("GEOS_LIBRARY_PATH", "", "libgeos_c was not found"),
    ],
)
def test_a_wrong_variable_is_named_and_no_password_is(monkeypatch, name, value, message):
    monkeypatch.setattr(prerequisites, "find_library", lambda _: None)
    prerequisites.check_prerequisites()
    monkeypatch.setenv(name, value)
    with pytest.raises(click.ClickException, match=message) as refusal:
        prerequisites.check_prerequisites()
    assert "hunter" not in refusal.value.message


def test_a_role_that_is_no_superuser_is_told_what_it_needs_and_that_is_enough(tmp_path):
    role = f"plain_{uuid4().hex}"
    with new_site(tmp_path) as site:
        site.query(f"CREATE ROLE {role} LOGIN")
        address = re.sub(r"//[^@]+@", f"//{role}@", site.variables["DATABASE_URL"])
        for statement in re.findall(r"^  (.+;)$", site.refuses("migrate", DATABASE_URL=address), re.M):
            site.query(statement.replace("ROLE", role))
        site.succeeds("migrate", DATABASE_URL=address)
