"""Room data that comes back from a spreadsheet: a preview of what it would change, and the change."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any
from uuid import UUID

from openpyxl.cell.cell import ERROR_CODES

from planlift.buildings.levels import Level, levels
from planlift.buildings.room_table import Row, read_room_table, tidy
from planlift.buildings.schedules import field_heading
from planlift.buildings.search import search_key
from planlift.editing.limits import MOST_CHARACTERS, MOST_COUNT
from planlift.model.elements import OpeningKind, Room
from planlift.model.floor import Building, Floor

_SETTABLE = ("number", "name", "use", "department", "capacity")
_PLAIN_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
_EXPONENT_NUMBER = re.compile(_PLAIN_NUMBER.pattern + r"[eE][+-]?\d\d?")
_GROUPED_NUMBER = re.compile(r"([+-]?[1-9]\d{0,2}([., '])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")


@dataclass(frozen=True)
class Change:
    line: int
    floor: UUID
    room: UUID
    column: str
    """`number`, `name`, `use`, `department`, `capacity`, or a field's name if `is_field`."""
    is_field: bool
    before: str
    after: str
    """Empty clears the value."""


@dataclass(frozen=True)
class Problem:
    """Why a row changes nothing."""

    line: int
    message: str


@dataclass(frozen=True)
class Preview:
    changes: tuple[Change, ...]
    problems: tuple[Problem, ...]
    matched: int
    """How many rows found their room and could be read."""
    ignored: tuple[str, ...]
    """The headings that name nothing that can be set, such as the area."""


class _BadRow(Exception):
    pass


def preview(
    buildings: Iterable[Building],
    data: bytes,
    fields: Collection[str] = (),
    number_fields: Collection[str] = (),
) -> Preview:
    """What an XLSX or CSV file would change. Rows are matched by ID, or else by room number and floor.

    Beside the standard columns it reads these fields, of which some hold numbers, and any that a room has.
    """
    rooms = _Rooms(buildings)
    names = {*fields, *number_fields, *(name for _, room in rooms.by_id.values() for name in room.fields)}
    table = read_room_table(data, names)
    problems: list[Problem] = []
    claims: dict[UUID, list[tuple[int, list[Change]]]] = defaultdict(list)
    for row in table.rows:
        # The CSV export lists doors and windows under the rooms.
        if row.cells.get("type") in OpeningKind and row.cells.get("id", "") not in rooms.by_id:
            continue
        try:
            level, room = rooms.match(row)
            changes = list(_changes(row, level.floor, room, sorted(names), number_fields))
            claims[room.id].append((row.line, changes))
        except _BadRow as error:
            problems.append(Problem(row.line, str(error)))
    accepted = []
    for rows in claims.values():
        if len({tuple(replace(change, line=0) for change in changes) for _, changes in rows}) == 1:
            accepted.append(rows[0][1])
        else:
            lines = ", ".join(str(line) for line, _ in rows)
            problems += [Problem(line, f"Rows {lines} give one room different values.") for line, _ in rows]
    problems.sort(key=lambda problem: problem.line)
    return Preview(tuple(c for each in accepted for c in each), tuple(problems), len(accepted), table.ignored)


def apply_changes(floor: Floor, changes: Iterable[Change]) -> Floor:
    """The floor with those of the changes that concern its rooms."""
    rooms = {room.id: room for room in floor.rooms}
    for change in changes:
        if room := rooms.get(change.room):
            value: Any = change.after
            if change.is_field:
                value = {name: text for name, text in (room.fields | {change.column: value}).items() if text}
            elif change.column == "capacity":
                value = int(value) if value else None
            name = "fields" if change.is_field else change.column
            rooms[room.id] = replace(room, typed=tuple(sorted({*room.typed, name})), **{name: value})
    return replace(floor, rooms=tuple(rooms.values()))


