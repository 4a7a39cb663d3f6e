"""Where a divider may cross an open space, and what each place costs."""

import cmath
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from planlift.model.axis import axes
from planlift.model.dividers import SNAP_M
from planlift.model.elements import OpeningKind
from planlift.model.floor import Floor
from planlift.model.plane import distance_to_crossing, lines
from planlift.spaces.cuts import Cut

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
IN_LINE = np.radians(7)
LONGEST_SLANT_M = 5.0
# A corner that juts into a space lies within this distance of its junction, even on a thick wall.
CORNER_REACH_M = 0.5
LEAST_CLEAR_M = 0.25
OPEN_FLOOR_STEP_M = 0.15
MOST_OPEN_FLOOR_STEPS = 25


class CutFinder:
    def __init__(self, floor: Floor) -> None:
        axis_of = axes(floor)
        runs = [axis.line(0, axis.length_m) for axis in axis_of.values()]
        self._starts = np.array([point for run in runs for point in run[:-1]], complex)
        self._ends = np.array([point for run in runs for point in run[1:]], complex)
        self._junctions = np.array([complex(j.x_m, j.y_m) for j in floor.junctions], complex)
        doors = [one for one in floor.openings if one.kind is OpeningKind.DOOR]
        self._doors = np.array([axis_of[door.wall].point(door.middle_m) for door in doors], complex)
        self._door_reaches_m = np.array([door.width_m / 2 - 2 * SNAP_M for door in doors])

    def add(self, cut: Cut) -> None:
        """Let later cuts end on this one."""
        self._starts = np.append(self._starts, cut.points[:-1])
        self._ends = np.append(self._ends, cut.points[1:])

    def from_corners(self, space: Polygon) -> list[Cut]:
        """The cuts that start at a corner or a wall's end that juts into the space."""
        onward, square = self._anchors(space), _main_direction(space)
        rays = self._rays(space, onward)
        chords = []
        for a, b in combinations(onward, 2):
            if 0 < abs(b - a) < LONGEST_SLANT_M:
                end = self._hit(a, (b - a) / abs(b - a))
                if end is None or abs(end - a) > abs(b - a) - 0.01:
                    weight = min(_weight(b - a, onward[a]), _weight(a - b, onward[b]))
                    chords.append((a, b, CORNER_TO_CORNER * weight * _skew(b - a, square)))
        return [*rays, *_bent_cuts(rays), *self._clear_cuts(space, chords)]

    def across(self, space: Polygon, first: complex, second: complex) -> list[Cut]:
        """The cuts, square to the space, that pass between two places. Those midway cost least."""
        along = _main_direction(space)
        steps = min(MOST_OPEN_FLOOR_STEPS, int(abs(second - first) / OPEN_FLOOR_STEP_M)) | 1
        chords = []
        for share in np.linspace(0, 1, steps + 2)[1:-1].tolist():
            point = first + (second - first) * share
            for direction in (along, along * 1j):
                start, end = self._hit(point, -direction), self._hit(point, direction)
                if start is not None and end is not None:
                    chords.append((start, end, OPEN_FLOOR + 0.2 * abs(share - 0.5)))
        return list(self._clear_cuts(space, chords))

    def round_corners(self, space: Polygon) -> list[Cut]:
        """The cuts that leave a jutting corner and turn anywhere, as round a kitchen with one wall's end."""
        cuts = []
        for ray in self._rays(space, self._anchors(space)):
            length_m = abs(ray.end - ray.start)
            along = (ray.end - ray.start) / length_m
            step_m = max(OPEN_FLOOR_STEP_M, length_m / MOST_OPEN_FLOOR_STEPS)
            bends = (
                ray.start + along * np.arange(CORNER_REACH_M, length_m - CORNER_REACH_M, step_m)
            ).tolist()
            legs = [
                (bend, end, SQUARE_TO_WALL)
                for bend in bends
                for turn in (1j, -1j)
                if (end := self._hit(bend, along * turn)) is not None
            ]
            for leg in self._clear_cuts(space, legs):
                first_m = abs(leg.start - ray.start)
                cost = BENT * (first_m * ray.cost / ray.clear_m + leg.cost)
                cuts.append(Cut(ray.start, leg.end, first_m + leg.clear_m, cost, leg.start))
        return cuts

    def _anchors(self, space: Polygon) -> dict[complex, list[complex]]:
        """The junctions of the corners that jut into a space, each with the ways that its walls run on."""
        reach_m = abs(self._junctions[:, None] - _jutting_corners(space))
        anchors = self._junctions[np.unique(reach_m.argmin(0)[reach_m.min(0) < CORNER_REACH_M])].tolist()
        return {anchor: self._onward(anchor) for anchor in anchors}

    def _rays(self, space: Polygon, anchors: Mapping[complex, list[complex]]) -> list[Cut]:
        square = _main_direction(space)
        chords = [
            (anchor, end, _weight(end - anchor, onward) * _skew(end - anchor, square))
            for anchor, onward in anchors.items()
            for direction in {complex(np.round(along * turn, 3)) for along in onward for turn in (1, 1j, -1j)}
            if (end := self._hit(anchor, direction)) is not None
        ]
        return list(self._clear_cuts(space, chords))

    def _clear_cuts(self, space: Polygon, chords: Sequence[tuple[complex, complex, float]]) -> Iterator[Cut]:
        """The chords that cross the space in one piece, and only walls besides."""
        inside = shapely.intersection(lines([(start, end) for start, end, _ in chords]), space)
        for (start, end, weight), clear in zip(chords, inside, strict=True):
            is_one_piece = isinstance(clear, shapely.LineString)
            if is_one_piece and clear.length > max(LEAST_CLEAR_M, abs(end - start) - 2 * CORNER_REACH_M):
                in_doorway = (abs(self._doors - [[start], [end]]) < self._door_reaches_m).any()
                yield Cut(start, end, clear.length, clear.length * weight + DOORWAY_COST * bool(in_doorway))

    def _onward(self, junction: complex) -> list[complex]:
        """The directions in which the walls that end here would run on."""
        back = [
            *self._ends[abs(self._starts - junction) < 1e-4],
            *self._starts[abs(self._ends - junction) < 1e-4],
        ]
        return [complex((junction - point) / abs(junction - point)) for point in back]

    def _hit(self, origin: complex, direction: complex) -> complex | None:
        """Where a ray first meets an axis."""
        starts, ends = (self._starts - origin) / direction, (self._ends - origin) / direction
        crosses = (starts.imag * ends.imag <= 0) & (starts.imag != ends.imag)
        starts, ends = starts[crosses], ends[crosses]
        distances = starts.real + (ends - starts).real * starts.imag / (starts - ends).imag
        ahead = distances[distances > 0.01]
        return origin + direction * float(ahead.min()) if len(ahead) else None


