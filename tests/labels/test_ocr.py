from collections import Counter
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw, ImageFont

from planlift.labels.ocr import Reading
from planlift.labels.reading import SETTLING_LINES, respelt
from planlift.labels.text import read_text
from planlift.model.affine import Affine
from planlift.model.floor import ScaleSource
from planlift.sheets.sheet import Sheet
from planlift.spaces.labelled import label_floor
from tests.labels.plans import BLANK, PX_PER_M, drawn, misjudged, on_sheet, printed, row_of_four

ROOMS = {"007": "Office", "008": "WC", "009a": "Kitchen", "010": "Meeting"}
STAMPS = [printed(2 + 4 * i + 3j, *room, "22,04 m2") for i, room in enumerate(ROOMS.items())]
TITLE = printed(8 - 2j, "Second Floor Plan", height_px=28)


def read_and_label(floor, sheet):
    return label_floor(floor, sheet, read_text(sheet, [floor]))


def assert_is_labelled(floor):
    assert {room.number: room.name for room in floor.rooms} == ROOMS
    assert [room.area_m2 for room in floor.rooms] == pytest.approx([22.04] * 4)
    assert floor.name == "Second Floor"


@pytest.mark.parametrize(
    "colours",
    [
        {},
        {"letters": "yellow"},
        {"letters": "#bbb"},
        {"paper": "#123c8c", "walls": "white", "letters": "white"},
    ],
    ids=["black", "yellow", "grey", "blueprint"],
)
def test_stamps_are_read_in_any_ink(colours):
    floor = misjudged(row_of_four())
    assert_is_labelled(read_and_label(floor, Sheet("a", drawn(floor, *STAMPS, TITLE, **colours))))


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_turned_sheet_is_read(quarters):
    floor = misjudged(row_of_four())
    image = drawn(floor, *STAMPS, TITLE)
    for _ in range(quarters):
        floor = replace(floor, to_sheet=floor.to_sheet.then(Affine(0, 1, 0, -1, 0, image.width)))
        image = image.rotate(90, expand=True)
    assert_is_labelled(read_and_label(floor, Sheet("a", image)))


def test_a_plan_too_large_to_search_at_once_has_each_label_read_once():
    # Far apart, so that the plans span 60 megapixels. The middle one lies across the cuts between parts.
    floor, image = row_of_four(), Image.new("L", (9320, 7780), 255)
    corners = [(0, 0), (4120, 3500), (8000, 7000)]
    for corner in corners:
        image.paste(drawn(floor, *STAMPS), corner)
    floors = [replace(floor, to_sheet=floor.to_sheet.then(Affine.shift(*corner))) for corner in corners]
    texts = Counter(line.text for line in read_text(Sheet("a", image), floors))
    assert texts == {"22,04 m2": 12} | {text: 3 for room in ROOMS.items() for text in room}


def test_short_labels_run_downwards_on_a_full_sheet_where_a_word_does():
    image = drawn(row_of_four(), *(printed(x + 1.6 + 5.5j, *["Office"] * 14) for x in range(0, 16, 2)))
    downwards = Image.new("RGB", (300, 30), "white")
    for x_px, text in ((10, "Kitchen"), (200, "WC")):
        ImageDraw.Draw(downwards).text((x_px, 5), text, "black", ImageFont.load_default(18))
    image.paste(downwards.rotate(-90, expand=True), (192, 200))
    texts = Counter(line.text for line in read_text(Sheet("a", image), [row_of_four()]))
    assert texts["Office"] >= SETTLING_LINES
    assert (texts["Kitchen"], texts["WC"]) == (1, 1)


def test_a_pdfs_own_labels_are_used_alone():
    own = tuple(line for stamp in STAMPS for line in stamp)
    floor = row_of_four()
    assert read_text(Sheet("a", drawn(floor, *STAMPS, TITLE), text=own), [floor]) == own


def test_stroked_labels_are_read_when_only_the_title_is_text():
    floor = misjudged(row_of_four())
    sheet = Sheet("a", drawn(floor, *STAMPS, TITLE), text=tuple(TITLE))
    assert [line for line in read_text(sheet, [floor]) if "Floor" in line.text] == TITLE
    assert_is_labelled(read_and_label(floor, sheet))


def test_the_small_figures_of_a_scale_bar_are_read():
    floor = misjudged(row_of_four())
    image = drawn(
        floor, *(printed(x - 3.2j, f"{x}m" if x == 6 else str(x), height_px=9) for x in (0, 2, 4, 6))
    )
    ImageDraw.Draw(image).rectangle([on_sheet(-2.9j), on_sheet(6 - 3j)], outline="black")
    scaled = read_and_label(floor, Sheet("a", image))
    assert (scaled.scale_source, scaled.to_sheet.scale) == (
        ScaleSource.BAR,
        pytest.approx(PX_PER_M, rel=0.01),
    )


def test_a_sheet_with_no_text_changes_nothing():
    floor = row_of_four()
    assert read_and_label(floor, Sheet("a", drawn(floor))) == floor
    assert read_and_label(floor, BLANK) == floor


@pytest.mark.parametrize(
    ("text", "rival", "expected"),
    [
        ("HUOME", (3, "N"), "HUONE"),
        ("HIUONE", (1, ""), "HUONE"),
        ("BATH", (0, "P"), "BATH"),
        ("Smith", (1, "n"), "Smith"),
        ("Bad", (1, "e"), "Bad"),
    ],
)
def test_a_doubtful_letter_changes_only_to_make_an_unknown_word_a_term(text, rival, expected):
    reading = respelt(Reading(text, 0.9, tuple(range(len(text))), (rival,)))
    assert (reading.text, len(reading.places)) == (expected, len(expected))
