"""Splitting walls and dividers, and drawing dividers between them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from uuid import UUID

import numpy as np
from shapely import Polygon

from planlift.model.axis import CHORD_ERROR_M, Axis, axis_between
from planlift.model.elements import Divider, Junction, Opening, Wall
from planlift.model.floor import Floor
from planlift.model.ids import derived_id
from planlift.model.outlines import clear_spans, wall_bodies
from planlift.model.plane import distances_to_segments

# A jamb may lie at the very end of its wall, where a split would leave a half with no direction.
LEAST_HALF_M = 0.001
# A new junction this close to an old one would leave a wall too short to mean anything.
SNAP_M = 0.05

type _Edge = Wall | Divider


class EdgeEditor:
    """Makes many changes to a floor without copying it for each. Rooms are left for `form_rooms`."""

    def __init__(self, floor: Floor) -> None:
        self._floor = floor
        self._junctions = {junction.id: junction for junction in floor.junctions}
        self._openings = {opening.id: opening for opening in floor.openings}
        self._openings_in: dict[UUID, list[Opening]] = defaultdict(list)
        for opening in floor.openings:
            self._openings_in[opening.wall].append(opening)
        # The pieces of an edge stay together on its line, which keeps its place in the floor's order.
        self._lines: list[list[_Edge]] = []
        self._line_of: dict[UUID, list[_Edge]] = {}
        self._lines_at: dict[UUID, list[list[_Edge]]] = defaultdict(list)
        self._chords, self._bows_m = np.zeros((0, 2), complex), np.zeros(0)
        self._add([*floor.walls, *floor.dividers])

    def floor(self) -> Floor:
        edges = [edge for line in self._lines for edge in line]
        return replace(
            self._floor,
            junctions=tuple(self._junctions.values()),
            walls=tuple(edge for edge in edges if isinstance(edge, Wall)),
            dividers=tuple(edge for edge in edges if isinstance(edge, Divider)),
            openings=tuple(self._openings.values()),
        )

    def opening(self, opening_id: UUID) -> tuple[Opening, Wall]:
        """An opening as it is now, and the piece of wall that holds it."""
        opening = self._openings[opening_id]
        wall = next(edge for edge in self._line_of[opening.wall] if edge.id == opening.wall)
        assert isinstance(wall, Wall)
        return opening, wall

    def axis(self, edge: _Edge) -> Axis:
        return axis_between(*self._ends(edge), _bulge(edge))

    def beside_openings(self, edge: _Edge, along_m: float) -> float:
        return _beside(self._openings_in[edge.id], along_m)

    def clear_span(self, wall: Wall, without: Collection[UUID] = ()) -> tuple[float, float]:
        """What `clear_spans` would give for one wall, if some others were gone."""
        ends = {wall.start, wall.end}
        near = dict.fromkeys(edge for end in ends for line in self._lines_at[end] for edge in line)
        walls = tuple(edge for edge in near if isinstance(edge, Wall) and edge.id not in without)
        junctions = tuple(self._junctions[end] for other in walls for end in (other.start, other.end))
        return clear_spans(Floor(junctions=junctions, walls=walls))[wall.id]

    def nearest(self, point: complex) -> _Edge:
        """Chords are measured all at once, and then only the axes that may be nearest."""
        distances_m = distances_to_segments(point, *self._chords.T)
        near = np.flatnonzero(distances_m - self._bows_m <= (distances_m + self._bows_m).min())
        edges = (edge for index in near for edge in self._lines[index])
        return min(edges, key=lambda edge: self.axis(edge).distance_m(point))

    def junction_near(self, point: complex) -> Junction:
        """On the nearest wall or divider, which is split if it has none there."""
        edge = self.nearest(point)
        axis = self.axis(edge)
        along_m = self.beside_openings(edge, axis.nearest(point))
        if along_m < SNAP_M:
            return self._junctions[edge.start]
        if along_m <= axis.length_m - SNAP_M:
            edge, _ = self.split(edge, along_m)
        return self._junctions[edge.end]

    def split[E: Wall | Divider](self, edge: E, along_m: float) -> tuple[E, E]:
        """Put a new junction on an edge. The first half keeps the edge's ID."""
        axis, line = self.axis(edge), self._line_of[edge.id]
        place = axis.point(along_m)
        junction_id = derived_id(edge.id, "junction", place, self._junctions)
        junction = self._junctions[junction_id] = Junction(id=junction_id, x_m=place.real, y_m=place.imag)
        first, second = halves(edge, axis, junction, derived_id(edge.id, "half", place, self._line_of))
        index = line.index(edge)
        line[index : index + 1] = first, second
        self._line_of[second.id], self._lines_at[junction_id] = line, [line]
        for opening in self._openings_in.pop(edge.id, ()):
            if opening.start_m >= along_m:
                start_m, end_m = opening.start_m - along_m, opening.end_m - along_m
                opening = replace(opening, wall=second.id, start_m=start_m, end_m=end_m)
            self._openings[opening.id] = opening
            self._openings_in[opening.wall].append(opening)
        return first, second

    def divide(
        self, first: Junction, last: Junction, confidence: float, bends: Sequence[complex] = ()
    ) -> None:
        """Draw dividers from one junction to another. Nothing is drawn from a junction to itself."""
        if first is not last:
            between = [Junction(x_m=bend.real, y_m=bend.imag, confidence=confidence) for bend in bends]
            self._junctions.update((junction.id, junction) for junction in between)
            legs = pairwise([first, *between, last])
            self._add([Divider(start=start.id, end=end.id, confidence=confidence) for start, end in legs])

    def _add(self, edges: Sequence[_Edge]) -> None:
        for edge in edges:
            line = self._line_of[edge.id] = [edge]
            for lines in (self._lines, self._lines_at[edge.start], self._lines_at[edge.end]):
                lines.append(line)
        chords = np.array([self._ends(edge) for edge in edges], complex).reshape(-1, 2)
        bows_m = abs((chords[:, 1] - chords[:, 0]) * [_bulge(edge) for edge in edges]) / 2 + CHORD_ERROR_M
        self._chords, self._bows_m = np.vstack([self._chords, chords]), np.append(self._bows_m, bows_m)

    def _ends(self, edge: _Edge) -> tuple[complex, complex]:
        return self._junctions[edge.start].place, self._junctions[edge.end].place


