"""PDF files, rendered by PDFium."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from typing import BinaryIO

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from planlift.errors import UnreadableFile
from planlift.sheets import limits
from planlift.sheets.drawing import Drawing
from planlift.sheets.pdf_ink import check_pictures, prepare_ink
from planlift.sheets.pdf_text import page_text
from planlift.sheets.pdf_units import POINTS_PER_INCH, units_per_inch
from planlift.sheets.sheet import Sheet

# PDFium allows one call at a time, even on different documents.
_pdfium_lock = threading.RLock()


@contextmanager
def open_pdf(file: BinaryIO, name: str) -> Iterator["Pdf"]:
    try:
        with _pdfium_lock:
            document = pdfium.PdfDocument(file)
            # What is typed into a form's fields is drawn only after this, which must precede all else.
            if document.get_formtype() == raw.FORMTYPE_ACRO_FORM:
                document.init_forms()
            page_count = len(document)
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_SUCCESS:
            raise UnreadableFile(f"{name} has no pages.") from error
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableFile(f"{name} is encrypted. Save a copy without its password.") from error
        raise UnreadableFile(
            f"{name} is damaged or cut short, or is not a PDF, PNG, JPEG, WebP, BMP, HEIC or TIFF file."
        ) from error
    try:
        limits.check_page_count(name, page_count)
        yield Pdf(file, document, name, page_count)
    finally:
        with _pdfium_lock:
            document.close()


class Pdf(Drawing):
    def __init__(self, file: BinaryIO, document: pdfium.PdfDocument, name: str, page_count: int) -> None:
        super().__init__(name, page_count)
        self._file, self._document = file, document

    def sheet(self, index: int) -> Sheet:
        name = self.page_name(index)
        with self._page(index) as page:
            units = self._units_per_inch
            per_inch = units[index] if units else POINTS_PER_INCH
            ink = prepare_ink(page, name, per_inch)
            image = _render(page, ink.dpi / per_inch)
            # What text a scan has is the scanner's own OCR, which is made for prose.
            text = () if ink.is_scan else page_text(page, image.size)
            return Sheet(name, image, ink.dpi if units else None, text)

    def thumbnail(self, index: int, side_px: int) -> Image.Image:
        with self._page(index) as page:
            check_pictures(page, self.page_name(index))
            return _render(page, side_px / max(page.get_size()))

    @cached_property
    def _units_per_inch(self) -> list[float] | None:
        """Read it under the lock, since PDFium seeks in the same file."""
        return units_per_inch(self._file, self.page_count)

    @contextmanager
    def _page(self, index: int) -> Iterator[pdfium.PdfPage]:
        name = self.page_name(index)
        try:
            with _pdfium_lock, closing(self._document[index]) as page:
                if min(page.get_size()) <= 0:
                    raise UnreadableFile(f"{name} shows nothing: its crop box lies off the page.")
                yield page
        except pdfium.PdfiumError as error:
            raise UnreadableFile(f"{name} is damaged. Save or copy the file again.") from error


def _render(page: pdfium.PdfPage, scale: float) -> Image.Image:
    # Sizes are rounded up, so a hair less keeps an exact fit from gaining a pixel.
    with closing(page.render(scale * (1 - 1e-6), rev_byteorder=True)) as bitmap:
        image: Image.Image = bitmap.to_pil().convert("RGB")
    return image
