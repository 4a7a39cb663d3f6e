"""PNG, JPEG, WebP, BMP, HEIC and TIFF files, decoded by Pillow."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from PIL.TiffImagePlugin import TiffImageFile
from pillow_heif import register_heif_opener

from planlift.errors import PlanliftError, UnreadableFile
from planlift.sheets import limits
from planlift.sheets.drawing import Drawing
from planlift.sheets.sheet import Sheet

FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "TIFF", "HEIF")
# Most programs state 72 or 96 dpi whatever a picture shows. Scans start at a fax's 98.
LEAST_PAPER_DPI = 97
# What screenshots of denser screens state.
SCREEN_DPIS = (120, 144, 168, 192)
QUARTER_TURNED = (5, 6, 7, 8)  # The EXIF orientations that swap width and height.

register_heif_opener(thumbnails=False)
# Pillow's own limit would warn of an A0 scan.
Image.MAX_IMAGE_PIXELS = limits.MAX_PAGE_PIXELS


@contextmanager
def open_picture(file: BinaryIO, name: str) -> Iterator["Picture"]:
    """Raises Pillow's `UnidentifiedImageError` when the file is in none of the formats."""
    with _decoding(name):
        frames = _page_frames(Image.open(file, formats=FORMATS), name)
    yield Picture(file, name, frames)


class Picture(Drawing):
    def __init__(self, file: BinaryIO, name: str, frames: list[int]) -> None:
        super().__init__(name, len(frames))
        self._file = file
        self._frames = frames

    def sheet(self, index: int) -> Sheet:
        return self._decode(index)

    def thumbnail(self, index: int, side_px: int) -> Image.Image:
        image = self._decode(index, side_px).image
        image.thumbnail((side_px, side_px))
        return image

    def _decode(self, index: int, least_side_px: int | None = None) -> Sheet:
        name = self.page_name(index)
        with _decoding(name):
            image: Image.Image = Image.open(self._file, formats=FORMATS)
            if self._frames[index]:
                image.seek(self._frames[index])
            x_dpi, y_dpi = _resolution(image)
            dpi = max(x_dpi, y_dpi)
            limits.check_page_size(name, image.width * image.height * dpi / min(x_dpi, y_dpi))
            is_paper = _is_paper(image, dpi)
            if least_side_px:
                image.draft(None, (least_side_px, least_side_px))
            if image.getexif().get(ExifTags.Base.Orientation) in QUARTER_TURNED:
                x_dpi, y_dpi = y_dpi, x_dpi
            ImageOps.exif_transpose(image, in_place=True)
            flat = _flatten(image)
        square = (round(flat.width * dpi / x_dpi), round(flat.height * dpi / y_dpi))
        if square != flat.size:
            flat = flat.resize(square, Image.Resampling.BILINEAR)
        return Sheet(name, flat, dpi if is_paper else None)


@contextmanager
def _decoding(name: str) -> Iterator[None]:
    try:
        # Pillow warns of odd tags and of sizes that the limits here deal with.
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError as error:
        raise limits.too_many_pixels(name) from error
    except (PlanliftError, UnidentifiedImageError, MemoryError):
        raise
    except Exception as error:  # Decoders report damage with almost any type of exception.
        raise UnreadableFile(f"{name} is damaged or cut short. Save or copy it again.") from error


def _page_frames(image: Image.Image, name: str) -> list[int]:
    """The frames that are pages. Only TIFF has several: others' further frames are previews or animation."""
    frames = [0]
    first_page_pixels = image.width * image.height
    if isinstance(image, TiffImageFile):
        with suppress(EOFError):
            while len(frames) <= limits.MAX_PAGES:
                frame = image.tell() + 1
                try:
                    image.seek(frame)
                except (OSError, SyntaxError, TypeError, ValueError):
                    # The chain breaks here. That page fails when read, and those before it still work.
                    frames.append(frame)
                    break
                is_preview = image.tag_v2.get(ExifTags.Base.NewSubfileType, 0) & 1
                if not is_preview:
                    frames.append(frame)
    limits.check_page_count(name, len(frames))
    if len(frames) == 1:
        limits.check_page_size(name, first_page_pixels)
    return frames


def _resolution(image: Image.Image) -> tuple[float, float]:
    x_dpi, y_dpi = (float(value) for value in image.info.get("dpi", (1, 1)))
    return (x_dpi, y_dpi) if x_dpi > 0 and y_dpi > 0 else (1.0, 1.0)


def _is_paper(image: Image.Image, dpi: float) -> bool:
    """Whether the stated resolution is the paper's. Cameras state up to 350 dpi from any distance."""
    is_photo = ExifTags.Base.FocalLength in image.getexif().get_ifd(ExifTags.IFD.Exif)
    return dpi >= LEAST_PAPER_DPI and round(dpi) not in SCREEN_DPIS and not is_photo


def _flatten(image: Image.Image) -> Image.Image:
    """The picture in mode L or RGB, as it looks on white paper."""
    image.load()
    if image.mode.startswith(("I", "F")):
        # Pillow clips deep samples at 255, and scanners fill anything from 10 to 16 of their bits.
        samples = np.asarray(image)
        native = samples.astype(samples.dtype.newbyteorder("="), copy=False)
        return Image.fromarray(cv2.convertScaleAbs(native, alpha=255 / (float(samples.max()) or 1)))
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    if not image.has_transparency_data:
        return image if image.mode == mode else image.convert(mode)
    layer = image if image.mode == mode + "A" else image.convert(mode + "A")
    paper = Image.new(mode, image.size, "white")
    paper.paste(layer, mask=layer)
    return paper
