"""Finding the jamb that a leaf hangs on, the side that it opens to, and how far open it is drawn."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product

import numpy as np

from planlift.detection.evidence import Shares
from planlift.model.elements import Hinge, Side, Swing
from planlift.model.plane import Points
from planlift.model.rectangle import Rectangle

# A swing must overlap the evidence this well (area shared over area joined), or the leaf slides or is fixed.
LEAST_FIT = 0.3
# A neighbour's swing can lie behind a door, so a second door has to fit much better.
LEAST_SECOND_FIT = 0.5
# One leaf reaches twice its length, which is a little less than its gap. Two have the wall between them.
ONE_LEAF_REACH = 1.88
# Most leaves are drawn wide open, and a faint swing fades at its edge, so a lesser angle counts less.
ANGLE_WEIGHTS = {90.0: 1.0, 60.0: 0.8, 45.0: 0.8, 30.0: 0.8}

type Swept = Callable[[Points], Shares]

# A square beside the opening, in its widths: along from its start, and out from the face of its wall.
_ALONG, _OUT = np.meshgrid(*[(np.arange(20) + 0.5) / 20] * 2)
_FROM_HINGE = {
    Hinge.START: _ALONG + 1j * _OUT,
    Hinge.END: 1 - _ALONG + 1j * _OUT,
    Hinge.BOTH: 2 * (np.minimum(_ALONG, 1 - _ALONG) + 1j * _OUT),
}
_SECTORS = {
    (hinge, degrees): (abs(offsets) < 1) & (np.angle(offsets, deg=True) < degrees)
    for (hinge, offsets), degrees in product(_FROM_HINGE.items(), ANGLE_WEIGHTS)
}
_STACKED = np.stack(list(_SECTORS.values())).astype(np.float32)
_WEIGHTS = np.array([ANGLE_WEIGHTS[degrees] for _, degrees in _SECTORS])


def find_swing(opening: Rectangle, swept: Swept) -> Swing | None:
    """The swing whose sectors best match where leaves were seen to sweep."""
    fit, swing = max((_best_on(side, opening, swept) for side in Side), key=lambda pair: pair[0])
    return swing if fit >= LEAST_FIT else None


def with_other_side(door: Rectangle, swing: Swing, swept: Swept) -> Swing:
    """A sweep on the other side too is a second door's, unless it is the same leaf swinging both ways."""
    fit, other = _best_on(swing.side.other, door, swept)
    if fit < LEAST_SECOND_FIT:
        return swing
    leaf_m = door.length_m / swing.hinge.leaves
    across_m = np.linspace(-1, 1, 120) * (1.3 * leaf_m + door.thickness_m)
    seen = swept(door.start + door.direction * (_ALONG[0, :, None] * door.length_m + 1j * across_m))
    reach_m = np.ptp(np.append(across_m[(seen > 0.5).any(0)], 0))
    if reach_m > ONE_LEAF_REACH * leaf_m:
        return Swing(swing.hinge, swing.side, second_door=other.hinge)
    # Such a leaf hangs in the middle of its wall.
    return Swing(_best_on(swing.side, replace(door, thickness_m=0), swept)[1].hinge, swing.side)


def _best_on(side: Side, opening: Rectangle, swept: Swept) -> tuple[float, Swing]:
    across_m = (1 if side is Side.LEFT else -1) * (opening.thickness_m / 2 + _OUT * opening.length_m)
    seen = swept(opening.start + opening.direction * (_ALONG * opening.length_m + 1j * across_m))
    fits = np.minimum(seen, _STACKED).sum((1, 2)) / np.maximum(seen, _STACKED).sum((1, 2))
    best = int((fits * _WEIGHTS).argmax())
    hinge, degrees = list(_SECTORS)[best]
    return float(fits[best]), Swing(hinge, side, degrees)
