"""Where a divider may cross an open space, and what each place costs."""

import cmath
import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import shapely
from scipy.spatial import KDTree
from shapely import Polygon

from planlift.model.axis import axes
from planlift.model.floor import Floor
from planlift.model.plane import Points, coordinates, distance_to_crossing, lines, points_of
from planlift.model.split import SNAP_M
from planlift.spaces.access import door_places
from planlift.spaces.boundary import Boundary
from planlift.spaces.cuts import Cut
from planlift.spaces.segments import Segments

# A cut costs its clear length in metres, times these. People part rooms along the line of a wall if they
# can, then square to one, then between two corners, and last across the open floor.
ALONG_WALL = 1.0
SQUARE_TO_WALL = 1.3
SLANTING = 1.6
OPEN_FLOOR = 1.8
# And times these: ending on a second corner leaves no stub of wall, and a skew cut leaves odd rooms.
CORNER_TO_CORNER = 0.9
OUT_OF_SQUARE = 1.4
BENT = 1.1
# And this much more if it ends in a doorway, which would then lead into two rooms.
DOORWAY_COST = 2.0
# Cuts within this angle of a wall's direction are in line with it.
IN_LINE = math.radians(7)
LONGEST_SLANT_M = 5.0
# A corner that juts into a space lies within this distance of its junction, even on a thick wall.
CORNER_REACH_M = 0.5
LEAST_CLEAR_M = 0.25
OPEN_FLOOR_STEP_M = 0.15
MOST_OPEN_FLOOR_STEPS = 25
# Ends of axes this close are at one junction.
SAME_POINT_M = 1e-4

type _Chord = tuple[complex, complex, float]
"""A start, an end, and the weight of each clear metre."""


class Frame:
    """What the cuts of a floor start on, end on and keep out of."""

    def __init__(self, floor: Floor) -> None:
        runs = [axis.line(0, axis.length_m) for axis in axes(floor).values()]
        self._starts = np.array([point for run in runs for point in run[:-1]], complex)
        self._ends = np.array([point for run in runs for point in run[1:]], complex)
        self._junctions = KDTree(coordinates([junction.place for junction in floor.junctions]))
        doors = door_places(floor)
        self._doors = KDTree(coordinates([place for _, place in doors]))
        self._door_reaches_m = np.array([door.width_m / 2 - 2 * SNAP_M for door, _ in doors])

    def add(self, cut: Cut) -> None:
        """Let later cuts end on this one."""
        self._starts = np.append(self._starts, cut.points[:-1])
        self._ends = np.append(self._ends, cut.points[1:])

    def axes_round(self, space: Polygon) -> Segments:
        west, south, east, north = np.add(space.bounds, 2 * CORNER_REACH_M * np.array([-1, -1, 1, 1]))
        starts, ends = self._starts, self._ends
        near = (np.maximum(starts.real, ends.real) > west) & (np.minimum(starts.real, ends.real) < east)
        near &= (np.maximum(starts.imag, ends.imag) > south) & (np.minimum(starts.imag, ends.imag) < north)
        return Segments(starts[near], ends[near])

    def junctions_at(self, corners: Points) -> Points:
        distances_m, nearest = map(np.asarray, self._junctions.query(coordinates(corners)))
        return np.asarray(self._junctions.data[np.unique(nearest[distances_m < CORNER_REACH_M])] @ (1, 1j))

    def in_doorways(self, places: Points) -> list[bool]:
        near = KDTree(coordinates(places)).sparse_distance_matrix(
            self._doors, self._door_reaches_m.max(initial=0), output_type="ndarray"
        )
        inside = set(near["i"][near["v"] < self._door_reaches_m[near["j"]]].tolist())
        return [index in inside for index in range(len(places))]


