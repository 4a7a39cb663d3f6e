"""A PDF page's own text, as lines.

PDFium's lines run across a whole page, and would join the labels of rooms that stand in a row.
"""

import cmath
import ctypes
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from planlift.model.affine import Affine
from planlift.sheets.text import TextLine

# Gaps between letters, in font sizes: kerning, a space between words, and the end of a label.
MOST_OVERLAP = 0.35
LEAST_SPACE = 0.17
MOST_SPACE = 0.9
# A superscript rises less than this many font sizes, and the next line lies further off.
MOST_RISE = 0.55
# Capitals and figures fill about this much of the font size above the baseline.
CAPITAL_HEIGHT = 0.72


@dataclass(frozen=True)
class _Letter:
    """In the page's units, with y up."""

    text: str
    origin: complex
    direction: complex
    advance: float
    size: float
    run: int | None
    """Tells apart the pieces of text that the page draws one at a time."""

    def offset_of(self, other: "_Letter") -> complex:
        """Where another letter starts, along and above this one's end, in font sizes."""
        return ((other.origin - self.origin) / self.direction - self.advance) / max(self.size, other.size)


def page_text(page: pdfium.PdfPage, size_px: tuple[int, int]) -> tuple[TextLine, ...]:
    """The lines that show on the page, in the pixels of a rendering of that size."""
    groups: list[list[_Letter]] = []
    with closing(page.get_textpage()) as text_page:
        for letter in _letters(text_page):
            if groups and _continues(groups[-1], letter):
                groups[-1].append(letter)
            else:
                groups.append([letter])
    to_sheet = _to_sheet(page, size_px)
    lines = (_line(group).mapped(to_sheet.points) for group in groups)
    return tuple(line for line in lines if 0 <= line.x_px < size_px[0] and 0 <= line.y_px < size_px[1])


def _letters(text_page: pdfium.PdfTextPage) -> Iterator[_Letter]:
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    for index in range(text_page.count_chars()):
        code = raw.FPDFText_GetUnicode(text_page, index)
        # PDFium marks a hyphen at the end of a line with code 2.
        text = "-" if code == 2 else chr(min(code, 0x10FFFF))
        if text.isspace() or not text.isprintable() or raw.FPDFText_HasUnicodeMapError(text_page, index):
            continue
        raw.FPDFText_GetMatrix(text_page, index, matrix)
        raw.FPDFText_GetCharOrigin(text_page, index, x, y)
        along, up = complex(matrix.a, matrix.b), complex(matrix.c, matrix.d)
        size = abs(up) * raw.FPDFText_GetFontSize(text_page, index)
        if along == 0 or size <= 0:
            continue
        origin, direction = complex(x.value, y.value), along / abs(along)
        left, bottom, right, top = text_page.get_charbox(index, loose=True)
        # The box is upright on the page, but its middle is the letter's at any angle.
        advance = 2 * ((complex(left + right, bottom + top) / 2 - origin) / direction).real
        run = ctypes.cast(raw.FPDFText_GetTextObject(text_page, index), ctypes.c_void_p).value
        yield _Letter(text, origin, direction, advance, size, run)


def _continues(group: list[_Letter], letter: _Letter) -> bool:
    last = group[-1]
    offset = last.offset_of(letter)
    is_in_line = abs(letter.direction - last.direction) < 0.05 and abs(offset.imag) < MOST_RISE
    # Room numbers that touch are still drawn one at a time, unlike the figures of one number.
    ends_whole_run = len(group) > 2 and group[-3].run == last.run != letter.run
    is_next_number = ends_whole_run and letter.text.isdigit() and group[-2].text.isdigit()
    is_next_number &= last.text.isalnum() and letter.size > 0.9 * last.size
    return is_in_line and -MOST_OVERLAP < offset.real < MOST_SPACE and not is_next_number


def _line(group: list[_Letter]) -> TextLine:
    first, last = group[0], group[-1]
    text = first.text + "".join(
        " " * (before.offset_of(letter).real > LEAST_SPACE) + letter.text
        for before, letter in pairwise(group)
    )
    # CAD programs leave their code for a line break in plotted text.
    text = text.replace("\\P", " ")
    length = ((last.origin - first.origin) / first.direction).real + last.advance
    height = CAPITAL_HEIGHT * max(letter.size for letter in group)
    middle = first.origin + first.direction * complex(length, height) / 2
    return TextLine(text, middle.real, middle.imag, length, height, cmath.phase(first.direction))


def _to_sheet(page: pdfium.PdfPage, size_px: tuple[int, int]) -> Affine:
    """Takes in the page's rotation and crop box."""
    width, height = size_px
    positions = pdfium.PdfPosConv(page, (0, 0, width, height, 0))
    corner, right, down = (complex(*positions.to_page(x, y)) for x, y in ((0, 0), (width, 0), (0, height)))
    x_step, y_step = (right - corner) / width, (down - corner) / height
    return Affine(x_step.real, y_step.real, corner.real, x_step.imag, y_step.imag, corner.imag).inverse()
