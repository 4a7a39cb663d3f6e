"""A vector PDF with a page for each floor, which prints to the scale that it states."""

import io

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from planlift.export.drawing.lettering import FONT, draw_text, register_fonts
from planlift.export.drawing.paper import INK, Mark, runs
from planlift.export.drawing.sheet import sheets
from planlift.export.drawing.symbols import one_line
from planlift.model.floor import Building


def write(building: Building) -> bytes:
    register_fonts()
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True, initialFontName=FONT, pdfVersion=(1, 6))  # type: ignore[arg-type]
    canvas.setTitle(one_line(building.name))
    canvas.setCreator("planlift")
    # Readers otherwise shrink a page to the printer's margins, and the scale with it.
    canvas.setViewerPreference("PrintScaling", "None")
    for number, sheet in enumerate(sheets(building)):
        canvas.setPageSize((sheet.width_mm * mm, sheet.height_mm * mm))
        canvas.bookmarkPage(str(number))
        canvas.addOutlineEntry(sheet.title, str(number))
        canvas.setLineJoin(1)
        for mark in sheet.marks:
            _draw(canvas, mark)
        canvas.setFillColor(INK)
        for text in sheet.texts:
            draw_text(canvas, text.text, text.x_mm * mm, text.y_mm * mm, text.size_mm * mm, text.centred)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw(canvas: Canvas, mark: Mark) -> None:
    style, path = mark.style, canvas.beginPath()
    for (first, *rest), closed in runs(mark.shape):
        path.moveTo(first[0] * mm, first[1] * mm)
        for x_mm, y_mm in rest:
            path.lineTo(x_mm * mm, y_mm * mm)
        if closed:
            path.close()
    if style.fill:
        canvas.setFillColor(style.fill)
    if style.stroke:
        canvas.setStrokeColor(style.stroke)
        canvas.setLineWidth(style.width_mm * mm)
    # Marked content carries the element's kind and ID.
    canvas.addLiteral(f"/{mark.kind or 'Artifact'} <</ID ({mark.id})>> BDC")
    canvas.drawPath(path, stroke=bool(style.stroke), fill=bool(style.fill))
    canvas.addLiteral("EMC")
