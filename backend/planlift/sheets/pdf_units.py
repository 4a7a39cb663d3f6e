"""How large a PDF's pages are on paper. PDFium takes a page's unit for a point, which it need not be."""

from typing import BinaryIO

POINTS_PER_INCH = 72


def units_per_inch(file: BinaryIO, page_count: int) -> list[float] | None:
    """For each page, or None if the file is too damaged to tell. Large CAD sheets state a `UserUnit`."""
    # Imported on use, so that opening a picture does not wait for it.
    import pikepdf

    try:
        with pikepdf.open(file, inherit_page_attributes=False) as document:
            points = [float(page.obj.get("/UserUnit", 1)) for page in document.pages]
    except (pikepdf.PdfError, pikepdf.PasswordError, TypeError):
        return None
    is_sound = len(points) == page_count and min(points) > 0
    return [POINTS_PER_INCH / each for each in points] if is_sound else None