def _bulge(edge: _Edge) -> float:
    return edge.bulge if isinstance(edge, Wall) else 0.0


def halves[E: Wall | Divider](edge: E, axis: Axis, junction: Junction, second_id: UUID) -> tuple[E, E]:
    first, second = replace(edge, end=junction.id), replace(edge, id=second_id, start=junction.id)
    if isinstance(first, Wall) and isinstance(second, Wall):
        along_m = axis.nearest(junction.place)
        first = replace(first, bulge=axis.bulge_between(0, along_m))
        second = replace(second, bulge=axis.bulge_between(along_m, axis.length_m))
    return first, second


def split_severed(floor: Floor) -> Floor:
    """Split each wall that a thicker one cuts right through, inside that one, so that both pieces show."""
    while severed := _severed(floor):
        editor, is_split = EdgeEditor(floor), False
        for wall, pieces in severed:
            axis = editor.axis(wall)
            extents = sorted(
                sorted(axis.nearest(complex(*point)) for point in piece.exterior.coords)
                for piece in pieces[:2]
            )
            hidden_from_m, hidden_to_m = extents[0][-1], extents[1][0]
            along_m = editor.beside_openings(wall, (hidden_from_m + hidden_to_m) / 2)
            if hidden_from_m < hidden_to_m and LEAST_HALF_M < along_m < axis.length_m - LEAST_HALF_M:
                editor.split(wall, along_m)
                is_split = True
        if not is_split or len(severed) <= len(_severed(floor := editor.floor())):
            break
    return floor


def _severed(floor: Floor) -> list[tuple[Wall, tuple[Polygon, ...]]]:
    bodies = zip(floor.walls, wall_bodies(floor), strict=True)
    return [(wall, body.pieces) for wall, body in bodies if len(body.pieces) > 1]


def beside_openings(floor: Floor, edge: Wall | Divider, along_m: float) -> float:
    """An opening lies in one wall, so a wall is split at a jamb and never between jambs."""
    return _beside((opening for opening in floor.openings if opening.wall.int == edge.id.int), along_m)


def _beside(openings: Iterable[Opening], along_m: float) -> float:
    for opening in openings:
        if opening.start_m < along_m < opening.end_m:
            return min(opening.start_m, opening.end_m, key=lambda jamb_m: abs(jamb_m - along_m))
    return along_m
