import math

import numpy as np
import pikepdf
import pytest
from PIL import Image

from planlift.errors import LimitExceeded, UnreadableFile
from planlift.sheets.read import open_drawing


def write_pdf(
    path, content, page="/MediaBox [0 0 360 180]", picture="/Width 1 /Height 1", trailer="", kids=""
):
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [3 0 R {kids}] /Count {1 + bool(kids)} >>",
        f"<< /Type /Page /Parent 2 0 R {page} /Contents 4 0 R "
        f"/Resources << /Font << /F {font} >> /XObject << /P 5 0 R >> >> >>",
        f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        f"<< /Subtype /Image {picture} /ColorSpace /DeviceGray /BitsPerComponent 8 /Length 1 >>\n"
        "stream\nx\nendstream",
        f"<< /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>",
    ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    path.write_bytes(f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R {trailer} >>\n%%EOF\n".encode("cp1252"))
    return path


def words(text, x, y, degrees=0):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return f"BT /F 10 Tf {cos:.4f} {sin:.4f} {-sin:.4f} {cos:.4f} {x} {y} Tm ({text}) Tj ET\n"


def read(path):
    with open_drawing(path) as drawing:
        return drawing.sheet(0)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("degrees", [0, 30, 90])
def test_text_lies_on_its_ink_on_turned_and_cropped_pages(rotation, degrees, tmp_path):
    content = words("KÜCHE 007", 120, 60, degrees) + words("cropped away", 5, 5)
    page = f"/MediaBox [0 0 360 180] /CropBox [90 30 270 150] /Rotate {rotation}"
    sheet = read(write_pdf(tmp_path / "a.pdf", content, page))
    (line,) = sheet.text
    ys, xs = np.nonzero(np.asarray(sheet.image.convert("L")) < 128)
    ink = (xs + 1j * ys - line.middle) / line.direction
    assert line.text == "KÜCHE 007"
    assert sorted(sheet.image.size) == pytest.approx([120 / 72 * sheet.dpi, 180 / 72 * sheet.dpi], abs=1)
    assert [ink.real.min(), ink.real.max()] == pytest.approx([-line.length_px / 2, line.length_px / 2], abs=6)
    assert ink.imag.max() == pytest.approx(line.height_px / 2, abs=3)


def test_labels_in_a_row_stay_apart_even_when_they_touch(tmp_path):
    content = (
        words("2602C", 10, 90) + words("2504", 40, 90) + words("Office", 120, 90) + words("2.14a", 148, 90)
    )
    lines = read(write_pdf(tmp_path / "a.pdf", content)).text
    assert [line.text for line in lines] == ["2602C", "2504", "Office 2.14a"]


@pytest.mark.parametrize("pen", ["0 w", "0.01 w", "0.1 0 0 0.1 0 81 cm 0.5 w"])
def test_a_hairline_is_drawn_with_a_real_pen(pen, tmp_path):
    sheet = read(write_pdf(tmp_path / "a.pdf", f"{pen} 0 90 m 3600 90 l S"))
    ink_px = (1 - np.asarray(sheet.image.convert("L"))[:, 100] / 255).sum()
    assert ink_px / sheet.dpi * 25.4 == pytest.approx(0.13, rel=0.1)


def test_a_page_in_larger_units_is_the_same_sheet(tmp_path):
    content = "0.01 w 0 90 m 360 90 l S " + words("Hall", 9, 9)
    plain = read(write_pdf(tmp_path / "a.pdf", content))
    page = "/MediaBox [0 0 144 72] /UserUnit 2.5"
    sheet = read(write_pdf(tmp_path / "b.pdf", f"0.4 0 0 0.4 0 0 cm {content}", page))
    assert (sheet.dpi, sheet.image.size) == (plain.dpi, plain.image.size)
    assert np.abs(np.asarray(sheet.image, int) - np.asarray(plain.image)).mean() < 0.01
    assert sheet.text[0].height_px == pytest.approx(plain.text[0].height_px)


def test_each_scanned_page_has_its_own_unit_even_in_a_file_that_may_not_be_changed(tmp_path):
    scan = Image.new("1", (450, 300))
    scan.save(tmp_path / "a.pdf", resolution=300, save_all=True, append_images=[scan])
    with pikepdf.open(tmp_path / "a.pdf") as document:
        document.pages[1].UserUnit = 2
        document.save(tmp_path / "b.pdf", encryption=pikepdf.Encryption(owner="architect", user=""))
    with open_drawing(tmp_path / "b.pdf") as drawing:
        sheets = [drawing.sheet(index) for index in (0, 1)]
    assert [(round(sheet.dpi), sheet.image.size) for sheet in sheets] == [(300, scan.size), (150, scan.size)]


@pytest.mark.parametrize("unit", ["0", "(two)"])
def test_a_page_with_a_damaged_unit_is_drawn_but_has_no_resolution(unit, tmp_path):
    sheet = read(write_pdf(tmp_path / "a.pdf", "", f"/MediaBox [0 0 360 180] /UserUnit {unit}"))
    assert (sheet.image.size, sheet.dpi) == ((2000, 1000), None)


def test_a_scan_keeps_its_own_pixels(tmp_path):
    scan = Image.fromarray(np.random.default_rng(0).random((300, 450)) > 0.5)
    scan.save(tmp_path / "a.pdf", resolution=300)
    sheet = read(tmp_path / "a.pdf")
    assert sheet.dpi == pytest.approx(300)
    assert np.array_equal(np.asarray(sheet.image.convert("1")), np.asarray(scan))


def test_a_huge_picture_in_a_page_is_refused_before_it_is_decoded(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", "9 0 0 9 0 0 cm /P Do", picture="/Width 30000 /Height 30000")
    with open_drawing(path) as drawing:
        with pytest.raises(LimitExceeded, match="400 megapixels"):
            drawing.sheet(0)
        with pytest.raises(LimitExceeded, match="400 megapixels"):
            drawing.thumbnail(0, 100)


def test_a_scan_that_would_render_past_the_limit_is_refused(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", "180 0 0 180 0 0 cm /P Do", picture="/Width 19000 /Height 19000")
    with pytest.raises(LimitExceeded, match="400 megapixels"):
        read(path)


def test_a_tint_behind_a_drawing_does_not_make_it_a_scan(tmp_path):
    sheet = read(write_pdf(tmp_path / "a.pdf", "q 360 0 0 180 0 0 cm /P Do Q " + words("Hall", 9, 9)))
    assert (sheet.image.size, [line.text for line in sheet.text]) == ((2000, 1000), ["Hall"])


def test_a_page_that_is_cropped_to_nothing_says_so(tmp_path):
    page = "/MediaBox [0 0 100 100] /CropBox [200 200 300 300]"
    with open_drawing(write_pdf(tmp_path / "a.pdf", "", page)) as drawing:
        with pytest.raises(UnreadableFile, match="crop box"):
            drawing.sheet(0)
        with pytest.raises(UnreadableFile, match="crop box"):
            drawing.thumbnail(0, 100)


def test_an_encrypted_file_says_so(tmp_path):
    with pytest.raises(UnreadableFile, match="encrypted"):
        read(write_pdf(tmp_path / "a.pdf", "", trailer="/Encrypt 6 0 R /ID [<00> <00>]"))


def test_a_bad_page_fails_alone(tmp_path):
    with open_drawing(write_pdf(tmp_path / "a.pdf", words("Hall", 9, 9), kids="99 0 R")) as drawing:
        with pytest.raises(UnreadableFile, match="page 2 is damaged"):
            drawing.sheet(1)
        assert drawing.sheet(0).text[0].text == "Hall"
