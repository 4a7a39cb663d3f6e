"""A building as the objects that CityGML and CityJSON share, each one closed solid in projected metres."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

import numpy as np

from planlift.buildings.levels import SLAB_THICKNESS_M
from planlift.buildings.text import printable
from planlift.export.earth import projection
from planlift.export.records import Record, opening_record, part_id, room_record, stated
from planlift.export.solids.parts import Part, Prism
from planlift.export.solids.shells import Shell, shells
from planlift.export.solids.stairs import flight
from planlift.export.solids.storeys import Storey, stack
from planlift.export.solids.walls import opening_heights_m, wall_part
from planlift.model.elements import OpeningKind
from planlift.model.floor import Building

# The city formats' class for each kind of object.
CLASSES = {
    "room": "BuildingRoom",
    **dict.fromkeys(("slab", "wall", "column"), "BuildingConstructiveElement"),
    **dict.fromkeys(("stair", "lift"), "BuildingInstallation"),
    "pin": "BuildingFurniture",
    "door": "Door",
    "window": "Window",
}


@dataclass(frozen=True)
class CityObject:
    id: UUID
    kind: str
    """A key of CLASSES."""
    record: Record
    shell: Shell
    """A pin's has one vertex and no faces."""
    wall: UUID | None
    """The wall that it fills a hole in, which comes before it."""


@dataclass(frozen=True)
class CityModel:
    epsg: int | None
    """None where the building has no georeference, and is in its own metres."""
    storeys: list[tuple[Storey, list[CityObject]]]

    @cached_property
    def objects(self) -> list[CityObject]:
        return [each for _, on_storey in self.storeys for each in on_storey]

    @cached_property
    def fillings(self) -> dict[UUID | None, list[CityObject]]:
        """The doors and windows of each wall, and none for any other ID."""
        found = defaultdict(list)
        for each in self.objects:
            found[each.wall].append(each)
        return found


def city_model(building: Building) -> CityModel:
    epsg, to_grid = projection(building)
    storeys = []
    for storey in stack(building):
        rows, move = list(_solids(storey)), storey.floor.to_building.then(to_grid)
        objects = [
            CityObject(id, kind, stated(record), shell.moved(move, storey.elevation_m), wall)
            for (id, kind, record, _, wall), shell in zip(rows, shells([row[3] for row in rows]), strict=True)
            if shell.faces
        ]
        for pin in storey.floor.pins:
            point = Shell(np.array([(pin.x_m, pin.y_m, 0.0)]), []).moved(move, storey.elevation_m)
            record = stated({"name": printable(pin.kind), "note": printable(pin.note)})
            objects.append(CityObject(pin.id, "pin", record, point, None))
        storeys.append((storey, objects))
    return CityModel(epsg, storeys)


def _solids(storey: Storey) -> Iterator[tuple[UUID, str, Record, Part | Prism, UUID | None]]:
    floor = storey.floor
    for room in floor.rooms:
        yield room.id, "room", room_record(room, storey), Prism(room.net, 0.0, floor.height_m), None
    for number, outline in enumerate(storey.slab_outlines):
        id = part_id(storey.slab_id, str(number)) if number else storey.slab_id
        yield id, "slab", {}, Prism(outline, -SLAB_THICKNESS_M, 0.0), None
    for wall in storey.walls:
        thickness: Record = {"thickness_m": round(float(wall.wall.thickness_m), 4)}
        yield wall.wall.id, "wall", thickness, wall_part(wall, floor.height_m), None
        for opening, gap in ((shape.opening, shape.gap) for shape in wall.openings):
            if opening.kind is not OpeningKind.PASSAGE:
                kind = "window" if opening.kind is OpeningKind.WINDOW else "door"
                block = Prism(gap, *opening_heights_m(opening, floor.height_m))
                yield opening.id, kind, opening_record(opening), block, wall.wall.id
    yield from ((each.id, "column", {}, storey.column(each), None) for each in floor.columns)
    yield from ((each.id, "stair", {}, flight(each, storey).part, None) for each in floor.stairs)
    yield from ((each.id, "lift", {}, storey.lift(each), None) for each in floor.lifts)
