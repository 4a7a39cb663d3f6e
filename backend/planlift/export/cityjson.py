"""CityJSON 2.0: the objects of the CityGML export, with doors and windows as surfaces of their walls."""

from typing import Any
from uuid import UUID

import msgspec
import numpy as np

from planlift.export.city import CLASSES, CityObject, city_model
from planlift.export.records import floor_record
from planlift.model.floor import Building

# Vertices are whole multiples of this. A millimetre would change the area of a cupboard by a part in 1,000.
STEP_M = 1e-5
_ROOM_SURFACES = [{"type": name} for name in ("FloorSurface", "CeilingSurface", "InteriorWallSurface")]


def write(building: Building) -> bytes:
    model = city_model(building)
    objects, fillings = model.objects, model.fillings
    points = np.concatenate([np.empty((0, 3)), *(each.shell.vertices for each in objects)])
    origin = np.floor(points.min(0)) if len(points) else np.zeros(3)
    steps = map(tuple, np.round((points - origin) / STEP_M).astype(int).tolist())
    vertices: dict[tuple[int, ...], int] = {}
    indices = {
        each.id: [vertices.setdefault(next(steps), len(vertices)) for _ in each.shell.vertices]
        for each in objects
    }
    floors = [floor.id for floor in building.floors]
    city: dict[UUID, Any] = {
        building.id: {"type": "Building", "attributes": {"name": building.name}, "children": floors}
    }
    for storey, on_storey in model.storeys:
        members = [each for each in on_storey if not each.wall]
        city[storey.floor.id] = {
            "type": "BuildingStorey",
            "attributes": floor_record(storey),
            "parents": [building.id],
            "children": [each.id for each in members],
        }
        for each in members:
            city[each.id] = {
                "type": CLASSES[each.kind],
                "attributes": {"kind": each.kind, **each.record},
                "parents": [storey.floor.id],
                "geometry": [{"lod": "3", **_geometry(each, fillings[each.id], indices)}],
            }
    metadata: dict[str, Any] = {"title": building.name}
    if len(points):
        metadata["geographicalExtent"] = [*points.min(0).tolist(), *points.max(0).tolist()]
    if model.epsg:
        metadata["referenceSystem"] = f"https://www.opengis.net/def/crs/EPSG/0/{model.epsg}"
    return msgspec.json.encode(
        {
            "type": "CityJSON",
            "version": "2.0",
            "transform": {"scale": [STEP_M] * 3, "translate": origin.tolist()},
            "metadata": metadata,
            "CityObjects": city,
            "vertices": list(vertices),
        }
    )


def _geometry(
    found: CityObject, fillings: list[CityObject], indices: dict[UUID, list[int]]
) -> dict[str, Any]:
    def solid(each: CityObject) -> list[Any]:
        at = indices[each.id]
        return [[[[at[index] for index in ring] for ring in face] for face in each.shell.faces]]

    count = len(found.shell.faces)
    if not count:
        return {"type": "MultiPoint", "boundaries": indices[found.id]}
    if found.kind == "room":
        raised = (found.shell.vertices[:, 2] > found.shell.vertices[0, 2]).tolist()
        heights = ({raised[index] for index in face[0]} for face in found.shell.faces)
        semantics = {"surfaces": _ROOM_SURFACES, "values": [[int(*h) if len(h) == 1 else 2 for h in heights]]}
        return {"type": "Solid", "boundaries": solid(found), "semantics": semantics}
    if not fillings:
        return {"type": "Solid", "boundaries": solid(found)}
    surfaces = [
        {"type": "WallSurface"},
        *({"type": CLASSES[f.kind], "id": f.id, **f.record} for f in fillings),
    ]
    members = [found, *fillings]
    values = [[[number] * len(each.shell.faces)] for number, each in enumerate(members)]
    return {
        "type": "CompositeSolid",
        "boundaries": [solid(each) for each in members],
        "semantics": {"surfaces": surfaces, "values": values},
    }
