"""Making a floor's meshes. It is free of Django, so that a worker's child can do it."""

from dataclasses import replace
from hashlib import sha256

import msgspec

from planlift.export import glb
from planlift.export.solids.storeys import stack
from planlift.model.affine import Affine
from planlift.model.document import dump_floor, load_floor
from planlift.model.floor import Building, Floor


def unplaced(floor: Floor) -> Floor:
    """Meshes are made from this alone, so naming, restacking and aligning a floor keep them."""
    return replace(floor, name="", elevation_m=None, to_building=Affine())


def digest_of(floor: Floor) -> str:
    # Read back first, since a floor that was never stored may hold 3 where a stored one holds 3.0.
    return sha256(dump_floor(load_floor(dump_floor(floor)))).hexdigest()[:32]


def packed_meshes(floor: Floor) -> bytes:
    [storey] = stack(Building(floors=(floor,)))
    return msgspec.msgpack.encode(glb.floor_meshes(storey))
