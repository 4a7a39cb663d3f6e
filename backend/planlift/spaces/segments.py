"""Laying many rays at once across many straight pieces of line."""

import numpy as np
import shapely

from planlift.model.plane import Indices, Lengths, Points, coordinates

# Most rays meet something within this distance. The rest are followed this many times as far, and so on.
FIRST_REACH_M = 8.0
FURTHER = 4
# A ray does not meet the line that it starts on.
LEAST_HIT_M = 0.01


class Segments:
    def __init__(self, starts: Points, ends: Points) -> None:
        self.starts, self.ends = starts, ends
        self._tree = shapely.STRtree(
            np.asarray(shapely.linestrings(coordinates(np.stack([starts, ends], -1))))
        )

    def near(self, starts: Points, ends: Points, reach_m: float) -> tuple[Indices, Indices]:
        """The pairs of a given line and a segment whose bounding boxes come within a distance."""
        corners = coordinates(np.stack([starts, ends]))
        diagonals = np.stack([corners.min(0) - reach_m, corners.max(0) + reach_m], 1)
        lines, segments = self._tree.query(shapely.linestrings(diagonals))
        return lines, segments

    def crossings(
        self, origins: Points, directions: Points, reach: Lengths | float
    ) -> tuple[Indices, Lengths]:
        """For each crossing within reach, and some beyond it: its ray, and how many directions out it is."""
        rays, segments = self.near(origins, origins + directions * reach, LEAST_HIT_M)
        starts, ends = (
            (points[segments] - origins[rays]) / directions[rays] for points in (self.starts, self.ends)
        )
        crosses = (starts.imag * ends.imag <= 0) & (starts.imag != ends.imag)
        starts, ends = starts[crosses], ends[crosses]
        return rays[crosses], starts.real + (ends - starts).real * starts.imag / (starts - ends).imag

    def hits(self, origins: Points, directions: Points, furthest_m: float) -> Points:
        """Where each ray first meets a segment. NaN if it has met none after a distance."""
        nearest_m, left, reach_m = np.full(len(origins), np.nan), np.arange(len(origins)), FIRST_REACH_M
        while len(left) and reach_m < FURTHER * max(furthest_m, FIRST_REACH_M):
            rays, distances_m = self.crossings(origins[left], directions[left], reach_m)
            ahead = (distances_m > LEAST_HIT_M) & (distances_m <= reach_m)
            np.fmin.at(nearest_m, left[rays[ahead]], distances_m[ahead])
            left, reach_m = np.flatnonzero(np.isnan(nearest_m)), reach_m * FURTHER
        return np.asarray(origins + directions * nearest_m)