class CutFinder:
    def __init__(self, frame: Frame, space: Polygon) -> None:
        self.boundary = Boundary(space)
        self._frame, self._space = frame, space
        self._axes, self._square = frame.axes_round(space), _main_direction(space)

    def from_corners(self) -> list[Cut]:
        """The cuts that start at a corner or a wall's end that juts into the space."""
        onward, anchors = self._anchors, list(self._anchors)
        near = sorted(KDTree(coordinates(anchors)).query_pairs(LONGEST_SLANT_M))
        pairs = [(anchors[i], anchors[j]) for i, j in near]
        hits = self._hits([(a, (b - a) / abs(b - a)) for a, b in pairs])
        chords = []
        for (a, b), hit in zip(pairs, hits, strict=True):
            if hit is None or abs(hit - a) > abs(b - a) - 0.01:
                weight = min(_weight(b - a, onward[a]), _weight(a - b, onward[b]))
                chords.append((a, b, CORNER_TO_CORNER * weight * _skew(b - a, self._square)))
        return [*self._rays, *_bent_cuts(self._rays), *filter(None, self._cuts_on(chords))]

    def across(self, pairs: Sequence[tuple[complex, complex]]) -> list[Cut]:
        """The cuts, square to the space, that pass between each two places. Those midway cost least."""
        rays, weights = [], []
        for first, second in pairs:
            steps = min(MOST_OPEN_FLOOR_STEPS, int(abs(second - first) / OPEN_FLOOR_STEP_M)) | 1
            for share in np.linspace(0, 1, steps + 2)[1:-1].tolist():
                point = first + (second - first) * share
                for direction in (self._square, self._square * 1j):
                    rays += [(point, -direction), (point, direction)]
                    weights.append(OPEN_FLOOR + 0.2 * abs(share - 0.5))
        hits = self._hits(rays)
        chords = [
            (start, end, weight)
            for start, end, weight in zip(hits[::2], hits[1::2], weights, strict=True)
            if start is not None and end is not None
        ]
        return list(filter(None, self._cuts_on(chords)))

    def round_corners(self) -> list[Cut]:
        """The cuts that leave a jutting corner and turn anywhere, as round a kitchen with one wall's end."""
        turns = [(ray, turn) for ray in self._rays for turn in _turns_off(ray)]
        hits = self._hits([turn for _, turn in turns])
        met = [(ray, bend, end) for (ray, (bend, _)), end in zip(turns, hits, strict=True) if end is not None]
        legs = self._cuts_on([(bend, end, SQUARE_TO_WALL) for _, bend, end in met])
        cuts = []
        for (ray, bend, end), leg in zip(met, legs, strict=True):
            if leg:
                first_m, clear_ends = abs(bend - ray.start), (ray.clear_ends[0], leg.clear_ends[1])
                cost = BENT * (first_m * ray.cost / ray.clear_m + leg.cost)
                cuts.append(Cut(ray.start, end, clear_ends, first_m + leg.clear_m, cost, bend))
        return cuts

    @cached_property
    def _anchors(self) -> dict[complex, list[complex]]:
        """The junctions of the corners that jut into the space, each with the ways that its walls run on."""
        anchors = self._frame.junctions_at(_jutting_corners(self._space))
        own, segments = self._axes.near(anchors, anchors, SAME_POINT_M)
        order = np.lexsort((segments, own))
        junctions, segments = anchors[own[order]], segments[order]
        starts, ends = self._axes.starts[segments], self._axes.ends[segments]
        onward: dict[complex, list[complex]] = {anchor: [] for anchor in anchors.tolist()}
        for here, back in ((starts, ends), (ends, starts)):
            meets = abs(here - junctions) < SAME_POINT_M
            ways = (junctions - back)[meets]
            for anchor, way in zip(junctions[meets].tolist(), (ways / abs(ways)).tolist(), strict=True):
                onward[anchor].append(way)
        return onward

    @cached_property
    def _rays(self) -> list[Cut]:
        rays = [
            (anchor, direction)
            for anchor, onward in self._anchors.items()
            for direction in set(np.outer(onward, (1, 1j, -1j)).round(3).ravel().tolist())
        ]
        chords = [
            (anchor, end, _weight(end - anchor, self._anchors[anchor]) * _skew(end - anchor, self._square))
            for (anchor, _), end in zip(rays, self._hits(rays), strict=True)
            if end is not None
        ]
        return list(filter(None, self._cuts_on(chords)))

    def _hits(self, rays: Sequence[tuple[complex, complex]]) -> list[complex | None]:
        """Where each ray, as an origin and a direction, first meets an axis."""
        origins, directions = np.array(rays, complex).reshape(-1, 2).T
        hits = self._axes.hits(origins, directions, self._space.length).tolist()
        return [None if cmath.isnan(hit) else hit for hit in hits]

    def _cuts_on(self, chords: Sequence[_Chord]) -> Iterator[Cut | None]:
        """A cut for each chord that crosses the space in one piece, and only walls besides."""
        ends = np.array([chord[:2] for chord in chords], complex).reshape(-1, 2)
        from_ms, to_ms = self.boundary.clear_parts(*ends.T)
        doorways = self._frame.in_doorways(ends.ravel())
        for index, (start, end, weight) in enumerate(chords):
            from_m, to_m, length_m = float(from_ms[index]), float(to_ms[index]), abs(end - start)
            if (clear_m := to_m - from_m) > max(LEAST_CLEAR_M, length_m - 2 * CORNER_REACH_M):
                along = (end - start) / length_m
                cost = clear_m * weight + DOORWAY_COST * (doorways[2 * index] or doorways[2 * index + 1])
                yield Cut(start, end, (start + along * from_m, start + along * to_m), clear_m, cost)
            else:
                yield None


