"""The text on a sheet, from the file itself or by OCR."""

from collections.abc import Callable, Sequence

import shapely

from planlift.labels import ocr
from planlift.labels.figures import take_area
from planlift.labels.ink import InkReader
from planlift.labels.overlap import apart_from
from planlift.labels.reading import read_lines, read_upright, way_up
from planlift.labels.search import find_bar_figures, find_text
from planlift.labels.stamps import find_stamps
from planlift.labels.title import SAME_SIZE, is_title
from planlift.model.floor import Floor
from planlift.model.outlines import wall_outlines
from planlift.sheets.sheet import Sheet
from planlift.sheets.text import TextLine

# CAD programs often keep the title block as text and plot the labels as strokes. So a PDF's own text
# spares the OCR only if it labels this share of the rooms.
LEAST_LABELLED_SHARE = 0.25
# So many printed areas settle the scale. Then only a title is wanted from the rest of the sheet, and it
# is among this many of the largest lines.
ENOUGH_AREAS = 6
TITLE_LINES = 5


def warm_up() -> None:
    """Load what the first sheet would otherwise wait for."""
    ocr.warm_up()


def read_text(sheet: Sheet, floors: Sequence[Floor]) -> tuple[TextLine, ...]:
    """A PDF's own text where it has it, and otherwise OCR. The floors tell where to look, and how closely."""
    labelled = sum(len(find_stamps(floor, sheet.text)) for floor in floors)
    if labelled >= LEAST_LABELLED_SHARE * sum(len(floor.rooms) for floor in floors):
        return sheet.text
    reader = InkReader(sheet.image)
    on_plans, around = (
        apart_from(lines, sheet.text) for lines in find_text(reader, sheet.image.size, floors)
    )
    walls = shapely.STRtree(
        [floor.to_sheet.geometry(body) for floor in floors for body in wall_outlines(floor).values()]
    )
    up = way_up(reader, on_plans or around)
    text = (*sheet.text, *read_lines(reader, on_plans, up, walls))
    if sum(take_area(line.text)[0] is not None for line in text) >= ENOUGH_AREAS:
        titles = sorted(around, key=lambda line: -line.height_px)[: TITLE_LINES * len(floors)]
        return (*text, *_titles(titles, len(floors), lambda box: read_lines(reader, [box], up, walls)))
    text = (*text, *read_lines(reader, around, up, walls))
    return (*text, *read_upright(reader, find_bar_figures(reader, sheet.image.size, text)))


def _titles(
    boxes: Sequence[TextLine], count: int, read: Callable[[TextLine], list[TextLine]]
) -> list[TextLine]:
    """Read lines, largest first, until the rest are smaller than the titles of so many floors."""
    lines: list[TextLine] = []
    for box in boxes:
        heights_px = [line.height_px for line in lines if is_title(line.text)]
        if len(heights_px) >= count and box.height_px < SAME_SIZE * min(heights_px):
            break
        lines += read(box)
    return lines
