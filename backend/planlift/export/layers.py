"""A building as flat layers of features, for the GIS formats."""

from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

import shapely
from shapely import MultiPolygon, Point
from shapely.geometry.base import BaseGeometry

from planlift.buildings.text import printable
from planlift.export.records import Record, floor_record, opening_record, part_id, room_record
from planlift.export.solids.storeys import Storey, stack
from planlift.model.elements import OpeningKind
from planlift.model.floor import Building

# Each layer and its type of geometry, in the order that they are drawn.
LAYERS = {
    "floors": "MultiPolygon",
    "rooms": "Polygon",
    "stairs": "Polygon",
    "lifts": "Polygon",
    "walls": "MultiPolygon",
    "columns": "Polygon",
    "windows": "Polygon",
    "doors": "Polygon",
    "swings": "Polygon",
    "pins": "Point",
}


@dataclass(frozen=True)
class Feature:
    id: UUID
    layer: str
    geometry: BaseGeometry
    """In the building's metres."""
    properties: Record


def features(building: Building) -> list[Feature]:
    found = []
    for storey in stack(building):
        place: Record = {
            "floor": str(storey.floor.id),
            "floor_name": printable(storey.name),
            "ordinal": storey.ordinal,
        }
        rows = list(_rows(storey))
        shapes = shapely.transform([row[2] for row in rows], storey.floor.to_building.points)
        found += [
            Feature(id, layer, shape, {"id": str(id), **record, **place})
            for (layer, id, _, record), shape in zip(rows, shapes, strict=True)
        ]
    return found


def _rows(storey: Storey) -> Iterator[tuple[str, UUID, BaseGeometry, Record]]:
    floor = storey.floor
    if storey.slab_outlines:
        yield (
            "floors",
            floor.id,
            MultiPolygon(storey.slab_outlines),
            {"kind": "floor", **floor_record(storey)},
        )
    for room in floor.rooms:
        yield "rooms", room.id, room.net, room_record(room, storey)
    for kind, elements in (("stair", floor.stairs), ("lift", floor.lifts), ("column", floor.columns)):
        for element in elements:
            yield f"{kind}s", element.id, element.outline, {"kind": kind}
    for wall in storey.walls:
        if wall.solids:
            sizes = {"thickness_m": float(wall.wall.thickness_m), "length_m": float(wall.axis.length_m)}
            yield "walls", wall.wall.id, MultiPolygon(wall.solids), {"kind": "wall", **sizes}
        for shape in wall.openings:
            opening = shape.opening
            layer = "windows" if opening.kind is OpeningKind.WINDOW else "doors"
            yield layer, opening.id, shape.gap, opening_record(opening)
            for leaf, sweep in enumerate(shape.sweeps):
                yield (
                    "swings",
                    part_id(opening.id, f"leaf {leaf}"),
                    sweep,
                    {"kind": "swing", "opening": str(opening.id)},
                )
    for pin in floor.pins:
        record: Record = {"kind": "pin", "type": printable(pin.kind), "note": printable(pin.note)}
        yield "pins", pin.id, Point(pin.x_m, pin.y_m), record
