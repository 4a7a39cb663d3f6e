"""`./run test`: the linters, the type checkers and pytest."""

from __future__ import annotations

import os
import shutil
import signal
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from launcher import conda, frontend, services
from launcher.environments import DEVELOPMENT
from launcher.errors import LaunchError
from launcher.places import AS_ROOT, CHECKOUT
from launcher.processes import running
from launcher.steps import call, exclusive, say

PYTHON_CHECKS = ("ruff check", "ruff format --check", "mypy", "lint-imports")
FRONTEND_SCRIPTS = ("lint", "typecheck", "test")
FOR_TESTS = ("PLANLIFT_MODEL", "PLANLIFT_SCREENSHOTS")
TESTS = CHECKOUT / "tests"
BROWSER_TESTS = tuple(TESTS / name for name in ("browser", "buildings", "editing", "sharing", "trust"))
TESTS_OF_THE_BUILT_FRONTEND = (*BROWSER_TESTS, TESTS / "web")


def test(pytest_arguments: list[str]) -> int:
    """With arguments, run pytest alone. Without, run everything, and carry on past a failure."""
    DEVELOPMENT.install()
    conda.SERVICES.install()
    steps: dict[str, Callable[[], object]] = {}
    if not pytest_arguments:
        for check in PYTHON_CHECKS:
            steps[check] = partial(_run, check, check.split(), DEVELOPMENT.variables(), CHECKOUT)
        for script in FRONTEND_SCRIPTS:
            steps[f"npm run {script}"] = partial(_run_frontend_script, script)
    if any(selects(pytest_arguments, folder) for folder in TESTS_OF_THE_BUILT_FRONTEND):
        steps["front-end build"] = frontend.build
    if any(selects(pytest_arguments, folder) for folder in BROWSER_TESTS):
        steps["Chromium"] = _install_chromium
    if selects(pytest_arguments, TESTS / "trust"):
        steps["test tools"] = conda.TEST_TOOLS.install
    steps["pytest"] = partial(_run_pytest, pytest_arguments)

    failed = [name for name, step in steps.items() if not _passes(name, step, timed=not pytest_arguments)]
    if failed:
        say(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


def selects(pytest_arguments: Sequence[str], folder: Path) -> bool:
    """Whether pytest, given these arguments, may collect tests from `folder`."""
    paths = [Path(argument.partition("::")[0]).resolve() for argument in pytest_arguments]
    chosen = [path for path in paths if os.path.lexists(path)] or [TESTS]
    return any(path.is_relative_to(folder) or folder.is_relative_to(path) for path in chosen)


def _passes(name: str, step: Callable[[], object], *, timed: bool) -> bool:
    start = time.monotonic()
    try:
        step()
    except LaunchError as error:
        say(str(error))
        return False
    if timed:
        say(f"ok  {name} ({time.monotonic() - start:.0f} s)")
    return True


def _run(title: str, command: Sequence[str | Path], variables: Mapping[str, str], cwd: Path | None) -> None:
    # SIGINT lets pytest tear its fixtures down, and with them the servers that they started.
    with running(
        title, command, variables=variables, cwd=cwd, foreground=True, stop_signal=signal.SIGINT
    ) as check:
        check.wait_for_success()


def _run_frontend_script(script: str) -> None:
    # The front end need not have unit tests, but the other scripts must exist.
    command = [str(frontend.install()), "run", "--silent", *(["--if-present"] if script == "test" else [])]
    _run(f"npm run {script}", [*command, script], frontend.node_variables(), frontend.FRONTEND)


def _run_pytest(arguments: list[str]) -> None:
    # Tests must never reach a real installation that the caller's shell points at.
    for name in [name for name in os.environ if name.startswith("PLANLIFT_") and name not in FOR_TESTS]:
        del os.environ[name]
    with (
        tempfile.TemporaryDirectory(prefix="planlift-test-") as data,
        services.serving(Path(data), throw_away=True) as started,
    ):
        variables = {**DEVELOPMENT.variables(), **started.variables}
        _run("pytest", ["pytest", *arguments], variables, None if arguments else CHECKOUT)


def _install_chromium() -> None:
    with exclusive("chromium"):
        if shutil.which("chromium"):
            return
        if not (AS_ROOT and shutil.which("apt-get")):
            raise LaunchError(
                "The browser tests need chromium on PATH. On Debian: sudo apt-get install chromium"
            )
        say("Installing Chromium")
        call("apt-get", "update")
        call(
            *("apt-get", "install", "--yes", "--no-install-recommends", "chromium"),
            variables={"DEBIAN_FRONTEND": "noninteractive"},
        )
