import json
import os
import shutil

import pytest
from click.testing import CliRunner
from PIL import Image

from planlift import pipeline
from planlift.cli import main
from planlift.errors import LimitExceeded, NoPlanFound
from planlift.export.registry import FORMATS
from planlift.options import Method, Options
from planlift.samples import SAMPLE_PLAN
from tests.drawn_plans import draw
from tests.export.buildings import angled_floor, two_storeys


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def convert(*arguments):
    return CliRunner().invoke(main, ["convert", *arguments], catch_exceptions=False)


def test_bad_inputs_are_named_and_do_not_stop_a_good_one(tmp_path):
    for name in ("plans", "empty"):
        (tmp_path / name).mkdir()
    shutil.copy(SAMPLE_PLAN, "plans/План 1.PNG")
    (tmp_path / "plans/broken.png").write_text("not a picture")
    (tmp_path / "plans/labels.geojson").write_text("{}")
    Image.new("L", (400, 300), 255).save("plans/blank.png")
    formats = ["--origin", "56,10,0", *(word for name in FORMATS for word in ("--format", name))]
    result = convert("missing.png", "empty", "plans", "plans/План 1.PNG", "-o", "new/out", *formats)
    assert result.exit_code == 1
    failed = [line.split(": ")[1] for line in result.stderr.splitlines() if line.startswith("Error")]
    assert failed == ["missing.png", "empty", "plans/blank.png", "plans/broken.png"]
    assert "Traceback" not in result.output
    assert result.stdout.splitlines() == [f"new/out/План 1{each.suffix}" for each in FORMATS.values()]
    assert len(list((tmp_path / "new/out").iterdir())) == len(FORMATS)
    features = json.loads((tmp_path / "new/out/План 1.pixels.geojson").read_text())["features"]
    assert {"room", "wall", "door", "window"} <= {each["properties"]["kind"] for each in features}


def test_names_that_are_not_utf_8_are_written_and_listed_as_they_are(tmp_path):
    name = os.fsdecode(b"k\xfcche")
    plan, _ = draw(angled_floor())
    plan.save(f"{name}.png")
    place = ("--origin", "56,10,0", "--address", f"{name} 1, Kiel, DE")
    result = convert(f"{name}.png", "-o", "out", "--format", "zip", "--format", "json", *place)
    assert (result.exit_code, result.stdout_bytes) == (0, b"out/k\xfcche.zip\nout/k\xfcche.json\n")
    building = json.loads((tmp_path / f"out/{name}.json").read_bytes())["building"]
    assert (building["name"], building["floors"][0]["name"]) == ("k\ufffdche", "k\ufffdche.png")
    assert convert(f"out/{name}.json", "-o", "out", "--building", name, "--format", "json").exit_code == 0


@pytest.fixture
def recognition(tmp_path, monkeypatch):
    """Stands in for recognition: records the options given to it, and fails the pages listed."""
    given, failures = [], []

    def recognise(path, options, progress):
        given.append(options)
        return pipeline.Conversion(two_storeys(), tuple(failures))

    (tmp_path / "plan.pdf").touch()
    monkeypatch.setattr(pipeline, "convert", recognise)
    return given, failures


@pytest.mark.parametrize(
    ("error", "exit_code", "line"),
    [
        (NoPlanFound("No plan."), 0, "Note: plan.pdf, page 2: No plan."),
        (LimitExceeded("Too large."), 1, "Error: plan.pdf, page 2: Too large."),
    ],
)
def test_the_other_pages_are_written_when_one_gives_no_floor(recognition, error, exit_code, line):
    recognition[1].append(pipeline.PageFailure(2, error))
    result = convert("plan.pdf", "-o", "out")
    assert (result.exit_code, result.stdout) == (exit_code, "out/plan.ifc\n")
    assert line in result.stderr.splitlines()


def test_options_reach_recognition(recognition):
    convert("plan.pdf", "-o", "out")
    convert("plan.pdf", "-o", "out", "--method", "paper", "--rotations", "8", "--no-optimize")
    assert recognition[0] == [Options(), Options(method=Method.PAPER, rotations=8, optimize=False)]


def test_an_output_that_cannot_be_written_does_not_stop_the_next(recognition, tmp_path):
    (tmp_path / "out/plan.ifc").mkdir(parents=True)
    result = convert("plan.pdf", "-o", "out", "--format", "ifc", "--format", "json")
    assert (result.exit_code, result.stdout) == (1, "out/plan.json\n")
    assert "Error: out/plan.ifc: Is a directory." in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", "out", "--rotations", "9"], "from 1 to 8"),
        (["-o", "out", "--format", "docx"], "'ifc'"),
        (["-o", "plan.pdf"], "is a file"),
        (["-o", "plan.pdf/out"], "Cannot make the folder"),
    ],
)
def test_a_wrong_option_is_refused_before_any_work(recognition, arguments, cause):
    result = convert("plan.pdf", *arguments)
    assert result.exit_code != 0
    assert cause in result.stderr
    assert recognition[0] == []
