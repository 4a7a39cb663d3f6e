"""A floor that was recognised anew, taking an old one's place. Free of Django."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from planlift.buildings.align import align, align_by_points
from planlift.editing.carrying import carry_over
from planlift.editing.revised import Revised, revise
from planlift.errors import NoPlanFound
from planlift.model.affine import Affine
from planlift.model.elements import Junction, Lift, Pin, Room, Stair
from planlift.model.floor import Floor
from planlift.model.transform import transform
from planlift.sheets.crop import Projection
from planlift.sheets.join import PointPair

type Matrix = list[list[float]]

UNCHANGED: Matrix = np.eye(3).tolist()
# The cosine of 45 degrees: halfway to a quarter turn.
SAME_WAY = 0.707
ELSEWHERE = (
    "The plan that was found lies elsewhere on the page, so this floor was left as it is. "
    "Crop round this floor, or add that plan as a new one."
)


@dataclass(frozen=True)
class Successor:
    """It is tied to the old floor's sheet, not its metres, so it still holds if that floor is rescaled."""

    found: Floor
    to_old_sheet: Matrix
    """From the pixels of the sheet that it was found on. Flattening a photo makes it a perspective."""
    doubt: str = ""

    def carried(self, old: Floor) -> Floor:
        old, to_old = self._matched(old)
        return carry_over(old, self.found, to_old)

    def revised(self, old: Floor) -> Revised:
        old, to_old = self._matched(old)
        return revise(old, self.found, to_old)

    def upright(self, carried: Floor) -> Floor:
        """The carried floor, turned to face as its sheet does if that was rotated, at the scale it has."""
        change = carried.to_sheet.then(self.found.to_sheet.inverse())
        if change.a / change.scale > SAME_WAY:
            return carried
        return transform(carried, change.then(Affine.stretch(1 / change.scale, 1 / change.scale)))

    def realigned(self, old: Floor, pairs: Sequence[PointPair]) -> "Successor":
        """Each pair is where a place of the old floor shows on the sheet now, and where it belongs."""
        to_metres = self.found.to_sheet.inverse()
        shows, belongs = (
            to_metres.points(points)
            for points in zip(*((pair.first, pair.second) for pair in pairs), strict=True)
        )
        (a, b), (c, d) = (belongs @ (1, 1j)).tolist(), (self.to_old(old).to_page(shows) @ (1, 1j)).tolist()
        between = to_metres.then(align_by_points((a, b), (c, d)).transform).then(old.to_sheet)
        return Successor(self.found, between.matrix.tolist())

    def to_old(self, old: Floor) -> Projection:
        """Its `to_page` leads from the found floor's metres to the old one's, and `to_sheet` back."""
        matrix = old.to_sheet.inverse().matrix @ np.array(self.to_old_sheet) @ self.found.to_sheet.matrix
        return Projection((0, 0), matrix)

    def _matched(self, old: Floor) -> tuple[Floor, Affine]:
        """The nearest scale, turn and shift, and the old floor bent by what those leave over.

        So a pin stays on its spot of a photo that has since been flattened.
        """
        exact, points = self.to_old(old), _points(self.found)
        here, there = points @ (1, 1j), exact.to_page(points) @ (1, 1j)
        factor, shift = np.linalg.lstsq(np.column_stack([here, np.ones_like(here)]), there)[0].tolist()
        nearest = Affine.from_complex(factor, shift)
        if np.allclose(factor * here + shift, there, atol=1e-4, rtol=0):
            return old, nearest
        return _bent(old, Projection((0, 0), nearest.matrix @ np.linalg.inv(exact.matrix))), nearest


def successor(
    old: Floor, old_to_source: Matrix | None, found: Sequence[Floor], to_source: Matrix
) -> Successor:
    """Which of a sheet's floors continues `old`: by its place on the same page, or else by its walls."""
    if old_to_source is None:
        alignment, best = max(((align(floor, old), floor) for floor in found), key=lambda pair: pair[0].fit)
        between = best.to_sheet.inverse().then(alignment.transform).then(old.to_sheet)
        return Successor(best, between.matrix.tolist(), alignment.doubt if old.walls else "")
    matrix = (np.linalg.inv(old_to_source) @ to_source).tolist()
    candidates = [Successor(floor, matrix) for floor in found]
    if not old.walls:
        return max(candidates, key=lambda each: len(each.found.walls))
    extent = _extent(_points(old))
    shared_m2 = [
        (extent & _extent(each.to_old(old).to_page(_points(each.found)))).area for each in candidates
    ]
    if max(shared_m2) == 0 and extent.area > 0:
        raise NoPlanFound(ELSEWHERE)
    return candidates[int(np.argmax(shared_m2))]


def _points(floor: Floor) -> NDArray[np.float64]:
    return np.array([(junction.x_m, junction.y_m) for junction in floor.junctions])


def _extent(points: NDArray[np.float64]) -> BaseGeometry:
    return shapely.MultiPoint(points.tolist()).convex_hull


def _bent(floor: Floor, bend: Projection) -> Floor:
    def point[E: Junction | Pin](element: E) -> E:
        x_m, y_m = bend.to_page((element.x_m, element.y_m)).tolist()
        return replace(element, x_m=x_m, y_m=y_m)

    def footprint[E: Stair | Lift](element: E) -> E:
        return replace(element, outline=shapely.transform(element.outline, bend.to_page))

    def room(old: Room) -> Room:
        centre_line, net = (shapely.transform(shape, bend.to_page) for shape in (old.centre_line, old.net))
        return replace(old, centre_line=centre_line, net=net)

    return replace(
        floor,
        junctions=tuple(map(point, floor.junctions)),
        pins=tuple(map(point, floor.pins)),
        stairs=tuple(map(footprint, floor.stairs)),
        lifts=tuple(map(footprint, floor.lifts)),
        rooms=tuple(map(room, floor.rooms)),
        unplaced_rooms=tuple(map(room, floor.unplaced_rooms)),
    )
