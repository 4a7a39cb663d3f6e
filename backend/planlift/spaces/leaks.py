"""Closing the rooms that would leak outdoors through a piece of outer wall that was not found."""

import numpy as np
import shapely

from planlift.detection.detector import Map
from planlift.detection.evidence import Evidence
from planlift.model.axis import axes
from planlift.model.dividers import add_divider
from planlift.model.elements import OpeningKind
from planlift.model.floor import Floor
from planlift.model.outlines import wall_outlines
from planlift.model.plane import coordinates, polygon_parts
from planlift.model.rooms import form_rooms

# A smaller patch of indoors outside every room is the blur at the edge of the map.
LEAST_LEAK_M2 = 1.5
# Walls must stand round at least this share of a space for it to be a room with a gap.
LEAST_WALLED_SHARE = 0.7
# The map of indoors is good to about this distance.
BLUR_M = 0.1
# Walls that cover more than this with their rooms are a building, and not a loose piece of one.
LEAST_BUILDING_M2 = 15.0
# A narrower space is a lane unless some door opens on it.
LANE_M = 1.2
CONFIDENCE = 0.3


def close_leaks(floor: Floor, evidence: Evidence) -> Floor:
    """Draw a divider across each gap where indoors, as the network sees it, meets the open air."""
    walls = shapely.union_all(list(wall_outlines(floor).values())).buffer(BLUR_M, join_style="mitre")
    enclosed = shapely.union_all([walls, *(room.centre_line for room in floor.rooms)])
    structures = shapely.STRtree(polygon_parts(enclosed))
    axis_of = axes(floor)
    middles = [
        axis_of[one.wall].point(one.middle_m) for one in floor.openings if one.kind is OpeningKind.DOOR
    ]
    doors = shapely.STRtree(shapely.points(coordinates(middles)))
    closed = floor
    for region in evidence.regions(Map.INSIDE, LEAST_LEAK_M2):
        for space in polygon_parts(region.difference(enclosed), LEAST_LEAK_M2):
            open_sides = shapely.line_merge(space.exterior.difference(enclosed.buffer(BLUR_M / 10)))
            if open_sides.is_empty or open_sides.length > space.exterior.length * (1 - LEAST_WALLED_SHARE):
                continue
            gaps = np.array(
                [shapely.get_coordinates(side)[[0, -1]] for side in shapely.get_parts(open_sides)]
            )
            # The lane between two plans on one sheet is walled on both sides too.
            sides = structures.geometries[np.unique(structures.nearest(shapely.points(gaps.reshape(-1, 2))))]
            is_slot = space.buffer(-LANE_M / 2).is_empty and not len(
                doors.query(space, "dwithin", 4 * BLUR_M)
            )
            if not is_slot and sum(side.area > LEAST_BUILDING_M2 for side in sides) < 2:
                for start, end in gaps @ (1, 1j):
                    closed = add_divider(closed, complex(start), complex(end), CONFIDENCE)
    return floor if closed is floor else form_rooms(closed)
