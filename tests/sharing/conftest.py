"""The tests that use a browser share the installation of tests/browser."""

from tests.browser.conftest import browser, installation, screenshot  # noqa: F401
