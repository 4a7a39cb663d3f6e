"""What a cut does to a space, read off the space's boundary, since an overlay pays for the whole of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import Polygon

from planlift.model.plane import Lengths, Points, coordinates, distances_to_segments, points_of
from planlift.spaces.cuts import BLADE_M, Cut
from planlift.spaces.segments import Segments

# Crossings closer than this are one vertex, met by both of its sides.
SAME_CROSSING_M = 1e-9


@dataclass(frozen=True, order=True)
class Landing:
    """Where one end of a cut meets the boundary."""

    ring: int
    side: int
    along_m: float


type Landings = tuple[Landing, Landing]


class Boundary:
    """Each ring runs with the space on its left."""

    def __init__(self, space: Polygon) -> None:
        self._space = shapely.orient_polygons(space)
        shapely.prepare(self._space)
        rings = shapely.get_rings(self._space)
        self._rings = [points_of(ring) for ring in rings]
        self._ring_areas_m2 = np.asarray(shapely.area(shapely.polygons(rings)))
        self._ring_starts = np.array([ring[0] for ring in self._rings])
        self._sides = Segments(
            np.concatenate([ring[:-1] for ring in self._rings]),
            np.concatenate([ring[1:] for ring in self._rings]),
        )
        self._numbers = [(i, side) for i, ring in enumerate(self._rings) for side in range(len(ring) - 1)]

    def clear_parts(self, starts: Points, ends: Points) -> tuple[Lengths, Lengths]:
        """How far along each chord the space begins and ends. NaN unless it is crossed in one piece."""
        every, lengths_m = np.arange(len(starts)), abs(ends - starts)
        directions = (ends - starts) / lengths_m
        crossed, crossings_m = self._sides.crossings(starts, directions, lengths_m)
        chords = np.concatenate([every, crossed, every])
        stops_m = np.concatenate([0 * lengths_m, crossings_m.clip(0, lengths_m[crossed]), lengths_m])
        order = np.lexsort((stops_m, chords))
        chords, from_m, to_m = chords[order][:-1], stops_m[order][:-1], stops_m[order][1:]
        middles = starts[chords] + directions[chords] * (from_m + to_m) / 2
        clear = to_m - from_m > SAME_CROSSING_M
        clear[clear] = shapely.intersects_xy(self._space, middles[clear].real, middles[clear].imag)
        clear &= np.bincount(chords[clear], minlength=len(every))[chords] == 1
        parts_m = np.full((2, len(every)), np.nan)
        parts_m[:, chords[clear]] = from_m[clear], to_m[clear]
        return parts_m[0], parts_m[1]

    def landings(self, cuts: Sequence[Cut]) -> list[Landings | None]:
        """None for a cut with an end in the open, as on a wall that is too small to be a hole."""
        ends = np.array([cut.clear_ends for cut in cuts], complex).ravel()
        own, sides = self._sides.near(ends, ends, BLADE_M)
        distances_m = distances_to_segments(ends[own], self._sides.starts[sides], self._sides.ends[sides])
        alongs_m = abs(ends[own] - self._sides.starts[sides]).tolist()
        found = {
            int(own[pair]): Landing(*self._numbers[int(sides[pair])], alongs_m[pair])
            for pair in np.argsort(-distances_m).tolist()
            if distances_m[pair] < BLADE_M
        }
        pairs = ((found.get(index), found.get(index + 1)) for index in range(0, len(ends), 2))
        return [(first, last) if first and last else None for first, last in pairs]

    def pocket(self, cut: Cut, landings: Landings) -> tuple[Polygon, float] | None:
        """One of the two parts that a cut leaves, with its holes filled, and its area without them."""
        first, last = sorted(landings)
        if first.ring != last.ring:
            return None
        ring, bend = self._rings[first.ring], cut.points[1:-1]
        start, end = cut.clear_ends if first is landings[0] else cut.clear_ends[::-1]
        loops = (
            np.concatenate([[start], ring[first.side + 1 : last.side + 1], [end, *bend, start]]),
            np.concatenate([[end], ring[last.side + 1 : -1], ring[: first.side + 1], [start, *bend, end]]),
        )
        for loop in sorted(loops, key=len):
            # A loop that runs clockwise goes round a hole, and not round a part.
            if len(loop) > 3 and (area_m2 := float(np.vdot(loop[:-1], loop[1:]).imag) / 2) > 0:
                outline = Polygon(coordinates(loop))
                return outline, area_m2 - self._holes_m2(outline, first.ring)
        return None

    def _holes_m2(self, outline: Polygon, own_ring: int) -> float:
        inside = shapely.contains_xy(outline, self._ring_starts.real, self._ring_starts.imag)
        inside[own_ring] = False
        return float(self._ring_areas_m2[inside].sum())
