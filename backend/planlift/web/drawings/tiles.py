"""Cuts a sheet into a pyramid of tiles. Level 0 is full size, and each next level is half the last."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image

TILE_PX = 512
THUMBNAIL = "thumbnail.jpg"
THUMBNAIL_PX = 400
# JPEG encodes many times faster than PNG or WebP, and at this quality thin lines stay clean.
QUALITY = 90


def level_count(width_px: int, height_px: int) -> int:
    """The last level fits in one tile."""
    return ((max(width_px, height_px) - 1) // TILE_PX).bit_length() + 1


def tile_name(level: int, column: int, row: int) -> str:
    return f"{level}-{column}-{row}.jpg"


def tile_names(width_px: int, height_px: int) -> Iterator[str]:
    for level in range(level_count(width_px, height_px)):
        columns, rows = ((side - 1) // (TILE_PX << level) + 1 for side in (width_px, height_px))
        yield from (tile_name(level, column, row) for row in range(rows) for column in range(columns))


def write_tiles(image: Image.Image, folder: Path) -> None:
    for level in range(level_count(*image.size)):
        if level:
            image = image.reduce(2)
        for top in range(0, image.height, TILE_PX):
            for left in range(0, image.width, TILE_PX):
                path = folder / tile_name(level, left // TILE_PX, top // TILE_PX)
                _tile(image, left, top).save(path, quality=QUALITY, subsampling=0)
    thumbnail = image.copy()
    thumbnail.thumbnail((THUMBNAIL_PX, THUMBNAIL_PX))
    thumbnail.save(folder / THUMBNAIL, quality=QUALITY)


def _tile(image: Image.Image, left: int, top: int) -> Image.Image:
    """Tiles at the edges are filled out with white, because viewers stretch a smaller one."""
    tile = Image.new(image.mode, (TILE_PX, TILE_PX), "white")
    tile.paste(image, (-left, -top))
    return tile
