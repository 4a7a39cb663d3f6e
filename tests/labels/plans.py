"""Small floors with their sheets and text. Places are metres, as complex numbers."""

from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont
from shapely import Point

from planlift.model.affine import Affine
from planlift.model.floor import ScaleSource
from planlift.model.outlines import wall_outlines
from planlift.model.rescale import rescale
from planlift.sheets.sheet import Sheet
from planlift.sheets.text import TextLine
from planlift.spaces.labelled import label_floor
from tests.export.buildings import Sketch

PX_PER_M = 60
TO_SHEET = Affine(PX_PER_M, 0, 180, 0, -PX_PER_M, 540)
BLANK = Sheet("blank", Image.new("L", (1320, 780), 255))


def walled(*runs):
    sketch = Sketch()
    for run in runs:
        for start, end in pairwise(run):
            sketch.wall(complex(start), complex(end), 0.2)
    return sketch.floor(to_sheet=TO_SHEET, name="unnamed")


def row_of_four():
    """Rooms 3.8 m wide and 5.8 m deep: 22.04 square metres each."""
    return walled(
        [0, 4, 8, 12, 16, 16 + 6j, 12 + 6j, 8 + 6j, 4 + 6j, 6j, 0], *([x, x + 6j] for x in (4, 8, 12))
    )


def misjudged(floor, factor=1.15):
    """As recognition gives it, with a scale that is somewhat out."""
    return rescale(floor, factor, ScaleSource.ESTIMATE)


def on_sheet(place):
    return tuple(TO_SHEET.points([place.real, place.imag]).tolist())


def printed(place, *texts, height_px=12):
    """Lines that stand one under another."""
    x_px, y_px = on_sheet(place)
    return [
        TextLine(text, x_px, y_px + 1.6 * height_px * row, 0.7 * height_px * len(text), height_px)
        for row, text in enumerate(texts)
    ]


def labelled(floor, *stamps, sheet=BLANK):
    return label_floor(floor, sheet, [line for stamp in stamps for line in stamp])


def room_at(floor, place):
    point = floor.to_sheet.inverse().geometry(Point(on_sheet(place)))
    (room,) = (room for room in floor.rooms if room.centre_line.contains(point))
    return room


def drawn(floor, *stamps, paper="white", walls="black", letters="black"):
    image = Image.new("RGB", BLANK.image.size, paper)
    pen = ImageDraw.Draw(image)
    for outline in wall_outlines(floor).values():
        pen.polygon(list(floor.to_sheet.geometry(outline).exterior.coords), walls)
    for line in (line for stamp in stamps for line in stamp):
        font = ImageFont.load_default(1.4 * line.height_px)
        pen.text((line.x_px, line.y_px), line.text, letters, font, anchor="mm")
    return image
