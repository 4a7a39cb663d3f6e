"""What is slow to work out from floors, kept by revision, so that an edit pays for one floor only."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from uuid import UUID

import msgspec
import numpy as np
import shapely

import planlift
from planlift.buildings.areas import Areas, floor_areas
from planlift.buildings.levels import alone, levels
from planlift.buildings.search import RoomIndex
from planlift.export import glb
from planlift.export.solids.storeys import stack
from planlift.model.floor import Building
from planlift.navigation.floor_graph import FloorGraph, floor_graph
from planlift.navigation.routes import Navigator
from planlift.web.buildings import mesh_files
from planlift.web.buildings.pinned import KEPT_BUILDINGS, KEPT_FLOORS, Pinned, content_of


def _code_version() -> str:
    """Changes with any of planlift's source, and with the libraries that shape a mesh."""
    digest = sha256(repr((shapely.__version__, shapely.geos_version, np.__version__)).encode())
    for path in sorted(Path(planlift.__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


# Read at the start, so that it is that of the running code even if an upgrade then replaces the files.
CODE_VERSION = _code_version()


@lru_cache(KEPT_FLOORS)
def areas_of(revision_id: UUID) -> Areas:
    return floor_areas(content_of(revision_id))


@lru_cache(KEPT_BUILDINGS)
def room_index(revision_ids: tuple[UUID, ...]) -> RoomIndex:
    return RoomIndex(map(content_of, revision_ids))


@lru_cache(KEPT_BUILDINGS)
def navigator(pinned: Pinned) -> Navigator:
    return Navigator(pinned.linked, [_graph(floor.revision_id) for floor in pinned.floors])


def model_file(pinned: Pinned, floor_id: UUID | None = None) -> bytes:
    """The building as glTF, or one floor of it at its own height and elevation."""
    building = pinned.unlinked
    chosen = list(zip(pinned.floors, levels(building), strict=True))
    if floor_id:
        chosen = [chosen[pinned.index(floor_id)]]
        building = alone(building, chosen[0][1])
    meshes = [
        _meshes(each.id, each.revision, each.revision_id, level.floor.height_m) for each, level in chosen
    ]
    return glb.assemble(building, meshes)


@lru_cache(KEPT_FLOORS)
def _graph(revision_id: UUID) -> FloorGraph:
    return floor_graph(content_of(revision_id))


@lru_cache(KEPT_FLOORS)
def _meshes(floor_id: UUID, revision: int, revision_id: UUID, height_m: float) -> glb.FloorMeshes:
    key = f"{revision_id}-{height_m}-{CODE_VERSION}.msgpack"
    # A file that is missing or cut short is made again.
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.msgpack.decode(mesh_files.load(floor_id, key), type=glb.FloorMeshes)
    [storey] = stack(Building(floors=(replace(content_of(revision_id), height_m=height_m),)))
    meshes = glb.floor_meshes(storey)
    mesh_files.keep(floor_id, revision, key, msgspec.msgpack.encode(meshes))
    return meshes