def _bent_cuts(rays: Sequence[Cut]) -> Iterator[Cut]:
    """Two cuts from different corners, each as far as where they cross."""
    drawn = lines([ray.points for ray in rays])
    for i, j in shapely.STRtree(drawn).query(drawn, "crosses").T:
        a, b = rays[i], rays[j]
        if i < j and abs(abs(cmath.phase((a.end - a.start) / (b.end - b.start))) - np.pi / 2) < IN_LINE:
            bend = a.start + (a.end - a.start) * distance_to_crossing(
                a.start, a.end - a.start, b.start, b.end - b.start
            )
            legs_m = abs(bend - a.start), abs(bend - b.start)
            if min(legs_m) > CORNER_REACH_M:
                cost = BENT * (legs_m[0] * a.cost / a.clear_m + legs_m[1] * b.cost / b.clear_m)
                yield Cut(a.start, b.start, sum(legs_m), cost, bend)


def _jutting_corners(space: Polygon) -> NDArray[np.complex128]:
    corners = []
    for ring in shapely.get_rings(shapely.orient_polygons(space.simplify(0.01))):
        points = (shapely.get_coordinates(ring) @ (1, 1j))[:-1]
        turns = np.angle((np.roll(points, -1) - points) * (points - np.roll(points, 1)).conj())
        corners.append(points[turns < -0.3])
    return np.concatenate(corners)


def _main_direction(space: Polygon) -> complex:
    """The direction that most of the space's sides run along or across."""
    sides = np.diff(shapely.get_coordinates(space.exterior) @ (1, 1j))
    return cmath.rect(1, cmath.phase((sides**4 / np.maximum(abs(sides), 1e-9) ** 3).sum()) / 4)


def _skew(direction: complex, square: complex) -> float:
    return 1.0 if abs(cmath.phase((direction / square) ** 4)) < 4 * IN_LINE else OUT_OF_SQUARE


def _weight(direction: complex, onward: Sequence[complex]) -> float:
    turns = np.abs(np.angle(direction / np.array(onward, complex)))
    if (turns < IN_LINE).any():
        return ALONG_WALL
    return SQUARE_TO_WALL if (abs(turns - np.pi / 2) < IN_LINE).any() else SLANTING
