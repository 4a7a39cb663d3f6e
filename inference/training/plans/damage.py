"""What printing, scanning, photographing and saving do to a drawing."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from training.plans.chance import Chance

type Picture = NDArray[Any]


def reduce_and_damage(large: Picture, chance: Chance, *, faint: bool, shaded: bool = False) -> Picture:
    """Halve a picture. Faint lines and shaded floors are spared what would wipe a drawing out."""
    size = (large.shape[1] // 2, large.shape[0] // 2)
    if not faint and not shaded and chance.odds(0.1):
        grey = cv2.blur(cv2.cvtColor(large, cv2.COLOR_RGB2GRAY), (2, 2))
        large = cv2.cvtColor(
            cv2.threshold(grey, chance.uniform(150, 215), 255, cv2.THRESH_BINARY)[1], cv2.COLOR_GRAY2RGB
        )
    picture = cv2.resize(large, size, interpolation=cv2.INTER_AREA)
    if not faint and chance.odds(0.15):
        picture = _photocopied(picture, chance)
    if chance.odds(0.3 if faint else 0.45):
        share = chance.uniform(0.7 if faint else 0.33, 0.95)
        small = cv2.resize(picture, None, fx=share, fy=share, interpolation=cv2.INTER_AREA)
        picture = cv2.resize(small, size, interpolation=chance.pick(cv2.INTER_LINEAR, cv2.INTER_CUBIC))
    if not faint and chance.odds(0.15):
        picture = cv2.GaussianBlur(picture, (0, 0), chance.uniform(0.4, 1))
    if chance.odds(0.15):
        picture = cv2.addWeighted(picture, 1.8, cv2.GaussianBlur(picture, (0, 0), 1.2), -0.8, 0)
    if chance.odds(0.06):
        count = chance.randint(50, 1500)
        rows, columns = (chance.arrays.integers(side, size=count) for side in picture.shape[:2])
        picture[rows, columns] = chance.grey(0, 150)
    if chance.odds(0.05):
        start, end = (0, chance.randrange(size[1])), (size[0], chance.randrange(size[1]))
        creased = cv2.line(picture.copy(), start, end, chance.grey(60, 200), chance.randint(1, 5))
        picture = cv2.addWeighted(picture, 0.65, cv2.blur(creased, (1, 3)), 0.35, 0)
    if chance.odds(0.1 if faint else 0.3):
        saved = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(25, 90)])[1]
        picture = np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR))
    return picture


def _photocopied(picture: Picture, chance: Chance) -> Picture:
    """Toner that covers unevenly."""
    side = picture.shape[0] // chance.randint(1, 4)
    grain = cv2.resize(chance.arrays.random((side, side), np.float32), picture.shape[1::-1])
    cover = 1 - chance.uniform(0.2, 0.9) * grain[..., None] ** chance.pick(1, 4)
    return np.asarray(255 - (255 - picture) * cover, np.uint8)


def distort(rasters: list[Picture], chance: Chance, wobble: float) -> list[Picture]:
    """Bend a picture and its labels alike, by a camera's slant and by a wobble, a share of their side."""
    corners = chance.arrays.normal(0, 0.02, (2, 2, 2)).astype(np.float32)
    shift = cv2.resize(corners, (16, 16)) + chance.arrays.normal(0, wobble, (16, 16, 2)).astype(np.float32)
    bent = []
    for raster in rasters:
        side = raster.shape[0]
        grid = np.dstack(np.meshgrid(*[np.arange(side, dtype=np.float32)] * 2))
        source = grid + cv2.resize(shift * side, (side, side), interpolation=cv2.INTER_CUBIC)
        sampling = cv2.INTER_LINEAR if raster.ndim == 3 else cv2.INTER_NEAREST
        bent.append(
            cv2.remap(raster, source[..., 0], source[..., 1], sampling, borderMode=cv2.BORDER_REPLICATE)
        )
    return bent
