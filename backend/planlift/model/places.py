"""Which room a place lies in."""

from collections.abc import Sequence

import numpy as np
import shapely

from planlift.model.floor import Floor
from planlift.model.plane import Indices, Points, coordinates

OUTSIDE = -1
"""As an index, it picks the None that follows a list of the rooms."""


def rooms_at(floor: Floor, places: Sequence[complex] | Points) -> Indices:
    """The index of the room that holds each place, or OUTSIDE. On an axis, the later of its two rooms."""
    # GEOS indexes the sides of what it is asked about, so a long corridor is not walked for each place.
    tree = shapely.STRtree(np.asarray(shapely.points(coordinates(places))))
    rooms, held = tree.query(np.array([room.centre_line for room in floor.rooms], object), "intersects")
    owners = np.full(len(places), OUTSIDE)
    owners[held] = rooms
    return owners
