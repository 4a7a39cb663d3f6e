"""Adding a divider, which splits an open space without being a wall."""

from dataclasses import replace
from uuid import UUID

from planlift.model.axis import nearest_edge
from planlift.model.elements import Divider
from planlift.model.floor import Floor
from planlift.model.split import beside_openings, split_edge

# A new junction this close to an old one would leave a wall too short to mean anything.
SNAP_M = 0.05


def add_divider(floor: Floor, start: complex, end: complex, confidence: float = 1.0) -> Floor:
    """Join the walls or dividers nearest to two points. Rooms are left for `form_rooms` to derive again."""
    floor, first = _junction_near(floor, start)
    floor, second = _junction_near(floor, end)
    if first == second:
        return floor
    return replace(floor, dividers=(*floor.dividers, Divider(start=first, end=second, confidence=confidence)))


def _junction_near(floor: Floor, point: complex) -> tuple[Floor, UUID]:
    edge, axis = nearest_edge(floor, point)
    along_m = beside_openings(floor, edge, axis.nearest(point))
    if along_m < SNAP_M:
        return floor, edge.start
    if along_m > axis.length_m - SNAP_M:
        return floor, edge.end
    floor, first, _ = split_edge(floor, edge, along_m)
    return floor, first.end
