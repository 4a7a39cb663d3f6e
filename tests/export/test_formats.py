import io
import json
import math
import re
import zipfile
from collections import Counter
from dataclasses import replace
from functools import cache

import ezdxf.path
import ezdxf.recover
import ifcopenshell
import numpy as np
import pyogrio.raw
import pypdfium2
import pyproj
import pytest
import shapely
from ifcopenshell.util.geolocation import auto_xyz2enh
from lxml import etree
from shapely.geometry import shape

import planlift
from planlift.cli.files import drawings_in
from planlift.errors import UnreadableFile
from planlift.export.needs import ExportRefused, Need, Venue
from planlift.export.registry import FORMATS
from planlift.labels.terms import use_of
from planlift.model.affine import Affine
from planlift.model.document import load_building
from planlift.model.elements import Column, Hinge
from planlift.model.floor import Building, Floor
from planlift.model.rooms import form_rooms
from planlift.model.shapes import wall_shapes
from planlift.sheets.read import SUFFIXES
from tests.export.buildings import (
    AARHUS,
    Sketch,
    alone,
    angled_floor,
    curved_floor,
    everything,
    grid_floor,
    label,
)
from tests.export.readers import READERS, SCHEMAS, check, read_json, validate

EVERYTHING = everything()


@cache
def exported(name):
    return FORMATS[name].write(EVERYTHING)


def without_timestamp(data):
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        return {name: without_timestamp(archive.read(name)) for name in archive.namelist()}
    times = rb"\d{4}-\d\d-\d\dT[\d:.]+"
    # A DXF file also has times as day numbers, and two IDs for the saving of the file itself.
    return re.sub(times + rb"|\$(TD\w+|\w+GUID)\n.*\n.*", b"", data)


def test_json_reads_back_as_the_same_building(building):
    assert load_building(FORMATS["json"].write(building)) == building


@pytest.mark.parametrize("name", [name for name in READERS if name != "json"])
def test_a_saved_and_reloaded_model_exports_the_same_bytes(name):
    reloaded = load_building(FORMATS["json"].write(EVERYTHING))
    assert without_timestamp(FORMATS[name].write(reloaded)) == without_timestamp(exported(name))


@pytest.mark.parametrize("name", READERS)
def test_every_format_reads_back_with_the_models_rooms(name):
    check(EVERYTHING, name, exported(name))


@pytest.mark.parametrize("name", READERS)
def test_turned_crooked_and_empty_floors_and_control_characters_export(name):
    sketch = Sketch()
    sketch.wall(0j, 3 + 0j, 0.2)
    turned = replace(grid_floor(2, 2), name="a\x00\x0b", to_building=Affine.turn(1).then(Affine.shift(8, 3)))
    place = None if Need.GEOREFERENCE in FORMATS[name].wants else AARHUS
    check(Building(name="\x01", floors=(Floor(), sketch.floor(), turned), georeference=place), name)


@pytest.mark.parametrize("name", ["citygml", "cityjson", "glb", "geojson"])
def test_solids_stay_closed_where_two_columns_touch_at_a_corner(name):
    columns = tuple(Column(outline=shapely.box(at, at, at + 0.5, at + 0.5)) for at in (2, 2.5))
    floor = form_rooms(replace(angled_floor(), columns=columns))
    check(Building(floors=(floor,), georeference=AARHUS), name)


@pytest.mark.parametrize("name", ["citygml", "cityjson", "glb"])
def test_a_room_with_a_hairline_neck_keeps_both_its_ends(name):
    floor = angled_floor()
    net = shapely.union_all(
        [shapely.box(1, 1, 2, 3), shapely.box(2, 2, 3, 2 + 1e-6), shapely.box(3, 1, 4, 3)]
    )
    check(alone(replace(floor, rooms=(replace(floor.rooms[0], net=net),))), name)


