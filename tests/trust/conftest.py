import os

import pytest

pytest.register_assert_rewrite("tests.trust.releases", "tests.trust.site", "tests.trust.visitor")


@pytest.fixture(scope="session")
def services():
    if "DATABASE_URL" not in os.environ:
        pytest.skip("needs PostGIS and Valkey, which ./run test starts")
