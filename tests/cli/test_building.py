from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from PIL import Image

from planlift import pipeline
from planlift.buildings.copying import copy_floor
from planlift.buildings.levels import levels
from planlift.cli import main
from planlift.export import json
from planlift.model.floor import Georeference
from planlift.navigation.routes import Navigator
from tests.buildings.towers import error_m, offices, redrawn, room
from tests.export.buildings import alone, curved_floor

GROUND = offices()


@pytest.fixture(autouse=True)
def models(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for name, floor in (("9", GROUND), ("10", redrawn(GROUND, 1.3, 1.57, 8j))):
        Path(f"in/floor {name}.json").write_bytes(json.write(alone(floor)))


def convert(*arguments):
    return CliRunner().invoke(main, ["convert", "-o", "out", *arguments], catch_exceptions=False)


def test_files_become_one_aligned_placed_routable_building():
    options = ["--building", "../Hus 1.2", "--basements", "1", "--origin", "-33.86, 151.2, -10"]
    result = convert("in", "in/floor 9.json", *options, "--format", "json")
    assert (result.exit_code, result.stdout) == (0, "out/_Hus 1.2.json\n")
    building = json.read(Path(result.stdout.strip()).read_bytes())
    assert building.floors[0].id == GROUND.id
    assert max(error_m(floor, GROUND) for floor in building.floors) < 0.01
    assert [level.elevation_m for level in levels(building)] == [-3, 0, 3]
    assert building.georeference == Georeference(latitude=-33.86, longitude=151.2, bearing_deg=350)
    assert len(Navigator(building).route(*(room(floor, "=B").id for floor in building.floors[::2])).legs) == 3


def test_a_doubtful_floor_is_named_and_a_missing_one_stops_the_building():
    Path("odd.json").write_bytes(json.write(alone(replace(curved_floor(), name="Attic"))))
    assert "check where Attic lies" in convert("in", "odd.json", "--building", "A").stderr
    result = convert("in", "gone.png", "--building", "B")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no ground floor" in convert("in", "--building", "C", "--basements", "2").stderr


def test_a_model_converts_to_itself():
    assert convert("in", "--format", "json").exit_code == 0
    assert json.read(Path("out/floor 9.json").read_bytes()).floors == (GROUND,)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{}", "not a planlift model"),
        (json.write(alone(replace(GROUND, junctions=GROUND.junctions[1:]))), "does not join two junctions"),
        (json.write(alone(replace(GROUND, walls=GROUND.walls[1:]))), "not a span of a wall"),
        (json.write(alone(replace(GROUND, rooms=GROUND.rooms * 2))), "the same ID"),
        (json.write(alone(replace(GROUND, elevation_m=1e300))), "further than 100 km"),
        (json.write(alone(replace(GROUND, rooms=(replace(GROUND.rooms[0], capacity=-1),)))), "capacity"),
    ],
    ids=range(6),
)
def test_a_damaged_model_is_refused_with_its_cause(data, cause):
    Path("bad.json").write_bytes(data)
    result = convert("bad.json")
    assert result.exit_code == 1
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--origin", "56,17,10,19,0", "three numbers"),
        ("--origin", "151,33,0", "latitude"),
        ("--origin", "1,1,nan", "bearing"),
        ("--address", "Nygade 1, Aarhus, Denmark", "two letters"),
        ("--basements", "1", "needs --building"),
    ],
)
def test_a_wrong_place_is_refused_before_any_work(option, value, cause):
    result = convert("in", option, value)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_format_that_needs_a_place_says_how_to_give_it():
    result = convert("in/floor 9.json", "--format", "imdf", "--format", "csv")
    assert (result.exit_code, result.stdout) == (1, "out/floor 9.csv\n")
    assert "Give --origin" in result.stderr
    placed = ("in/floor 9.json", "--format", "imdf", "--origin", "56,10,0")
    assert "Give --address" in convert(*placed).stderr
    assert "Note" not in convert(*placed, "--address", "Nygade 1, 2. sal, Aarhus, dk").stderr
    assert b'"Nygade 1, 2. sal"' in ZipFile("out/floor 9.imdf.zip").read("address.geojson")


def test_a_files_floors_are_stacked_by_their_titles(monkeypatch):
    titles = iter(["First Floor", "Basement", "Ground Floor"])
    monkeypatch.setattr(pipeline, "recognise", lambda *_: [copy_floor(GROUND, next(titles))])
    page = Image.new("L", (99, 99), 255)
    page.save("house.tif", save_all=True, append_images=[page, page])
    assert convert("house.tif", "--format", "json").exit_code == 0
    building = json.read(Path("out/house.json").read_bytes())
    assert [(level.name, level.ordinal, level.floor.page) for level in levels(building)] == [
        ("Basement", -1, 2),
        ("Ground Floor", 0, 3),
        ("First Floor", 1, 1),
    ]
