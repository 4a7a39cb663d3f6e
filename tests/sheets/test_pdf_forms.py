import numpy as np
from reportlab.lib.colors import white
from reportlab.pdfgen.canvas import Canvas

from planlift.sheets.read import open_drawing


def test_what_is_typed_into_a_form_field_is_drawn_and_the_field_is_not_tinted(tmp_path):
    canvas = Canvas(str(tmp_path / "form.pdf"), (200, 100))
    canvas.acroForm.textfield("KITCHEN", x=20, y=30, borderWidth=0, fillColor=white, name="room")
    canvas.showPage()
    canvas.save()
    with open_drawing(tmp_path / "form.pdf") as drawing:
        pixels = np.asarray(drawing.sheet(0).image.convert("L"))
    assert (pixels < 100).mean() > 0.002
    assert (pixels < 255).mean() < 0.05
