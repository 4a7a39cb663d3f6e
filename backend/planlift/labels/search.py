"""Where on a sheet to look for text, and how closely."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry as Geometry

from planlift.labels.ink import Ink, InkReader
from planlift.labels.marks import bar_figures, lone_words
from planlift.labels.ocr import find_lines
from planlift.labels.overlap import apart_from, merged, not_within
from planlift.model.affine import Affine
from planlift.model.floor import Floor
from planlift.sheets.text import TextLine

# Labels are 2 mm high at 1:100, or 0.2 m, and the finder needs about 10 px.
PLAN_PX_PER_M = 52
# The largest plan that is recognised at its working size. One beyond that is looked at less closely.
MOST_PLAN_PIXELS = 140_000_000
# A larger plan is searched in parts, to bound memory. Each sees this far past its edge: half a long label.
PART_PIXELS = 16_000_000
PART_MARGIN_PX = 128
# On a plan of over so many pixels, a square round one room tells the size of the letters.
MOST_SAMPLE_PIXELS = 4_000_000
SAMPLE_PX = 896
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


@dataclass(frozen=True)
class _Found:
    lines: list[TextLine]
    lone_words: list[TextLine]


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
    rooms = [floor.to_sheet.geometry(room.centre_line) for floor in floors for room in floor.rooms]
    zoom = max(PLAN_PX_PER_M / px_per_m, math.sqrt(LEAST_PLAN_PIXELS / plans.area))
    most_zoom = min(MOST_ZOOM, math.sqrt(MOST_PLAN_PIXELS / plans.area))
    zoom = min(zoom, most_zoom)
    found = _search(reader, plans, rooms, zoom, most_zoom)
    on_plans = found.lines + _lone_words(found, rooms)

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
    edge = plans.boundary
    at_edge = [line for line in on_plans if edge.distance(_axis(line)) <= 1.5 * line.height_px]
    cut = set(at_edge).difference(apart_from(at_edge, around))
    whole = [line for line in on_plans if line not in cut]
    return whole, apart_from(around, whole)


def find_bar_figures(
    reader: InkReader, size_px: tuple[int, int], found: Sequence[TextLine]
) -> list[TextLine]:
    """The unread figures of what may be scale bars, which are too small for the look round the sheet."""
    zoom = min(1.0, math.sqrt(MOST_BAR_PIXELS / math.prod(size_px)))
    ink, to_sheet = reader.region((0, 0, *size_px), zoom, STROKE_PX)
    return not_within([mark.mapped(to_sheet.points) for mark in bar_figures(ink)], found)


def _search(
    reader: InkReader, plans: Geometry, rooms: Sequence[Geometry], zoom: float, most_zoom: float
) -> _Found:
    """Look at the plans as closely as their letters need."""
    sample = plans
    if rooms and plans.area * zoom**2 > MOST_SAMPLE_PIXELS:
        usual_room = sorted(rooms, key=lambda room: room.area)[len(rooms) // 2]
        sample = plans & usual_room.centroid.buffer(SAMPLE_PX / 2 / zoom).envelope
    found = _look(reader, sample, plans, zoom)
    letter_px = zoom * median([line.height_px for line in found.lines] or [math.inf])
    if sample is not plans:
        # The time grows with the square of the zoom, so a large plan gets only what its letters need.
        closer = min(max(SMALL_LETTER_PX / letter_px, 1), CLOSER)
        return _look(reader, plans, plans, min(zoom * closer, most_zoom))
    if letter_px < SMALL_LETTER_PX and zoom * CLOSER <= most_zoom:
        return _look(reader, plans, plans, zoom * CLOSER)
    return found


def _look(reader: InkReader, box: Geometry, plans: Geometry, zoom: float) -> _Found:
    """What has its middle in a box on the plans."""
    if box.area * zoom**2 > PART_PIXELS:
        first, second = (_look(reader, half, plans, zoom) for half in _halves(box))
        return _Found(merged(first.lines, second.lines), merged(first.lone_words, second.lone_words))
    seen = plans & box.buffer(PART_MARGIN_PX / zoom).envelope
    left, top, right, bottom = (round(edge) for edge in seen.bounds)
    ink, to_sheet = reader.region((left, top, right, bottom), zoom, STROKE_PX)
    words = [mark.mapped(to_sheet.points) for mark in lone_words(ink)]
    # Two parts may differ on which side of their edge a line's middle lies.
    own = box.buffer(PART_MARGIN_PX / 4 / zoom)
    return _Found(_within(_find(ink, to_sheet), own), _within(words, own))


def _halves(box: Geometry) -> tuple[Geometry, Geometry]:
    left, top, right, bottom = box.bounds
    x, y = (left + right) / 2, (top + bottom) / 2
    if right - left > bottom - top:
        return shapely.box(left, top, x, bottom), shapely.box(x, top, right, bottom)
    return shapely.box(left, top, right, y), shapely.box(left, y, right, bottom)


def _within(lines: Sequence[TextLine], box: Geometry) -> list[TextLine]:
    left, top, right, bottom = box.bounds
    return [line for line in lines if left <= line.x_px < right and top <= line.y_px < bottom]


def _find(ink: Ink, to_sheet: Affine) -> list[TextLine]:
    return [line.mapped(to_sheet.points) for line in find_lines(_STRENGTHEN[ink])]


def _lone_words(found: _Found, rooms: Sequence[Geometry]) -> list[TextLine]:
    tree = shapely.STRtree(rooms)
    words = [
        word
        for word in not_within(found.lone_words, found.lines)
        if len(tree.query(shapely.Point(word.x_px, word.y_px), "within"))
    ]
    # More than this are a pattern, or furniture.
    return words if len(words) <= 2 * len(rooms) else []


def _axis(line: TextLine) -> shapely.LineString:
    reach = line.direction * line.length_px / 2
    return shapely.LineString([(end.real, end.imag) for end in (line.middle - reach, line.middle + reach)])
