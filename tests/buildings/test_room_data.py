import io
from dataclasses import replace
from datetime import datetime

import openpyxl
import pytest

from planlift.buildings.room_data import apply_changes, preview
from planlift.buildings.schedules import room_schedule
from planlift.buildings.tables import write_csv, write_xlsx
from planlift.errors import UnreadableFile
from planlift.model.floor import Floor
from tests.buildings.towers import offices, room, tower
from tests.export.buildings import alone, label

BUILDING = alone(label(offices(), 10, 4, name="'=x\r\ny", department=" -1"))
CLEAN = 'Number,Name,Capacity,Rent\n007,"Bar, north",12,1234.5\n2.10,=B,,\n'
CHANGES = {("name", "Bar, north"), ("capacity", "12"), ("Rent", "1234.5"), ("Rent", "")}


def read(data, building=BUILDING):
    return preview([building], data.encode() if isinstance(data, str) else data, number_fields=["Rent"])


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("write", [write_csv, lambda table: write_xlsx([table])])
def test_what_goes_out_comes_back_with_no_change(write):
    found = read(write(room_schedule(BUILDING)))
    assert (found.changes, found.problems, found.matched) == ((), (), 5)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        "\ufeffsep=;\r\nRooms 2027;;;\r\n\r\n ROOM NO. ;name;CAPACITY;rent\r\n"
        "007;Bar, north;12,0;1.234,50\r\n;;;\r\n2.10;=B",
        "Rent\tCapacity\tNumber\tName\tNotes\r1 234,5\t1.2E+01\t007\tBar, north\tx\r\t\t2.10\t'=B\t\r",
        workbook(
            ["Rooms"],
            [],
            ["Number", "Name", "Capacity", "Rent"],
            ["007", "Bar, north", 12.0, 1234.5],
            ["2.10", " =B"],
        ),
    ],
    ids=["clean", "european", "tabs", "workbook"],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(data):
    found = read(data)
    assert ({(change.column, change.after) for change in found.changes}, found.problems) == (CHANGES, ())
    floor = apply_changes(BUILDING.floors[0], found.changes)
    bar = room(floor, "Bar, north")
    assert (bar.number, bar.capacity, bar.fields, room(floor, "=B").fields) == (
        "007",
        12,
        {"Rent": "1234.5"},
        {},
    )


def test_a_number_that_a_spreadsheet_shortened_is_not_a_change():
    ids = [room(BUILDING.floors[0], name).id for name in ("Café Ærø", "=B", "Corridor")]
    found = read("ID;Number\n{};7\n{};2,1\n{};01".format(*ids))
    assert [(change.before, change.after) for change in found.changes] == [("1", "01")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Number,Name\n7,Bar", "If it is 007"),
        ("Number,Name\n99,Bar", "No room has the number 99"),
        ("Number,Name\n007,Bar, north", "stray separator"),
        ("Number,Name\n007,Bar\n007,Pub", "Rows 2, 3"),
        ("Number,Name,Capacity\n007,Bar,many", "must be a number"),
        ("Number,Capacity\n007,2.5", "whole number"),
        ("Number;Rent\n007;1,234", "may be 1234 or a decimal"),
        (workbook(["Number", "Name"], [datetime(2027, 10, 2), "Bar"]), "become the date"),
        (workbook(["Number", "Department"], ["007", "#N/A"]), "a formula's error"),
    ],
    ids=range(9),
)
def test_a_doubtful_row_is_reported_and_changes_nothing(data, cause):
    found = read(data)
    assert found.changes == ()
    assert found.problems[0].line == 2
    assert cause in found.problems[0].message


def test_a_repeated_number_needs_its_floor():
    building = tower(offices(), 2)
    assert "2 rooms have the number 007" in read("Number,Name\n007,Bar", building).problems[0].message
    [change] = read("Floor,Number,Name\nlevel 1,007,Bar", building).changes
    assert change.floor == building.floors[1].id


def test_a_row_for_one_floor_never_changes_a_room_on_another():
    building = tower(offices(), 2)
    building = replace(building, floors=(building.floors[0], label(building.floors[1], 2, 4, number="107")))
    found = read("Floor,Number,Name\nLevel 1,007,Bar\n1st,107,Pub", building)
    assert [change.after for change in found.changes] == ["Pub"]
    assert [problem.message for problem in found.problems] == ["No room on Level 1 has the number 007."]
    building = replace(building, floors=(*building.floors, Floor(name="Roof")))
    assert not read("Floor,Number,Name\nRoof,007,Bar", building).changes


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Number,Name\n007,Café".encode("cp1252"), "CSV UTF-8"),
        (b"", "No row of headings"),
        (b"Number,Name,Room name\n", "mean the same"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", "XLS file"),
    ],
)
def test_an_unreadable_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(data)
