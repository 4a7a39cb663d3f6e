"""A floor's scale, from the best evidence that its sheet prints."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from planlift.labels.bar import bar_scales
from planlift.labels.dimensions import clear_span_px, spans_px
from planlift.labels.figures import possible_lengths_m, stated_ratio
from planlift.labels.ink import InkReader
from planlift.labels.lengths import INCH_M
from planlift.labels.stamps import Stamp, room_indices
from planlift.labels.votes import Consensus, Vote, consensus
from planlift.model.floor import Floor, ScaleSource
from planlift.sheets.sheet import Sheet
from planlift.sheets.text import TextLine

# How far lengths may differ and still agree. Rooms are measured by rules that vary, and dimensions are not.
AREA_TOLERANCE = 0.05
SIZE_TOLERANCE = 0.04
DIMENSION_TOLERANCE = 0.02
CROSS_CHECK_TOLERANCE = 0.06
# So many figures that agree need no other support, if they are this share of their kind.
FIRM_VOTES = 3
FIRM_SHARE = 0.35
# A second name in a space may be a room whose area is not counted in the first's.
SHARED_WEIGHT = 0.3
# The network's estimate is not further out than this factor, which also tells metres from centimetres.
MOST_ESTIMATE_ERROR = 2.5
# A stated ratio with no other support must be this near the estimate. The next paper size is 1.41 away.
RATIO_ESTIMATE_ERROR = 1.3
# Shorter dimensions are too few pixels to give a scale, and the longest are enough.
LEAST_DIMENSION_M = 1.0
MOST_DIMENSIONS = 24
# Clutter is read as figures too, but less surely.
SURE_FIGURE = 0.85
A0_LONG_SIDE_M = 1.189
# Drawings are shrunk to fit office paper, and never onto a plotter's: A1, A0, ANSI D and E, ARCH D, E1 and E.
PLOTTER_SHEETS_MM = ((594, 841), (841, 1189), (559, 864), (864, 1118), (610, 914), (762, 1067), (914, 1219))


@dataclass(frozen=True)
class Scale:
    px_per_m: float
    source: ScaleSource
    is_firm: bool
    """Whether it stands without another source to confirm it."""


def find_scale(
    floor: Floor,
    sheet: Sheet,
    text: Sequence[TextLine],
    stamped: Sequence[tuple[Floor, Mapping[int, Sequence[Stamp]]]],
) -> Scale | None:
    """The first source that is firm or that another confirms. The `stamped` floors share one scale."""
    estimate = floor.to_sheet.scale
    found: list[Scale] = []
    for scale in _proposals(estimate, sheet, text, stamped):
        if not _agree(scale.px_per_m, estimate, MOST_ESTIMATE_ERROR):
            continue
        confirmed = [old for old in found if _agree(old.px_per_m, scale.px_per_m, 1 + CROSS_CHECK_TOLERANCE)]
        if confirmed and confirmed[0].source is not scale.source:
            # A ratio that proves true is exact.
            return min(scale, confirmed[0], key=lambda either: either.source is not ScaleSource.RATIO)
        if scale.is_firm:
            return scale
        found.append(scale)
    likely = (scale for scale in found if _is_likely(scale, estimate, sheet))
    # A key plan and the details state ratios of their own.
    return min(likely, key=lambda scale: abs(math.log(scale.px_per_m / estimate)), default=None)


def _proposals(
    estimate: float,
    sheet: Sheet,
    text: Sequence[TextLine],
    stamped: Sequence[tuple[Floor, Mapping[int, Sequence[Stamp]]]],
) -> Iterator[Scale]:
    """Best first, and lazily, since tracing dimension lines takes time."""
    rooms = [
        (floor.to_sheet.geometry(floor.rooms[index].net), found)
        for floor, stamps in stamped
        for index, found in stamps.items()
    ]
    yield from _voted(consensus([_area_vote(*room) for room in rooms], AREA_TOLERANCE), ScaleSource.AREAS)
    yield from _voted(
        consensus([_size_vote(*room, estimate) for room in rooms], SIZE_TOLERANCE), ScaleSource.DIMENSIONS
    )
    in_stamps = {line for _, found in rooms for stamp in found for line in stamp.lines}
    loose = [line for line in text if line not in in_stamps and line.confidence >= SURE_FIGURE]
    dimension_votes = _dimension_votes(sheet, loose, estimate)
    # Each figure offers several spans, so two of three can agree by chance, as room numbers in hatching do.
    yield from _voted(consensus(dimension_votes, DIMENSION_TOLERANCE), ScaleSource.DIMENSIONS, majority=1)
    span_votes = _span_votes([floor for floor, _ in stamped], loose, estimate)
    yield from _voted(consensus(span_votes, SIZE_TOLERANCE), ScaleSource.DIMENSIONS, majority=math.inf)
    # A ratio is false once the sheet is printed at another size, but a bar shrinks with it.
    yield from (Scale(scale, ScaleSource.RATIO, False) for scale in _ratio_scales(sheet, text))
    yield from (Scale(scale, ScaleSource.BAR, True) for scale in bar_scales(text))


def _voted(result: Consensus | None, source: ScaleSource, majority: float = 2 / 3) -> Iterator[Scale]:
    if result:
        is_majority = result.agreeing >= 2 and result.agreeing / result.cast >= majority
        is_firm = is_majority or result.agreeing >= max(FIRM_VOTES, FIRM_SHARE * result.cast)
        yield Scale(result.px_per_m, source, is_firm)


def _is_likely(scale: Scale, estimate: float, sheet: Sheet) -> bool:
    return scale.source is ScaleSource.RATIO and (
        _agree(scale.px_per_m, estimate, RATIO_ESTIMATE_ERROR) or _is_full_size(sheet)
    )


def _is_full_size(sheet: Sheet) -> bool:
    sides_mm = np.sort(sheet.image.size) / (sheet.dpi or math.inf) * INCH_M * 1000
    return bool(np.isclose(sides_mm, PLOTTER_SHEETS_MM, rtol=0.01).all(1).any())


def _agree(first: float, second: float, factor: float) -> bool:
    return 1 / factor <= first / second <= factor


def _plausible(scales: Sequence[float], estimate: float) -> tuple[float, ...]:
    return tuple(scale for scale in scales if _agree(scale, estimate, MOST_ESTIMATE_ERROR))


def _area_vote(net_px: shapely.Polygon, stamps: Sequence[Stamp]) -> Vote:
    printed_m2 = sum(stamp.area_m2 or 0 for stamp in stamps)
    is_shared = any(stamp.use not in ("", "closet") and not stamp.area_m2 for stamp in stamps)
    # An error in a wall's face matters less to a large room.
    weight = net_px.area**0.25 * (SHARED_WEIGHT if is_shared else 1)
    return Vote((math.sqrt(net_px.area / printed_m2),) if printed_m2 else (), weight)


def _size_vote(net_px: shapely.Polygon, stamps: Sequence[Stamp], estimate: float) -> Vote:
    sized = [stamp.sizes_m for stamp in stamps if stamp.sizes_m]
    corners = shapely.get_coordinates(shapely.oriented_envelope(net_px))[:3]
    short_px, long_px = sorted(np.linalg.norm(np.diff(corners, axis=0), axis=1))
    scales = [
        math.sqrt(short_px * long_px / (short_m * long_m))
        for short_m, long_m in (sized[0] if len(sized) == 1 else ())
        # Otherwise the size is of a part of this room, or of more than it.
        if _agree(short_px / short_m, long_px / long_m, 1 + 2 * SIZE_TOLERANCE)
    ]
    return Vote(_plausible(scales, estimate))


def _dimension_votes(sheet: Sheet, text: Sequence[TextLine], estimate: float) -> list[Vote]:
    longest_m = MOST_ESTIMATE_ERROR * max(sheet.image.size) / estimate
    figures = [
        (lengths_m, line)
        for line in text
        if (lengths_m := [m for m in possible_lengths_m(line.text) if LEAST_DIMENSION_M <= m <= longest_m])
    ]
    reader = InkReader(sheet.image)
    votes: dict[int, Vote] = {}
    for lengths_m, line in sorted(figures, key=lambda figure: -figure[0][-1])[:MOST_DIMENSIONS]:
        longest_px = min(lengths_m[0] * estimate * MOST_ESTIMATE_ERROR, max(sheet.image.size))
        scales = [span / length_m for span in spans_px(reader, line, longest_px) for length_m in lengths_m]
        if plausible := _plausible(scales, estimate):
            votes.setdefault(_size_class(lengths_m[-1]), Vote(plausible))
    return list(votes.values())


def _span_votes(floors: Sequence[Floor], text: Sequence[TextLine], estimate: float) -> list[Vote]:
    """Older plans write a room's width in it, on a line too faint to trace or on none."""
    votes: dict[int, Vote] = {}
    for floor in floors:
        for line, index in zip(text, room_indices(floor, [line.middle for line in text]), strict=True):
            # One or two bare figures are a key or a wall's thickness.
            if index is not None and len(line.text) > 2 and (lengths_m := possible_lengths_m(line.text)):
                span_px = clear_span_px(floor.to_sheet.geometry(floor.rooms[index].net), line)
                scales = [span_px / length_m for length_m in lengths_m if length_m >= LEAST_DIMENSION_M]
                if plausible := _plausible(scales, estimate):
                    votes.setdefault(_size_class(span_px / plausible[0]), Vote(plausible))
    return list(votes.values())


def _size_class(length_m: float) -> int:
    """Like figures in like rooms agree whether or not they are dimensions, so each size votes once."""
    return round(math.log(length_m) / (4 * DIMENSION_TOLERANCE))


def _ratio_scales(sheet: Sheet, text: Sequence[TextLine]) -> Iterator[float]:
    if sheet.dpi is None:
        return
    for line in sorted(text, key=lambda line: -line.height_px):
        if ratio := stated_ratio(line.text):
            yield (
                sheet.dpi
                / INCH_M
                / ratio
                * _print_factor(line.text, max(sheet.image.size) / sheet.dpi * INCH_M)
            )


def _print_factor(statement: str, long_side_m: float) -> float:
    """How much "1:100 @ A1" was shrunk to fit this page, if the page is one of the A sizes."""
    paper = re.search(r"\bA([0-4])\b", statement)
    size = 2 * math.log2(A0_LONG_SIDE_M / long_side_m)
    return 2 ** ((int(paper[1]) - round(size)) / 2) if paper and abs(size - round(size)) < 0.05 else 1.0
