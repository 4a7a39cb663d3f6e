"""Stairs, which are outlines and not rectangles."""

import cv2
import shapely
from shapely import Polygon

from planlift.detection.detector import Label, Map
from planlift.detection.evidence import Evidence, Instance, outer_rings
from planlift.detection.spans import merge_symbols
from planlift.model.elements import Stair
from planlift.model.plane import polygon_parts

# Three steps of a narrow flight.
LEAST_STAIR_M2 = 0.6
# An outline that fills this share of its rectangle is that rectangle.
RECTANGULAR_SHARE = 0.85
OUTLINE_SLACK_M = 0.1
LEAST_CONFIDENCE = 0.5
# Flights this close are one staircase. A wall between two is thicker.
SAME_STAIR_M = 0.08


def find_stairs(evidence: Evidence, *, dense: bool) -> list[Stair]:
    """The Mask R-CNN's stairs. The dense map must agree on the whole, and adds the flights that run on."""
    flights = []
    for symbol in merge_symbols(evidence.labelled(Label.STAIR), evidence.views):
        outline = _outline(max(symbol.instances, key=lambda instance: instance.score))
        if outline.area >= LEAST_STAIR_M2:
            agreed = evidence.within(Map.STAIR, outline) if dense else symbol.confidence
            flights.append(Stair(outline=outline, confidence=(symbol.confidence + agreed) / 2))
    flights = [flight for flight in flights if flight.confidence >= LEAST_CONFIDENCE]
    pieces = [flight.outline for flight in flights] + (
        evidence.regions(Map.STAIR, LEAST_STAIR_M2) if dense else []
    )
    joined = shapely.union_all([piece.buffer(SAME_STAIR_M / 2, join_style="mitre") for piece in pieces])
    stairs, tree = [], shapely.STRtree([flight.outline for flight in flights])
    for outline in polygon_parts(joined.buffer(-SAME_STAIR_M / 2, join_style="mitre"), LEAST_STAIR_M2):
        if seen := [flights[index].confidence for index in tree.query(outline, "intersects")]:
            stairs.append(Stair(outline=_simplified(Polygon(outline.exterior)), confidence=max(seen)))
    return stairs


def _outline(instance: Instance) -> Polygon:
    ring = max(outer_rings(instance.mask), key=cv2.contourArea)[:, 0] + 0.5
    if len(ring) < 3:
        return Polygon()
    # The contour runs through the centres of the mask's outer pixels.
    pixels = shapely.make_valid(Polygon(ring)).buffer(0.5, cap_style="square", join_style="mitre")
    return instance.from_mask.geometry(polygon_parts(pixels)[0])


def _simplified(outline: Polygon) -> Polygon:
    frame = outline.oriented_envelope
    simple = frame if outline.area > RECTANGULAR_SHARE * frame.area else outline.simplify(OUTLINE_SLACK_M)
    return shapely.orient_polygons(polygon_parts(simple)[0])