@pytest.mark.parametrize("name", SCHEMAS)
def test_the_official_schema_accepts_it(shared, name):
    validate(shared / "schemas", name, exported(name))


def test_a_recognised_plan_survives_every_format(shared):
    plan = drawings_in(shared / "plans/cvc-fp", SUFFIXES)[0]
    building = replace(planlift.vectorize(plan), georeference=AARHUS)
    for name in READERS:
        assert len(check(building, name)) > 3


def test_a_corner_lands_within_a_centimetre_of_one_place_in_every_georeferenced_format():
    # Far from the origin, where a missing scale or a turn against the wrong north would show.
    floor = replace(angled_floor(), to_building=Affine.turn(2).then(Affine.shift(300, -200)))
    building, room, geod = (
        replace(alone(floor), georeference=AARHUS),
        floor.rooms[0],
        pyproj.Geod(ellps="WGS84"),
    )
    for name in ("ifc", "citygml", "cityjson", "indoorgml", "gpkg", "geojson", "imdf"):
        outline = floor.to_building.geometry(room.centre_line if name == "imdf" else room.net)
        x, y = max(outline.exterior.coords)
        true = geod.fwd(10.1903, 56.1712, 30 + math.degrees(math.atan2(x, y)), math.hypot(x, y))[:2]
        data = FORMATS[name].write(building)
        corners = check(building, name, data)[str(room.id)].corners
        if name == "ifc":
            file = ifcopenshell.file.from_string(data.decode())
            corners = np.array([auto_xyz2enh(file, *corner, 0)[:2] for corner in corners])
        if name not in ("geojson", "imdf"):
            assert b"32632" in data
            corners = np.transpose(pyproj.Proj(32632)(*corners.T, inverse=True))
        assert min(geod.inv(*corner, *true)[2] for corner in corners) < 0.01, name


def test_formats_say_what_they_lack_and_the_zip_holds_the_rest():
    building = replace(EVERYTHING, georeference=None)
    assert {name for name, each in FORMATS.items() if each.missing(building)} == {"geojson", "imdf"}
    assert FORMATS["ifc"].advice(building) == [Need.SCALE, Need.GEOREFERENCE]
    assert FORMATS["indoorgml"].missing(Building()) == [Need.ROOMS]
    with pytest.raises(ExportRefused, match="Place the building"):
        FORMATS["geojson"].write(building)
    files = without_timestamp(FORMATS["zip"].write(Building(name="../a/b", floors=(Floor(),))))
    assert len(files) == len(READERS) - 3 + 1
    assert [name for name in files if not name.startswith("_a_b.")] == ["left-out.txt"]
    assert files["left-out.txt"].count(b"cannot be written yet") == 3


def test_imdf_has_its_categories_ordinals_and_address():
    files = without_timestamp(FORMATS["imdf"].write(EVERYTHING, Venue("Nygade 1", "Aarhus", "DK", "da")))

    def values(kind, key):
        return [each["properties"][key] for each in json.loads(files[f"{kind}.geojson"])["features"]]

    assert (values("level", "ordinal"), values("address", "country")) == ([-1, 0, 1], ["DK"])
    assert {"opentobelow", "unenclosedarea", "office", "room"} == set(values("unit", "category"))
    assert set(values("amenity", "category")) == {"stairs", "elevator", "fireextinguisher"}
    assert set(values("opening", "category")) == {"pedestrian", "automobile"}
    assert {"da": "=Garage"} in values("unit", "name")


@pytest.mark.parametrize(
    ("name", "category"),
    [
        ("Storage", "storage"),
        ("Entrée", "lobby"),
        ("Flur", "walkway"),
        ("WC", "restroom"),
        ("Bedroom", "room"),
    ],
)
def test_imdf_knows_the_uses_that_are_read_from_names(name, category):
    floor = grid_floor(1, 1)
    floor = replace(floor, stairs=(), rooms=(replace(floor.rooms[0], use=use_of(name)),))
    files = without_timestamp(FORMATS["imdf"].write(replace(alone(floor), georeference=AARHUS)))
    assert json.loads(files["unit.geojson"])["features"][0]["properties"]["category"] == category


