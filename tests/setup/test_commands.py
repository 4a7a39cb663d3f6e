"""The commands that `./run` hands over to, and the choice of what `./run test PATH` prepares."""

import pytest

from launcher.checks import BROWSER_TESTS, TESTS, selects
from launcher.places import CHECKOUT


def test_python_keeps_the_callers_folder_and_exit_code(run, tmp_path):
    code, output = run("python", "-c", "import os, planlift, training; print(os.getcwd()); exit(7)")
    assert (code, output) == (7, f"{tmp_path}\n")


def test_planlift_reads_relative_paths_and_needs_no_data_folder(run, tmp_path):
    (tmp_path / "notes.png").write_text("This is no picture.")
    code, output = run(
        "planlift", "convert", "notes.png", "-o", "out", "--format", "json", PLANLIFT_DATA="data"
    )
    assert code == 1
    assert "notes.png" in output
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("arguments", [["--port", "70000"], ["--port", "eighty"], ["tset"]])
def test_a_mistyped_command_gets_the_usage(run, arguments):
    code, output = run(*arguments)
    assert code == 2
    assert "usage: ./run" in output


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], True),
        (["-k", "upload"], True),
        (["tests"], True),
        (["tests/browser/conftest.py::anything"], True),
        (["tests/setup", "tests/browser"], True),
        (["tests/setup", "-x"], False),
        (["tests/setup/test_commands.py::anything"], False),
    ],
)
def test_the_browser_is_prepared_only_for_a_run_that_may_need_it(monkeypatch, arguments, expected):
    monkeypatch.chdir(CHECKOUT)
    assert selects(arguments, TESTS / "browser") is expected


def test_every_folder_that_opens_a_browser_gets_one():
    assert {file.parent for file in TESTS.glob("*/test_browser*.py")} <= set(BROWSER_TESTS)


def test_an_empty_variable_counts_as_unset(run):
    show = ("python", "-c", "import os; print(os.environ['PLANLIFT_DATA'], os.environ['GDAL_LIBRARY_PATH'])")
    data, library = run(*show, PLANLIFT_DATA="", GDAL_LIBRARY_PATH="")[1].strip().split("/data ")
    assert (data.startswith("/"), library.endswith("libgdal.so")) == (True, True)
