"""Closing the rooms that would leak outdoors through a piece of outer wall that was not found."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from planlift.detection.detector import Map
from planlift.detection.evidence import Evidence
from planlift.labels.numbers import room_numbers
from planlift.labels.search import plan_outline
from planlift.labels.stamps import room_indices
from planlift.labels.terms import use_of
from planlift.model.floor import Floor
from planlift.model.outlines import wall_outlines
from planlift.model.places import OUTSIDE
from planlift.model.plane import coordinates, polygon_parts
from planlift.model.rooms import form_rooms
from planlift.model.split import EdgeEditor
from planlift.sheets.text import TextLine
from planlift.spaces.access import door_places
from planlift.spaces.exposed import rooms_and_exposed

# A smaller patch of indoors outside every room is the blur at the edge of the map.
LEAST_LEAK_M2 = 1.5
# Walls must stand round at least this share of a space for it to be a room with a gap.
LEAST_WALLED_SHARE = 0.7
# The map of indoors is good to about this distance.
BLUR_M = 0.1
# Walls that cover more than this with their rooms are a building, and not a loose piece of one.
LEAST_BUILDING_M2 = 15.0
# A narrower space is a lane unless some door opens on it, and so is one this much longer than it is wide.
LANE_M = 1.2
LANE_SLENDERNESS = 3
DOOR_REACH_M = 0.4
# The gaps that are tried round a name, from a door's to a glazed front's. A room is wider than its gap.
GAPS_M = (0.9, 1.6, 2.6, 4.0, 6.5)
CONFIDENCE = 0.3
_NO_ROOMS = ("", "outdoor", "void", "closet", "entrance", "stair")


def close_leaks(floor: Floor, evidence: Evidence) -> Floor:
    """Draw a divider across each gap where indoors, as the network sees it, meets the open air."""
    return _closed(floor, _enclosed(floor), evidence.regions(Map.INSIDE, LEAST_LEAK_M2))


def close_named_leaks(floor: Floor, text: Sequence[TextLine]) -> Floor:
    """Close each nearly walled space that holds a room's name or number, whatever the network made of it."""
    middles = [line.middle for line in text]
    outline = plan_outline(floor)
    shapely.prepare(outline)
    is_on_plan = np.asarray(shapely.intersects_xy(outline, coordinates(middles)))
    on_plan = {
        line: OUTSIDE if index is None else index
        for line, index, is_on in zip(text, room_indices(floor, middles), is_on_plan, strict=True)
        if is_on
    }
    numbers = room_numbers(on_plan, len(floor.rooms), ())
    strays = [
        line.middle
        for line, index in on_plan.items()
        if index == OUTSIDE
        and (line in numbers or (len(line.text) > 1 and use_of(line.text) not in _NO_ROOMS))
    ]
    if not strays:
        return floor
    places: BaseGeometry = shapely.MultiPoint(floor.to_sheet.inverse().points(coordinates(strays)))
    enclosed, pockets = _enclosed(floor), []
    for gap_m in GAPS_M:
        swollen = polygon_parts(enclosed.buffer(gap_m / 2, join_style="mitre"))
        for ring in (ring for part in swollen for ring in part.interiors):
            if (pocket := Polygon(ring).buffer(gap_m / 2, join_style="mitre")).intersects(places):
                pockets.append(_with_recesses(pocket, enclosed))
                places -= pocket
        if places.is_empty:
            break
    return _closed(floor, enclosed, pockets)


def _with_recesses(pocket: Polygon, enclosed: BaseGeometry) -> Polygon:
    """A pocket falls short of the nooks between piers, which must not be cut off as if they led outdoors."""
    whole = shapely.union(enclosed, pocket.buffer(BLUR_M / 10))
    holes = [Polygon(ring) for part in polygon_parts(whole) for ring in part.interiors]
    nooks = [hole.buffer(BLUR_M / 5) for hole in holes if hole.dwithin(pocket, BLUR_M / 5)]
    return polygon_parts(shapely.union_all([pocket, *nooks]))[0]


def _enclosed(floor: Floor) -> BaseGeometry:
    rooms, walls = rooms_and_exposed(floor, list(wall_outlines(floor).values()))
    return shapely.union(shapely.union_all(walls).buffer(BLUR_M, join_style="mitre"), rooms)


def _closed(floor: Floor, enclosed: BaseGeometry, indoors: Sequence[Polygon]) -> Floor:
    spaces = [part for region in indoors for part in polygon_parts(region - enclosed, LEAST_LEAK_M2)]
    if not spaces:
        return floor
    structures, walled = shapely.STRtree(polygon_parts(enclosed)), enclosed.buffer(BLUR_M / 10)
    doors, closing = shapely.MultiPoint(coordinates([place for _, place in door_places(floor)])), []
    for space in spaces:
        open_sides = shapely.line_merge(space.exterior.difference(walled))
        if open_sides.is_empty or open_sides.length > space.exterior.length * (1 - LEAST_WALLED_SHARE):
            continue
        gaps = np.array([shapely.get_coordinates(side)[[0, -1]] for side in shapely.get_parts(open_sides)])
        # The lane between two plans on one sheet is walled on both sides too.
        sides = structures.geometries[np.unique(structures.nearest(shapely.points(gaps.reshape(-1, 2))))]
        if sum(side.area > LEAST_BUILDING_M2 for side in sides) < 2 and not _is_lane(space, doors):
            closing += (gaps @ (1, 1j)).tolist()
    if not closing:
        return floor
    editor = EdgeEditor(floor)
    for start, end in closing:
        editor.divide(editor.junction_near(start), editor.junction_near(end), CONFIDENCE)
    return form_rooms(editor.floor())


def _is_lane(space: Polygon, doors: BaseGeometry) -> bool:
    width_m = 2 * shapely.maximum_inscribed_circle(space, BLUR_M).length
    return (width_m < LANE_M or space.area > LANE_SLENDERNESS * width_m**2) and not space.dwithin(
        doors, DOOR_REACH_M
    )
