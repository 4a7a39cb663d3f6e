"""Sets Django up, and lends the fixtures of tests/web to tests in other folders. Import it first."""

import os

import pytest

if "DATABASE_URL" not in os.environ:
    pytest.skip("needs PostGIS and Valkey, which ./run test starts", allow_module_level=True)

from tests.web.conftest import api, isolated, owner, project

__all__ = ["api", "isolated", "owner", "project"]
