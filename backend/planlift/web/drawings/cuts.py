"""A sheet as a recipe: a page of a file, cropped, and perhaps joined to another. Free of Django."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from planlift.model.affine import Affine
from planlift.sheets.crop import Crop, Projection, crop_sheet, projection
from planlift.sheets.join import PointPair, join_sheets
from planlift.sheets.read import open_drawing
from planlift.sheets.sheet import Sheet


@dataclass(frozen=True)
class Join:
    pairs: tuple[PointPair, PointPair]
    """In the pixels of the two whole pages, before either is cropped."""
    crop: Crop = field(default_factory=Crop)
    """Of the second page."""


@dataclass(frozen=True)
class Cut:
    """The default is the whole page."""

    crop: Crop = field(default_factory=Crop)
    join: Join | None = None


@dataclass(frozen=True)
class FilePage:
    path: Path
    name: str
    index: int
    size_px: tuple[int, int] | None = None
    """That of its tiles, if it has any. Crops and floors lie in those pixels, whichever release drew them."""

    def cropped(self, crop: Crop) -> tuple[Sheet, Projection]:
        with open_drawing(self.path, self.name) as drawing:
            page = drawing.sheet(self.index)
        if self.size_px and self.size_px != page.image.size:
            page = _resized(page, self.size_px)
        return crop_sheet(page, crop), projection(crop, page.image.size)


def _resized(page: Sheet, size_px: tuple[int, int]) -> Sheet:
    zoom = Affine.stretch(size_px[0] / page.image.width, size_px[1] / page.image.height)
    text = tuple(line.mapped(zoom.points) for line in page.text)
    return Sheet(page.name, page.image.resize(size_px), page.dpi and page.dpi * zoom.scale, text)


@dataclass(frozen=True)
class Recipe:
    first: FilePage
    cut: Cut
    second: FilePage | None = None

    def make(self) -> tuple[Sheet, NDArray[np.float64]]:
        """The sheet, and the 3 x 3 matrix from its pixels to the first page's."""
        sheet, here = self.first.cropped(self.cut.crop)
        if not (self.second and self.cut.join):
            return sheet, here.matrix
        other, there = self.second.cropped(self.cut.join.crop)
        one, two = (
            PointPair(tuple(here.to_sheet(pair.first)), tuple(there.to_sheet(pair.second)))
            for pair in self.cut.join.pairs
        )
        joined = join_sheets(sheet, other, (one, two))
        return joined.sheet, here.matrix @ joined.from_first.inverse().matrix