class _Rooms:
    def __init__(self, buildings: Iterable[Building]) -> None:
        floors = [level for each in buildings for level in levels(each)]
        every = [(level, room) for level in floors for room in level.floor.rooms]
        self.by_id = {str(room.id): (level, room) for level, room in every}
        self._by_number: dict[str, list[tuple[Level, Room]]] = defaultdict(list)
        for level, room in every:
            self._by_number[search_key(room.number)].append((level, room))
        self._floor_names = {search_key(level.name) for level in floors}
        self._by_value = {value: room.number for _, room in every if (value := _value(room.number))}

    def match(self, row: Row) -> tuple[Level, Room]:
        id, number, floor = (row.cells.get(column, "") for column in ("id", "number", "floor"))
        if row.overlong:
            raise _BadRow("This row has more cells than there are headings. Look for a stray separator.")
        if "number" in row.dates:
            raise _BadRow(f"The room number has become the date {number}. Format its column as text.")
        if id.lower() in self.by_id:
            return self.by_id[id.lower()]
        if not number:
            raise _BadRow(f"No room has the ID {id}." if id else "This row has no ID and no room number.")
        found = self._by_number.get(search_key(number), [])
        # Floors are spelt in many ways, so the column counts only where it has one's name.
        if found and search_key(floor) in self._floor_names:
            found = [each for each in found if search_key(each[0].name) == search_key(floor)]
            if not found:
                raise _BadRow(f"No room on {floor} has the number {number}.")
        if len(found) > 1:
            raise _BadRow(f"{len(found)} rooms have the number {number}. Give the room's ID or its floor.")
        if found:
            return found[0]
        if (value := _value(number)) and value in self._by_value:
            raise _BadRow(
                f"No room has the number {number}. If it is {self._by_value[value]}, the spreadsheet took it "
                "for a figure: format its column as text."
            )
        raise _BadRow(f"No room has the number {number}.")


def _changes(
    row: Row, floor: Floor, room: Room, fields: list[str], number_fields: Collection[str]
) -> Iterator[Change]:
    values = [(name, name, False, getattr(room, name)) for name in _SETTABLE]
    values += [(field_heading(name), name, True, room.fields.get(name)) for name in fields]
    for heading, column, is_field, value in values:
        before, after = "" if value is None else str(value), row.cells.get(heading)
        if after is None or after == tidy(before):
            continue
        if after in ERROR_CODES:
            raise _BadRow(f"The {column} is {after}, which is a formula's error.")
        if len(after) > MOST_CHARACTERS:
            raise _BadRow(f"The {column} is longer than {MOST_CHARACTERS:,} characters.")
        if after and (column in number_fields if is_field else column == "capacity"):
            after = _figure(column, after)
            if not is_field and not (after.isdigit() and int(after) <= MOST_COUNT):
                raise _BadRow(f"The capacity must be a whole number of people, not {row.cells[heading]}.")
        elif (figure := _value(after)) is not None and figure == _value(before) and len(after) <= len(before):
            # A spreadsheet that opens a CSV file turns 007 into 7, and 2.10 into 2.1 or 2,1.
            continue
        if after != before:
            yield Change(row.line, floor.id, room.id, column, is_field, before, after)


def _value(text: str) -> Decimal | None:
    return Decimal(text.replace(",", ".")) if _PLAIN_NUMBER.fullmatch(text) else None


def _figure(column: str, text: str) -> str:
    """A number with either decimal mark, and with or without groups of thousands, in its plain form."""
    text = unicodedata.normalize("NFKC", text)
    value, grouped = _value(text), _GROUPED_NUMBER.fullmatch(text)
    if _EXPONENT_NUMBER.fullmatch(text):
        value = Decimal(text.replace(",", "."))
    if grouped and value is not None:
        whole = text.replace(grouped[2], "")
        raise _BadRow(f"The {column} {text} may be {whole} or a decimal. Write it with no thousands mark.")
    if grouped:
        value = Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    if value is None:
        raise _BadRow(f"The {column} must be a number, not {text}.")
    return f"{value.normalize():f}"
