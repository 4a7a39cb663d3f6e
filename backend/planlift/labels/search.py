"""Where on a sheet to look for text, and how closely."""

import math
from collections.abc import Iterable, Sequence
from statistics import median

import cv2
import numpy as np
import shapely

from planlift.labels.ink import Ink, InkReader
from planlift.labels.marks import bar_figures, lone_words
from planlift.labels.ocr import find_lines
from planlift.model.affine import Affine
from planlift.model.floor import Floor
from planlift.sheets.text import TextLine

# Labels are 2 mm high at 1:100, or 0.2 m, and the finder needs about 10 px.
PLAN_PX_PER_M = 52
# Enough for an A0 sheet at 1:100. Larger plans are drawn at smaller scales, with letters to match.
MOST_PLAN_PIXELS = 16_000_000
# A small plan is looked at more closely, since that costs little and its labels may be small too.
LEAST_PLAN_PIXELS = 500_000
MOST_ZOOM = 2.0
# The finder runs smaller lines together, so it then looks again, this much closer.
SMALL_LETTER_PX = 12.5
CLOSER = 1.4
# Room labels spill this far over the walls.
PLAN_MARGIN_M = 1.0
# Titles and outside dimensions are larger than labels.
SURROUNDS_ZOOM = 0.6
MOST_SURROUNDS_PIXELS = 1_500_000
MOST_BAR_PIXELS = 8_000_000
# Anything thicker, at the finder's size, is a wall or a fill.
STROKE_PX = 9
# Lifts a pale label on a sheet that also has black lines, and thin strokes that shrinking has faded.
_STRENGTHEN = (255 * np.clip((np.arange(256) - 12) / 170, 0, 1) ** 0.8).astype(np.uint8)


def plan_outline(floor: Floor) -> shapely.Geometry:
    """The convex outline of the floor on its sheet."""
    points = shapely.MultiPoint([(junction.x_m, junction.y_m) for junction in floor.junctions])
    return floor.to_sheet.geometry(points.convex_hull)


def find_text(
    reader: InkReader, size_px: tuple[int, int], floors: Sequence[Floor]
) -> tuple[list[TextLine], list[TextLine]]:
    """The unread lines on the plans, and those in the rest of the sheet."""
    page = shapely.box(0, 0, *size_px)
    px_per_m = floors[0].to_sheet.scale
    outlines = shapely.union_all([plan_outline(floor) for floor in floors])
    plans = shapely.box(*outlines.buffer(PLAN_MARGIN_M * px_per_m).bounds) & page
    if plans.area < 1:
        return [], []
    zoom = max(PLAN_PX_PER_M / px_per_m, math.sqrt(LEAST_PLAN_PIXELS / plans.area))
    most_zoom = min(MOST_ZOOM, math.sqrt(MOST_PLAN_PIXELS / plans.area))
    zoom = min(zoom, most_zoom)
    left, top, right, bottom = (round(edge) for edge in plans.bounds)
    ink, to_sheet = reader.region((left, top, right, bottom), zoom, STROKE_PX)
    on_plans = _find(ink, to_sheet)
    letter_px = zoom * median([line.height_px for line in on_plans] or [math.inf])
    if letter_px < SMALL_LETTER_PX and zoom * CLOSER <= most_zoom:
        ink, to_sheet = reader.region((left, top, right, bottom), zoom * CLOSER, STROKE_PX)
        on_plans = _find(ink, to_sheet)
    rooms = [floor.to_sheet.geometry(room.centre_line) for floor in floors for room in floor.rooms]
    on_plans += _lone_words(ink, to_sheet, rooms, on_plans)

    zoom = min(
        max(zoom * SURROUNDS_ZOOM, min(zoom, 1000 / max(size_px))),
        math.sqrt(MOST_SURROUNDS_PIXELS / page.area),
    )
    ink, to_sheet = reader.region((0, 0, *size_px), zoom, STROKE_PX)
    for room in rooms:
        cv2.fillPoly(ink, [to_sheet.inverse().points(room.exterior.coords).astype(np.int32)], 0)
    x, y, width, height = cv2.boundingRect(
        cv2.dilate((ink > 40).astype(np.uint8), np.ones((17, 17), np.uint8))
    )
    around = _find(ink[y : y + height, x : x + width], Affine.shift(x, y).then(to_sheet)) if width else []

    # A line that the closer look cut at its edge is whole in the wider one.
    whole = [
        line
        for line in on_plans
        if plans.boundary.distance(_axis(line)) > 1.5 * line.height_px or not meets(line, around)
    ]
    return whole, [line for line in around if not meets(line, whole)]


def find_bar_figures(
    reader: InkReader, size_px: tuple[int, int], found: Sequence[TextLine]
) -> list[TextLine]:
    """The unread figures of what may be scale bars, which are too small for the look round the sheet."""
    zoom = min(1.0, math.sqrt(MOST_BAR_PIXELS / math.prod(size_px)))
    ink, to_sheet = reader.region((0, 0, *size_px), zoom, STROKE_PX)
    figures = (mark.mapped(to_sheet.points) for mark in bar_figures(ink))
    return _not_among(figures, found)


def _not_among(words: Iterable[TextLine], lines: Sequence[TextLine]) -> list[TextLine]:
    middles, directions = (
        np.array([(line.middle, line.direction) for line in lines], complex).reshape(-1, 2).T
    )
    lengths_px, heights_px = np.array([(line.length_px, line.height_px) for line in lines]).reshape(-1, 2).T
    return [
        word
        for word in words
        for offsets in [(word.middle - middles) / directions]
        if not ((abs(offsets.real) < lengths_px / 2) & (abs(offsets.imag) < heights_px)).any()
    ]


def _find(ink: Ink, to_sheet: Affine) -> list[TextLine]:
    return [line.mapped(to_sheet.points) for line in find_lines(_STRENGTHEN[ink])]


def _lone_words(
    ink: Ink, to_sheet: Affine, rooms: Sequence[shapely.Polygon], found: Sequence[TextLine]
) -> list[TextLine]:
    tree = shapely.STRtree(rooms)
    words = [
        word
        for word in _not_among((mark.mapped(to_sheet.points) for mark in lone_words(ink)), found)
        if len(tree.query(shapely.Point(word.x_px, word.y_px), "within"))
    ]
    # More than this are a pattern, or furniture.
    return words if len(words) <= 2 * len(rooms) else []


def _axis(line: TextLine) -> shapely.LineString:
    reach = line.direction * line.length_px / 2
    return shapely.LineString([(end.real, end.imag) for end in (line.middle - reach, line.middle + reach)])


def meets(line: TextLine, others: Sequence[TextLine]) -> bool:
    """Whether any of the others stands where this line does."""
    offsets = (np.array([other.middle for other in others], complex) - line.middle) / line.direction
    reach = (np.array([other.length_px for other in others]) + line.length_px) / 2.5
    return bool(((abs(offsets.real) < reach) & (abs(offsets.imag) < 0.7 * line.height_px)).any())
