"""A cut across an open space, and the dividers that it becomes."""

from dataclasses import dataclass, replace
from itertools import pairwise
from uuid import uuid4

import shapely

from planlift.model.dividers import SNAP_M, add_divider
from planlift.model.elements import Junction
from planlift.model.floor import Floor
from planlift.model.plane import coordinates

# No wall stands there, so a person should be able to pick dividers out for review.
DIVIDER_CONFIDENCE = 0.6
# An elbow this far from a wall's axis is hidden in the thinnest wall.
ELBOW_M = 0.02


@dataclass(frozen=True)
class Cut:
    """Both ends lie on the axes of walls or dividers."""

    start: complex
    end: complex
    clear_m: float
    cost: float
    bend: complex | None = None
    """Where it turns a right angle, as round a kitchen in the corner of a living room."""

    @property
    def points(self) -> list[complex]:
        return [self.start, self.end] if self.bend is None else [self.start, self.bend, self.end]

    @property
    def line(self) -> shapely.LineString:
        return shapely.LineString(coordinates(self.points))


def with_divider(floor: Floor, cut: Cut) -> Floor:
    """Rooms are left for `form_rooms` to derive again."""
    divided = add_divider(floor, cut.start, cut.end, DIVIDER_CONFIDENCE)
    if len(divided.dividers) == len(floor.dividers):
        return divided
    *others, straight = divided.dividers
    place_of, points = {junction.id: junction.place for junction in divided.junctions}, cut.points
    start, end = place_of[straight.start], place_of[straight.end]
    places = [*_elbow(start, *points[:2]), *points[1:-1], *_elbow(end, points[-1], points[-2])]
    bends = [Junction(x_m=place.real, y_m=place.imag, confidence=DIVIDER_CONFIDENCE) for place in places]
    ends = pairwise([straight.start, *(bend.id for bend in bends), straight.end])
    legs = (replace(straight, id=uuid4(), start=first, end=second) for first, second in ends)
    return replace(divided, junctions=(*divided.junctions, *bends), dividers=(*others, *legs))


def _elbow(junction: complex, end: complex, towards: complex) -> list[complex]:
    """A cut that ends in a window is joined at the jamb, and runs there inside the wall."""
    return [end + ELBOW_M * (towards - end) / abs(towards - end)] if abs(junction - end) > 2 * SNAP_M else []