def test_imdf_puts_a_door_on_its_units_boundary_when_that_is_off_the_walls_axis():
    floor, aside = grid_floor(2, 1), Affine.shift(0.02, 0.02)
    floor = replace(
        floor, rooms=tuple(replace(r, centre_line=aside.geometry(r.centre_line)) for r in floor.rooms)
    )
    files = without_timestamp(FORMATS["imdf"].write(replace(alone(floor), georeference=AARHUS)))
    units, doors = (
        [shape(each["geometry"]) for each in json.loads(files[f"{kind}.geojson"])["features"]]
        for kind in ("unit", "opening")
    )
    # A millimetre is about 1e-8 degrees.
    assert max(shapely.distance(door.centroid, shapely.boundary(units)).min() for door in doors) < 2e-8


def test_indoorgml_joins_rooms_through_doors_dividers_stairs_and_lifts():
    edges = Counter(
        each.findtext("{*}name") for each in etree.fromstring(exported("indoorgml")).iter("{*}Transition")
    )
    # The basement has two ways out. Each floor above has four, and four between its rooms.
    assert edges == {"doorway": 2 + 2 * (4 + 2 * 4), "divider": 2, "stair": 2, "lift": 1}


def read_by_gdal(name, folder, layer=None, **options):
    """It shares no code with ezdxf or openpyxl."""
    (path := folder / f"plan.{name}").write_bytes(exported(name))
    about, _, shapes, columns = pyogrio.raw.read(path, layer, **options)
    return dict(zip(about["fields"], columns, strict=True)), shapes


def test_gdal_finds_the_rooms_and_their_labels_in_the_dxf(tmp_path, monkeypatch):
    monkeypatch.setenv("DXF_ENCODING", "UTF-8")
    columns, shapes = read_by_gdal("dxf", tmp_path)
    rooms = [room for floor in EVERYTHING.floors for room in floor.rooms]
    outlines = shapely.from_wkb(shapes[np.isin(columns["Layer"], ["A-AREA", "A-AREA-OTDR", "A-AREA-VOID"])])
    areas_m2 = [shapely.Polygon(shapely.get_coordinates(outline)).area for outline in outlines]
    assert areas_m2 == pytest.approx([room.area_m2 for room in rooms])
    assert {"Кухня 'A' \\ 厨房", "007", "=Garage"} <= set(columns["Text"])
    assert f"{EVERYTHING.floors[1].rooms[0].area_m2:.1f} m²" in columns["Text"]


def test_gdal_finds_the_rooms_with_their_text_as_text_in_the_workbook(tmp_path):
    columns, _ = read_by_gdal("xlsx", tmp_path, "Rooms", HEADERS="FORCE")
    rooms = [room for floor in EVERYTHING.floors for room in floor.rooms]
    found = zip(*(columns[heading] for heading in ("ID", "Number", "Name", "Area (m²)")), strict=True)
    assert [(id, number or "", name or "", area_m2) for id, number, name, area_m2 in found] == [
        (str(room.id), room.number, room.name, pytest.approx(room.area_m2, abs=1e-5)) for room in rooms
    ]


def test_the_legend_has_each_colour_once_even_for_a_use_that_is_named_as_a_symbol_is():
    floor = label(label(label(angled_floor(), 2, 2, use="office"), 7, 2, use="Office"), 2, 6, use="stair")
    root = etree.fromstring(FORMATS["svg"].write(alone(floor)))
    fills = {
        kind: {path.get("fill") for path in root.iter("{*}path") if path.get("class") == kind}
        for kind in ("room", None)
    }
    assert len(fills["room"]) == 3
    assert fills["room"] <= fills[None]


