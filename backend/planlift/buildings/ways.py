"""Which rooms lie on the two sides of each opening and divider."""

from dataclasses import dataclass

import numpy as np
import shapely

from planlift.model.axis import axes
from planlift.model.elements import Divider, Opening, OpeningKind, Room, RoomKind
from planlift.model.floor import Floor
from planlift.model.places import OUTSIDE, rooms_at
from planlift.model.plane import coordinates

# Rooms are looked for this far in front of a wall's faces.
DOORSTEP_M = 0.06
# Where along a span to pass. The middle may be blocked by a column, or by a wall that ends there.
PASSING_SHARES = (0.5, 0.25, 0.75)


@dataclass(frozen=True)
class Way:
    """An opening or a divider. Each pair holds what is on its left, then what is on its right."""

    element: Opening | Divider
    rooms: tuple[Room | None, Room | None]
    """None is outside the building."""
    doorsteps: tuple[complex, complex]
    """Just in front of each face."""
    jambs: tuple[complex, complex]
    """Its start and its end, on the axis."""
    blocked: bool
    """Whether something solid stands right in front of it."""

    @property
    def walkable(self) -> bool:
        window = isinstance(self.element, Opening) and self.element.kind is OpeningKind.WINDOW
        drop = any(room and room.kind is RoomKind.VOID for room in self.rooms)
        return not (window or drop or self.blocked) and any(self.rooms)

    @property
    def locked(self) -> bool:
        return isinstance(self.element, Opening) and self.element.locked


def ways(floor: Floor) -> list[Way]:
    """One for each opening, in order, then one for each divider."""
    axis_of, wall_of = axes(floor), {wall.id: wall for wall in floor.walls}
    spans = [
        (axis_of[wall.id], opening.start_m, opening.end_m, wall.offset_m, wall.thickness_m / 2 + DOORSTEP_M)
        for opening in floor.openings
        for wall in [wall_of[opening.wall]]
    ] + [(axis_of[each.id], 0.0, axis_of[each.id].length_m, 0.0, DOORSTEP_M) for each in floor.dividers]
    probes = np.array(
        [
            axis.point(from_m + share * (to_m - from_m), offset_m + side * reach_m)
            for axis, from_m, to_m, offset_m, reach_m in spans
            for share in PASSING_SHARES
            for side in (1, -1)
        ],
        complex,
    )
    owners = rooms_at(floor, probes)
    nets = np.array([room.net for room in floor.rooms], object)
    tree = shapely.STRtree(np.asarray(shapely.points(coordinates(probes))))
    free = owners == OUTSIDE
    for (room, probe), is_free in (
        (tree.query(nets, "contains"), True),
        (tree.query(shapely.boundary(nets), "dwithin", DOORSTEP_M / 2), False),
    ):
        free[probe[owners[probe] == room]] = is_free
    layout = (len(spans), len(PASSING_SHARES), 2)
    passable = free.reshape(layout).all(2)
    chosen = (np.arange(len(spans)), passable.argmax(1))
    rooms: list[Room | None] = [*floor.rooms, None]
    elements: list[Opening | Divider] = [*floor.openings, *floor.dividers]
    return [
        Way(
            element,
            (rooms[left], rooms[right]),
            tuple(steps),
            (axis.point(from_m), axis.point(to_m)),
            blocked,
        )
        for element, (axis, from_m, to_m, _, _), (left, right), steps, blocked in zip(
            elements,
            spans,
            owners.reshape(layout)[chosen].tolist(),
            probes.reshape(layout)[chosen].tolist(),
            (~passable.any(1)).tolist(),
            strict=True,
        )
    ]
