"""A cut across an open space, and the dividers that it becomes."""

from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from planlift.model.floor import Floor
from planlift.model.plane import coordinates
from planlift.model.split import SNAP_M, EdgeEditor

# No wall stands there, so a person should be able to pick dividers out for review.
DIVIDER_CONFIDENCE = 0.6
# An elbow this far from a wall's axis is hidden in the thinnest wall.
ELBOW_M = 0.02
# A space is parted by taking out a strip this wide, which also closes what rounding leaves at its ends.
BLADE_M = 0.002


@dataclass(frozen=True)
class Cut:
    """Both ends lie on the axes of walls or dividers."""

    start: complex
    end: complex
    clear_ends: tuple[complex, complex]
    """Where it leaves the wall at its start, and where it enters the one at its end."""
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


def with_dividers(floor: Floor, cuts: Sequence[Cut]) -> Floor:
    """Rooms are left for `form_rooms` to derive again."""
    editor = EdgeEditor(floor)
    for cut in cuts:
        first, last, points = editor.junction_near(cut.start), editor.junction_near(cut.end), cut.points
        bends = [
            *_elbow(first.place, *points[:2]),
            *points[1:-1],
            *_elbow(last.place, points[-1], points[-2]),
        ]
        editor.divide(first, last, DIVIDER_CONFIDENCE, bends)
    return editor.floor()


def _elbow(junction: complex, end: complex, towards: complex) -> list[complex]:
    """A cut that ends in a window is joined at the jamb, and runs there inside the wall."""
    return [end + ELBOW_M * (towards - end) / abs(towards - end)] if abs(junction - end) > 2 * SNAP_M else []