@pytest.mark.parametrize("move", [Affine.stretch(2, 2), Affine.stretch(1, -1), Affine(b=0.5)])
def test_a_model_whose_floor_is_stretched_mirrored_or_sheared_into_its_building_is_refused(move):
    with pytest.raises(UnreadableFile, match="transforms"):
        read_json(FORMATS["json"].write(alone(angled_floor(to_building=move))))


def test_drawings_show_users_text_as_it_was_typed():
    names = {room.name for floor in EVERYTHING.floors for room in floor.rooms} - {""}
    assert names <= set(etree.fromstring(exported("svg")).itertext())
    text = pypdfium2.PdfDocument(exported("pdf"))[2].get_textpage().get_text_range()
    assert all(word in text for word in ("Кухня", "厨房", "غرفة", "회의실", "<b>&amp;", "True north"))
    space = ezdxf.recover.read(io.BytesIO(exported("dxf")))[0].modelspace()
    assert any(each.dxf.text.startswith("<b>&amp; %d %%%%%%c ^ J") for each in space.query("TEXT"))
    assert "Кухня 'A' \\ 厨房" in [each.dxf.text for each in space.query("TEXT")]


@pytest.mark.parametrize("drawn", [{}, {"opened_deg": 40, "second_door": Hinge.END}])
def test_dxf_door_swings_are_arcs_over_the_models_sweeps(drawn):
    floor = angled_floor()
    hung = tuple(replace(one, swing=one.swing and replace(one.swing, **drawn)) for one in floor.openings)
    floor = replace(floor, openings=hung)
    space = ezdxf.recover.read(io.BytesIO(FORMATS["dxf"].write(alone(floor))))[0].modelspace()
    arcs = [ezdxf.path.make_path(line) for line in space.query('LWPOLYLINE[layer=="A-DOOR"]') if line.has_arc]
    sweeps = [sweep for wall in wall_shapes(floor) for each in wall.openings for sweep in each.sweeps]
    for arc, sweep in zip(arcs, sweeps, strict=True):
        assert (shapely.Polygon([point.vec2 for point in arc.flattening(0.001)]) ^ sweep).area < 0.01


def pixels(building):
    collection = json.loads(FORMATS["pixels"].write(building))
    return collection, [(each["properties"], shape(each["geometry"])) for each in collection["features"]]


def test_pixels_are_the_sheets_and_a_door_includes_its_sweep():
    floor = angled_floor(to_sheet=Affine(50, 0, 100, 0, -50, 600), page=3)
    collection, features = pixels(alone(floor))
    assert (collection["px_per_m"], collection["scale_source"]) == (50, "estimate")
    assert {(found["floor"], found["page"], found["confidence"]) for found, _ in features} == {
        (str(floor.id), 3, 1)
    }
    [door] = (geometry for found, geometry in features if found["id"] == str(floor.openings[0].id))
    assert door.bounds == pytest.approx((130, 542.5, 180, 607.5))
    [(kitchen, outline)] = (each for each in features if each[0].get("number") == "007")
    assert kitchen["name"] == "Кухня 'A' \\ 厨房"
    assert kitchen["area_m2"] == pytest.approx(outline.area / 50**2)


def test_pixel_walls_gaps_and_rooms_tile_a_turned_sheet():
    floor = angled_floor(to_sheet=Affine.turn(0.4).then(Affine.stretch(83.3, -83.3)))
    floor = replace(floor, openings=tuple(replace(opening, swing=None) for opening in floor.openings))
    tiles = [geometry for found, geometry in pixels(alone(floor))[1] if found["kind"] != "stair"]
    whole = shapely.union_all(tiles).buffer(0.001)
    assert not whole.interiors
    assert sum(tile.area for tile in tiles) == pytest.approx(whole.area, rel=1e-4)


def test_courtyards_and_shafts_are_not_pixel_rooms():
    assert [found["kind"] for found, _ in pixels(alone(curved_floor()))[1]].count("room") == 1
