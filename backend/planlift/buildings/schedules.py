"""A building's rooms, doors, windows and areas as tables."""

from collections.abc import Iterable, Iterator

from planlift.buildings.areas import DEFINITIONS, floor_areas, net_by, total
from planlift.buildings.levels import Level, levels
from planlift.buildings.tables import Table, Value
from planlift.buildings.text import room_title
from planlift.buildings.ways import Way, ways
from planlift.model.elements import Opening, OpeningKind, Side
from planlift.model.floor import Building

ROOM_HEADINGS = (
    "ID",
    "Floor",
    "Type",
    "Number",
    "Name",
    "Use",
    "Department",
    "Capacity",
    "Area (m²)",
    "Scale",
)
# Enough for the smallest space to keep its area within 0.1%. A workbook shows two of them.
DECIMALS = 5


def field_heading(name: str) -> str:
    """The heading of one of a project's own fields, which may have the name of a standard column."""
    return f"Field: {name}"


def room_schedule(building: Building, fields: Iterable[str] = ()) -> Table:
    """With a column for each of these fields, and for any other that a room has."""
    used = (name for floor in building.floors for room in floor.rooms for name in room.fields)
    names = list(dict.fromkeys((*fields, *used)))
    rows: list[list[Value]] = [
        [
            *(str(room.id), level.name, room.kind.value, room.number, room.name, room.use, room.department),
            *(room.capacity, round(room.area_m2, DECIMALS), _scale(level)),
            *(room.fields.get(name, "") for name in names),
        ]
        for level in levels(building)
        for room in level.floor.rooms
    ]
    return Table("Rooms", (*ROOM_HEADINGS, *map(field_heading, names)), rows)


def opening_schedules(building: Building) -> tuple[Table, Table]:
    """The doors, with garage doors and passages, and the windows."""
    doors: list[list[Value]] = []
    windows: list[list[Value]] = []
    for level, opening, way in _openings(building):
        # A door leads to the room that it opens into, and anything else leads outwards.
        swing = opening.swing if opening.is_hinged_door else None
        to_left = swing.side is Side.LEFT if swing else way.rooms[0] is None
        row: list[Value] = [str(opening.id), level.name, opening.kind.value]
        row += map(room_title, way.rooms[::-1] if to_left else way.rooms)
        row += [round(float(opening.width_m), 3), round(opening.top_m - opening.sill_m, 3), _scale(level)]
        if opening.kind is OpeningKind.WINDOW:
            windows.append([*row, opening.sill_m])
        else:
            leaves = sum(hinge.leaves for hinge, _ in swing.doors) if swing else None
            doors.append([*row, leaves, "yes" if opening.locked else "no"])
    common = ("ID", "Floor", "Type", "From", "To", "Width (m)", "Assumed height (m)", "Scale")
    return (
        Table("Doors", (*common, "Hinged leaves", "Locked"), doors),
        Table("Windows", (*common, "Assumed sill (m)"), windows),
    )


def area_schedules(building: Building) -> list[Table]:
    """Areas by floor, by use and by department, each with its total, and what the areas mean."""
    stack = levels(building)
    areas = [floor_areas(level.floor) for level in stack]
    scale = "estimated" if any(level.scale_estimated for level in stack) else "known"
    named = [(level.name, _scale(level)) for level in stack] + [("Total", scale)]
    rows: list[list[Value]] = [
        [*labels, *(round(getattr(each, figure), DECIMALS) for figure in DEFINITIONS)]
        for labels, each in zip(named, [*areas, total(areas)], strict=True)
    ]
    tables = [Table("By floor", ("Floor", "Scale", *(f"{t} (m²)" for t, _ in DEFINITIONS.values())), rows)]
    for title, groups in (
        ("Use", net_by(building.floors, lambda room: room.use)),
        ("Department", net_by(building.floors, lambda room: room.department)),
    ):
        rows = [[each.name or "Not set", each.rooms, round(each.net_m2, DECIMALS), scale] for each in groups]
        rows.append(
            ["Total", sum(each.rooms for each in groups), round(total(areas).net_m2, DECIMALS), scale]
        )
        tables.append(Table(f"By {title.lower()}", (title, "Rooms", "Net room area (m²)", "Scale"), rows))
    return [*tables, Table("Definitions", ("Area", "Definition"), list(DEFINITIONS.values()))]


def _openings(building: Building) -> Iterator[tuple[Level, Opening, Way]]:
    for level in levels(building):
        for opening, way in zip(level.floor.openings, ways(level.floor), strict=False):
            yield level, opening, way


def _scale(level: Level) -> str:
    return "estimated" if level.scale_estimated else "known"
