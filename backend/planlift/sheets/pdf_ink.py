"""The resolution and the pen that a PDF page is rendered with."""

import ctypes
import math
from dataclasses import dataclass

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from planlift.sheets import limits

# At 1:200 this gives 39 px a metre, just over what recognition works at.
LEAST_VECTOR_DPI = 200
# Small pages hold plans shrunk to fit, so they get this long a side, up to the dpi of a fine print.
VECTOR_SIDE_PX = 4000
MOST_VECTOR_DPI = 400
# A vector page has no pixels of its own, so one larger than A0 is rendered more coarsely, not refused.
MOST_VECTOR_PIXELS = 140_000_000
# The finest pen in common use. A one-pixel hairline would fade when recognition shrinks the page.
FINEST_PEN_INCHES = 0.13 / 25.4
# Pictures that cover this much of a page are the drawing, not its logo.
SCAN_COVER = 0.3
# Pictures with fewer pixels than this are a tint or a gradient behind the drawing.
LEAST_SCAN_PIXELS = 40_000
# A scan may carry a frame, a stamp or a few notes as vector paths.
MOST_PATHS_ON_SCAN = 50


@dataclass(frozen=True)
class Ink:
    dpi: float
    is_scan: bool


def prepare_ink(page: pdfium.PdfPage, name: str, units_per_inch: float) -> Ink:
    """Widen the loaded page's hairlines, and find its resolution. The file is not changed."""
    page_area = math.prod(page.get_size())
    pictures = check_pictures(page, name)
    paths = list(page.get_objects([raw.FPDF_PAGEOBJ_PATH]))
    for path in paths:
        _widen(path, FINEST_PEN_INCHES * units_per_inch)
    areas = [_area_scale(picture) for picture in pictures]
    has_detail = sum(math.prod(picture.get_px_size()) for picture in pictures) >= LEAST_SCAN_PIXELS
    if has_detail and len(paths) <= MOST_PATHS_ON_SCAN and sum(areas) >= SCAN_COVER * page_area:
        # Scanners may lay a sharp one-bit layer over a coarse colour one.
        dpi = units_per_inch * max(
            math.sqrt(math.prod(picture.get_px_size()) / area)
            for picture, area in zip(pictures, areas, strict=True)
            if area >= max(areas) / 2
        )
        limits.check_page_size(name, page_area * (dpi / units_per_inch) ** 2)
        return Ink(dpi, is_scan=True)
    fitted_dpi = units_per_inch * VECTOR_SIDE_PX / max(page.get_size())
    most_dpi = min(MOST_VECTOR_DPI, units_per_inch * math.sqrt(MOST_VECTOR_PIXELS / page_area))
    return Ink(min(max(fitted_dpi, LEAST_VECTOR_DPI), most_dpi), is_scan=False)


def check_pictures(page: pdfium.PdfPage, name: str) -> list[pdfium.PdfImage]:
    """The page's pictures, each within the limit, since rendering at any size decodes them whole."""
    pictures = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    for picture in pictures:
        limits.check_page_size(name, math.prod(picture.get_px_size()))
    return pictures


def _widen(path: pdfium.PdfObject, least_width: float) -> None:
    width = ctypes.c_float()
    raw.FPDFPageObj_GetStrokeWidth(path, width)
    scale = math.sqrt(_area_scale(path))
    if scale > 0 and width.value * scale < least_width:
        raw.FPDFPageObj_SetStrokeWidth(path, least_width / scale)


def _area_scale(drawn: pdfium.PdfObject) -> float:
    """The area that the object's unit square covers, in the page's units."""
    a, b, c, d, _, _ = drawn.get_matrix().get()
    return float(abs(a * d - b * c)) * (1.0 if drawn.container is None else _area_scale(drawn.container))