def _turns_off(ray: Cut) -> list[tuple[complex, complex]]:
    """The places along a cut where it may turn, each with a direction to turn in."""
    length_m = abs(ray.end - ray.start)
    along = (ray.end - ray.start) / length_m
    step_m = max(OPEN_FLOOR_STEP_M, length_m / MOST_OPEN_FLOOR_STEPS)
    bends = ray.start + along * np.arange(CORNER_REACH_M, length_m - CORNER_REACH_M, step_m)
    return [(bend, along * turn) for bend in bends.tolist() for turn in (1j, -1j)]


def _bent_cuts(rays: Sequence[Cut]) -> Iterator[Cut]:
    """Two cuts from different corners, each as far as where they cross."""
    drawn = lines([ray.points for ray in rays])
    for i, j in shapely.STRtree(drawn).query(drawn, "crosses").T.tolist():
        a, b = rays[i], rays[j]
        if i < j and abs(abs(cmath.phase((a.end - a.start) / (b.end - b.start))) - np.pi / 2) < IN_LINE:
            bend = a.start + (a.end - a.start) * distance_to_crossing(
                a.start, a.end - a.start, b.start, b.end - b.start
            )
            legs_m = abs(bend - a.start), abs(bend - b.start)
            if min(legs_m) > CORNER_REACH_M:
                cost = BENT * (legs_m[0] * a.cost / a.clear_m + legs_m[1] * b.cost / b.clear_m)
                yield Cut(a.start, b.start, (a.clear_ends[0], b.clear_ends[0]), sum(legs_m), cost, bend)


def _jutting_corners(space: Polygon) -> Points:
    corners = []
    for ring in shapely.get_rings(shapely.orient_polygons(space.simplify(0.01))):
        points = points_of(ring)[:-1]
        turns = np.angle((np.roll(points, -1) - points) * (points - np.roll(points, 1)).conj())
        corners.append(points[turns < -0.3])
    return np.concatenate(corners)


def _main_direction(space: Polygon) -> complex:
    """The direction that most of the space's sides run along or across."""
    sides = np.diff(points_of(space.exterior))
    return cmath.rect(1, cmath.phase((sides**4 / np.maximum(abs(sides), 1e-9) ** 3).sum()) / 4)


def _skew(direction: complex, square: complex) -> float:
    return 1.0 if abs(cmath.phase((direction / square) ** 4)) < 4 * IN_LINE else OUT_OF_SQUARE


def _weight(direction: complex, onward: Sequence[complex]) -> float:
    turns = [abs(cmath.phase(direction / way)) for way in onward]
    if any(turn < IN_LINE for turn in turns):
        return ALONG_WALL
    return SQUARE_TO_WALL if any(abs(turn - math.pi / 2) < IN_LINE for turn in turns) else SLANTING
