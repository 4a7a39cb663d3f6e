"""One floor that is cut across two sheets, made into one sheet."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image, ImageDraw

from planlift.errors import PlanliftError
from planlift.model.affine import Affine
from planlift.model.plane import coordinates, cross, dot, polygon_parts
from planlift.sheets import limits
from planlift.sheets.sheet import Sheet

# Clicks are good to a pixel or two, so points nearer than this would give a wild turn and scale.
LEAST_SPAN_PX = 20


class InvalidJoin(PlanliftError):
    """The point pairs do not fix one sheet against the other."""


@dataclass(frozen=True)
class PointPair:
    """One place in the building, in the pixels of each sheet."""

    first: tuple[float, float]
    second: tuple[float, float]


@dataclass(frozen=True)
class JoinedSheet:
    sheet: Sheet
    from_first: Affine
    from_second: Affine


def join_sheets(first: Sheet, second: Sheet, pairs: tuple[PointPair, PointPair]) -> JoinedSheet:
    """Turn, scale and shift the second sheet onto the first. Each shows on its own side of a seam."""
    here, there = [complex(*pair.first) for pair in pairs], [complex(*pair.second) for pair in pairs]
    if not all(LEAST_SPAN_PX <= abs(b - a) < math.inf for a, b in (here, there)):
        raise InvalidJoin("The two points on each sheet must be further apart to join the sheets by.")
    turn = (here[1] - here[0]) / (there[1] - there[0])
    shift = here[0] - turn * there[0]
    onto_first = Affine.from_complex(turn, shift)
    first_frame = shapely.box(0, 0, *first.image.size)
    second_frame = onto_first.geometry(shapely.box(0, 0, *second.image.size))
    left, top, right, bottom = (
        np.round(shapely.total_bounds([first_frame, second_frame])).astype(int).tolist()
    )
    size = (right - left, bottom - top)
    name = f"{first.name} and {second.name}"
    limits.check_page_size(f"The join of {name}", math.prod(size))
    from_first = Affine.shift(-left, -top)
    from_second = onto_first.then(from_first)
    shown = from_first.geometry(first_frame - (second_frame & _far_side(here, first_frame, second_frame)))

    mode = "L" if first.image.mode == second.image.mode == "L" else "RGB"
    backwards = from_second.inverse().matrix[:2].ravel().tolist()
    image = second.image.convert(mode).transform(
        size, Image.Transform.AFFINE, backwards, Image.Resampling.BICUBIC, fillcolor="white"
    )
    mask = Image.new("1", first.image.size)
    for part in polygon_parts(from_first.inverse().geometry(shown)):
        ImageDraw.Draw(mask).polygon(list(part.exterior.coords), fill=1)
    image.paste(first.image, (-left, -top), mask)
    text = tuple(
        line
        for sheet, mapping, is_first in ((first, from_first, True), (second, from_second, False))
        for line in (own.mapped(mapping.points) for own in sheet.text)
        if shapely.contains_xy(shown, line.x_px, line.y_px) == is_first
    )
    return JoinedSheet(Sheet(name, image, first.dpi, text), from_first, from_second)


def _far_side(points: list[complex], first: shapely.Polygon, second: shapely.Polygon) -> shapely.Polygon:
    """The second sheet's side of the seam. It runs by the points, where both sheets show the plan."""
    middle = (points[0] + points[1]) / 2
    near, far = (complex(frame.centroid.x, frame.centroid.y) - middle for frame in (first, second))
    along = points[1] - points[0]
    is_match_line = cross(along, near) * cross(along, far) < 0
    outward = along * 1j if is_match_line or far == near else far - near
    outward *= math.copysign(first.length + second.length, dot(outward, far - near)) / abs(outward)
    return shapely.Polygon(coordinates(middle + outward * np.array([1j, 1 + 1j, 1 - 1j, -1j])))
