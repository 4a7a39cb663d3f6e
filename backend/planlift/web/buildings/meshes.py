"""A building in 3D, from each floor's meshes: those in memory, those in storage, or new ones."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from uuid import UUID

import msgspec

from planlift.buildings.levels import alone, levels
from planlift.export import glb
from planlift.model.floor import Floor
from planlift.web.buildings import mesh_files
from planlift.web.buildings.meshing import digest_of, packed_meshes, unplaced
from planlift.web.buildings.pinned import KEPT_FLOORS, Pinned, PinnedFloor
from planlift.web.code_version import CODE_VERSION

type Mesher = Callable[[Floor], bytes]


def model_file(pinned: Pinned, floor_id: UUID | None = None) -> bytes:
    """The building as glTF, or one floor of it at its own height and elevation."""
    building = pinned.unlinked
    chosen = list(zip(pinned.floors, levels(building), strict=True))
    if floor_id:
        chosen = [chosen[pinned.index(floor_id)]]
        building = alone(building, chosen[0][1])
    # From the top down, since a worker may be making the same meshes from the bottom up.
    meshes = [_remembered(floor, level.floor.height_m) for floor, level in reversed(chosen)]
    return glb.assemble(building, meshes[::-1])


def prepare_meshes(pinned: Pinned, floor_id: UUID, make: Mesher) -> None:
    index = pinned.index(floor_id)
    _stored(pinned.floors[index], levels(pinned.unlinked)[index].floor.height_m, make)


@lru_cache(KEPT_FLOORS)
def _remembered(floor: PinnedFloor, height_m: float) -> glb.FloorMeshes:
    return _stored(floor, height_m, packed_meshes)


def _stored(floor: PinnedFloor, height_m: float, make: Mesher) -> glb.FloorMeshes:
    content = unplaced(replace(floor.content, height_m=height_m))
    key = f"{digest_of(content)}-{CODE_VERSION}.msgpack"
    # A file that is missing or cut short is made again.
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.msgpack.decode(mesh_files.load(floor.id, key), type=glb.FloorMeshes)
    packed = make(content)
    mesh_files.keep(floor.id, floor.revision, key, packed)
    return msgspec.msgpack.decode(packed, type=glb.FloorMeshes)
