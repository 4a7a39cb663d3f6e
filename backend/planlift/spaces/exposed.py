"""The walls that shape a floor's footprint, which in a large building are few of them."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from planlift.model.floor import Floor
from planlift.model.plane import Geometries

# Whatever lies this far inside the rooms does not show outside them, even when thickened and mitred.
DEEP_M = 1.0


def rooms_and_exposed(floor: Floor, shapes: Sequence[shapely.Geometry]) -> tuple[BaseGeometry, Geometries]:
    """All of the floor's rooms as one shape, and those of some other shapes that are not deep inside it."""
    rooms, every = shapely.union_all([room.centre_line for room in floor.rooms]), np.array(shapes, object)
    deep = rooms.buffer(-DEEP_M, join_style="mitre")
    shapely.prepare(deep)
    return rooms, every[~shapely.contains_properly(deep, every)]
