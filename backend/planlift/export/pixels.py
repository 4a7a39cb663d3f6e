"""GeoJSON in the pixels of the drawing, for overlays and for scoring against labelled plans."""

from collections.abc import Iterator
from typing import Any

import msgspec
import shapely
from shapely.geometry import mapping
from shapely.geometry.base import BaseGeometry

from planlift.model.elements import Element, RoomKind
from planlift.model.floor import Building, Floor
from planlift.model.outlines import GRID_M
from planlift.model.shapes import OpeningShape, wall_shapes

type JsonObject = dict[str, Any]


def write(building: Building) -> bytes:
    # Each floor has its own scale. The collection repeats the first, the only one in most files.
    scales = [_scale(floor) for floor in building.floors]
    return msgspec.json.encode(
        {
            "type": "FeatureCollection",
            **next(iter(scales), {}),
            "floors": [
                {"id": str(floor.id), "name": floor.name, "page": floor.page, **scale}
                for floor, scale in zip(building.floors, scales, strict=True)
            ],
            "features": [feature for floor in building.floors for feature in floor_features(floor)],
        }
    )


def floor_features(floor: Floor) -> list[JsonObject]:
    """A floor's GeoJSON features in its sheet's pixels. The pieces of one wall or doorway share its `id`."""
    return [
        {
            "type": "Feature",
            "properties": {
                "kind": kind,
                "id": str(element.id),
                "confidence": float(element.confidence),
                "floor": str(floor.id),
                "page": floor.page,
                **more,
            },
            # Left unrounded: a vertex that lies on a neighbour's edge would be rounded off it.
            "geometry": mapping(shapely.orient_polygons(floor.to_sheet.geometry(shape))),
        }
        for kind, element, shape, more in _drawn(floor)
    ]


def _scale(floor: Floor) -> JsonObject:
    return {"px_per_m": floor.to_sheet.scale, "scale_source": floor.scale_source.value}


def _drawn(floor: Floor) -> Iterator[tuple[str, Element, BaseGeometry, JsonObject]]:
    for room in floor.rooms:
        if room.kind is RoomKind.ROOM:
            yield "room", room, room.net, {"name": room.name, "number": room.number, "area_m2": room.area_m2}
    for stair in floor.stairs:
        yield "stair", stair, stair.outline, {}
    for column in floor.columns:
        yield "column", column, column.outline, {}
    for wall in wall_shapes(floor):
        for solid in wall.solids:
            yield "wall", wall.wall, solid, {}
        for shape in wall.openings:
            for symbol in _symbols(shape):
                yield shape.opening.kind.value, shape.opening, symbol, {}


def _symbols(shape: OpeningShape) -> list[BaseGeometry]:
    """One for each door in a doorway."""
    swing = shape.opening.swing
    if swing is None:
        return [shape.gap]
    doors = (shape.sweeps[: swing.hinge.leaves], shape.sweeps[swing.hinge.leaves :])
    return [shapely.union_all([shape.gap, *sweeps], grid_size=GRID_M) for sweeps in doors if sweeps]
