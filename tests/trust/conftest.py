"""No fixture here is automatic. A module that uses Django in this process imports `isolated` itself."""

import os

import pytest

from tests.web.conftest import api, floor, owner, project

__all__ = ["api", "floor", "owner", "project"]

if "DATABASE_URL" not in os.environ:
    collect_ignore_glob = ["test_*.py"]

pytest.register_assert_rewrite("tests.trust.releases", "tests.trust.site")


def pytest_report_collectionfinish():
    if "DATABASE_URL" not in os.environ:
        return "tests/trust is left out: it needs PostGIS and Valkey, which ./run test starts"
    return None
