"""What the stamps in a space claim of it, and how far it is from that."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from planlift.labels.stamps import Stamp
from planlift.model.floor import Floor
from planlift.model.plane import coordinates

# A room with its own number or area may be a cubicle. A name alone could be a symbol that was misread.
LEAST_ROOM_M2 = 0.8
LEAST_NAMED_ROOM_M2 = 2.0
# Taps and hobs are read as a letter or two, but less surely than this.
SURE_ABBREVIATION = 0.85
# A well-drawn room is this near its printed area, and one that is further than the second is not that room.
GOOD_FIT = 0.05
BAD_FIT = 0.1
# A gap up to a double door's width is a neck between two rooms.
WIDEST_NECK_M = 1.6
LOUNGE_USES = ("living", "dining")


@dataclass(frozen=True)
class Claim:
    place: complex
    """In metres."""
    stamp: Stamp
    followers: tuple[complex, ...] = ()
    """The places of other words that speak of the same room."""

    @property
    def least_m2(self) -> float:
        return LEAST_ROOM_M2 if self.stamp.number or self.stamp.area_m2 else LEAST_NAMED_ROOM_M2

    @property
    def is_lounge(self) -> bool:
        """Living and dining are one room with two names, unless the space narrows between them."""
        stamp = self.stamp
        return stamp.use in LOUNGE_USES and not (stamp.number or stamp.area_m2 or stamp.sizes_m)


def claims_by_room(floor: Floor, stamps: Mapping[int, Sequence[Stamp]]) -> list[list[Claim]]:
    """For each of the floor's rooms, the stamps that each need a room of their own."""
    every = [stamp for found in stamps.values() for stamp in found if stamp.use != "closet"]
    prints_areas = 2 * sum(stamp.area_m2 is not None for stamp in every) >= len(every)
    to_floor = floor.to_sheet.inverse()

    def claims(found: Sequence[Stamp]) -> Iterator[Claim]:
        claiming = [stamp for stamp in found if _claims_a_room(stamp, prints_areas)]
        corners = [stamp.middle for stamp in found if stamp.use in LOUNGE_USES and stamp not in claiming]
        for stamp in claiming:
            on_sheet = [line.middle for line in stamp.lines] + (corners if stamp.use in LOUNGE_USES else [])
            place, *followers = (to_floor.points(coordinates(on_sheet)) @ (1, 1j)).tolist()
            yield Claim(place, stamp, tuple(followers))

    return [list(claims(stamps.get(index, ()))) for index in range(len(floor.rooms))]


def _claims_a_room(stamp: Stamp, prints_areas: bool) -> bool:
    is_doubtful = len(stamp.name) <= 2 and stamp.lines[0].confidence < SURE_ABBREVIATION
    if is_doubtful and not (stamp.number or stamp.area_m2):
        return False
    if stamp.number or stamp.use in ("void", "outdoor", "toilet"):
        return True
    # Where each room has its area, a name without one marks a corner of another room.
    if prints_areas:
        return stamp.area_m2 is not None
    return stamp.use not in ("", "closet") or bool(stamp.name and (stamp.area_m2 or stamp.sizes_m))


def printed_m2(claims: Sequence[Claim]) -> float | None:
    """The area that they state together. None if a room among them states none."""
    areas = [claim.stamp.area_m2 for claim in claims]
    return sum(filter(None, areas)) if areas and all(areas) else None


class Stairs:
    def __init__(self, floor: Floor) -> None:
        self._tree = shapely.STRtree([stair.outline for stair in floor.stairs])

    def area_in(self, space: shapely.Geometry) -> float:
        """The square metres of stair in a space."""
        outlines = self._tree.geometries[np.sort(self._tree.query(space, "intersects"))]
        return float(shapely.area(shapely.intersection(space, outlines)).sum()) if len(outlines) else 0.0


def misfit(measured_m2: float, stated_m2: float, stairs_m2: float = 0.0) -> float:
    """By about what share an area misses the printed one, which may or may not count the stairs."""
    nearest_m2 = min(max(stated_m2, measured_m2 - stairs_m2), measured_m2)
    return abs(math.log(nearest_m2 / stated_m2))
