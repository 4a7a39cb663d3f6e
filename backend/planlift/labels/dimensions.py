"""The length on the sheet that a dimension's figure stands for."""

import cv2
import numpy as np
import shapely

from planlift.labels.ink import Ink, InkReader
from planlift.model.plane import lines
from planlift.sheets.text import TextLine

# The surroundings of a figure are looked at with its letters this high, which keeps ticks a few pixels long.
LETTER_PX = 12
STROKE_PX = 7
INK = 50
# The dimension line runs within this many letter heights of its figure's middle.
LINE_REACH = 2.0
# A figure stands this near the middle of its span: a share of the span, and some letter heights.
OFF_CENTRE = 0.03
OFF_CENTRE_LETTERS = 0.8
# Other lines cross a dimension line besides its ticks, so this many spans are offered, shortest first.
MOST_SPANS = 4


def spans_px(reader: InkReader, line: TextLine, longest_px: float) -> list[float]:
    """The distances between marks that stand evenly either side of the figure, on a line beside it."""
    zoom = LETTER_PX / line.height_px
    half_px = round((longest_px + line.length_px) * zoom / 2) + 2 * LETTER_PX
    strip = reader.strip(line, (2 * half_px, 6 * LETTER_PX), zoom, STROKE_PX)
    text_px = round(line.length_px * zoom / 2)
    traced = _trace(strip, text_px)
    if traced is None:
        return []
    row, left_px, right_px = traced
    marks = _marks(strip, row) - half_px
    lefts = -marks[(marks < -text_px) & (marks > -left_px - 2)]
    rights = marks[(marks > text_px) & (marks < right_px + 2)]
    spans = sorted(
        left + right
        for left in lefts
        for right in rights
        if abs(left - right) / 2 < OFF_CENTRE * (left + right) + OFF_CENTRE_LETTERS * LETTER_PX
    )
    return [float(span / zoom) for span in spans[:MOST_SPANS]]


def clear_span_px(net_px: shapely.Polygon, line: TextLine) -> float:
    """From wall to wall through a figure in a room, along the way that it reads. 0 if it is off the floor."""
    reach = line.direction * net_px.length
    (through,) = lines([(line.middle - reach, line.middle + reach)])
    parts = shapely.get_parts(net_px & through)
    return float(shapely.length(parts[shapely.dwithin(parts, shapely.Point(line.x_px, line.y_px), 1)]).sum())


def _trace(strip: Ink, text_px: int) -> tuple[int, int, int] | None:
    """The row of the nearest line that runs out on both sides of the figure, and how far it runs each way."""
    height, half_px = strip.shape[0], strip.shape[1] // 2
    # Thickened, so that a line which is a little askew or broken still fills a row.
    inked = cv2.dilate(strip, np.ones((3, 3), np.uint8)) > INK
    # The line may break for the figure.
    gap_px = text_px + LETTER_PX
    sides = (inked[:, half_px - gap_px :: -1], inked[:, half_px + gap_px :])
    left, right = (np.cumprod(side, 1).sum(1) for side in sides)
    offsets = abs(np.arange(height) - height / 2)
    rows = np.flatnonzero((np.minimum(left, right) > LETTER_PX / 2) & (offsets <= LINE_REACH * LETTER_PX))
    if not len(rows):
        return None
    nearest = rows[offsets[rows].argmin()]
    band = rows[abs(rows - nearest) <= 3]
    row = band[strip[band, half_px + gap_px : half_px + gap_px + LETTER_PX].sum(1).argmax()]
    return int(row), int(left[band].max()) + gap_px, int(right[band].max()) + gap_px


def _marks(strip: Ink, row: int) -> np.ndarray[tuple[int], np.dtype[np.float64]]:
    """Where ticks, dots, arrowheads and extension lines stand on the line."""
    wide = cv2.dilate(strip, np.ones((1, 5), np.uint8)) > INK
    is_marked = wide[row - 4 : row - 2].all(0) & wide[row + 3 : row + 5].all(0)
    # An extension line may stop at the dimension line and not cross it.
    is_marked |= wide[max(0, row - LETTER_PX) : row].all(0) | wide[row : row + LETTER_PX].all(0)
    edges = np.flatnonzero(np.diff(is_marked, prepend=False, append=False))
    middles: np.ndarray[tuple[int], np.dtype[np.float64]] = (edges[::2] + edges[1::2]) / 2
    return middles
