"""Resampling a sheet to the scale that the network reads best, which the network itself estimates."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from PIL import Image

from planlift.detection.detector import Detector, Map, pixels_per_metre
from planlift.detection.evidence import Pixels
from planlift.detection.tiles import paper_colour, read_tiles

WORKING_PX_PER_M = 36.0
# The side of a square with the area of the first look, and of the window that later looks are cut to.
GLANCE_PX = 640
MOST_GLANCES = 4
# The estimate is good once it is made this close to the working scale.
SETTLED = math.log(1.3)
# When a look shows no wall, they may be too small to see: look this much closer.
CLOSER = 1.7
# Enlarging further shows the network only blur.
MOST_ENLARGEMENT = 4.0
# Bounds memory and time. At the working scale this is a sheet of 49,000 square metres.
MOST_WORKING_PX = 64e6
# Fewer pixels of wall than this are no measure of the scale.
LEAST_WALL_PX = 50
# Doors are much the same size everywhere, so they tell the scale better than walls do.
DOOR_WEIGHT = 5
# What a usual leaf sweeps, and how far the scale head may exceed the scale that so many swings give.
SWING_M2 = 0.6
MOST_OVER_SWINGS = 1.25
LEAST_SWINGS = 3
LEAST_SWING_PX = 12
# A leaf sweeps more than its doorway's gap. Swings that cover under this share of all the gaps are specks.
LEAST_SWEPT_SHARE = 0.2
# Even a plan with few doors has this much door to its wall.
USUAL_DOOR_SHARE = 0.02
# A less clear reading is checked from much closer. A useless one gives way to whatever is seen there.
CLEAR = 0.5
USELESS = 0.3
MUCH_CLOSER = 3.0
DARK_PAPER = 110


class Resampler:
    """A sheet as dark lines on light paper, at any size."""

    def __init__(self, image: Image.Image) -> None:
        self.width, self.height = image.size
        self._levels: list[Pixels] = [np.asarray(image)]
        glance = self._resize(min(1, 256 / max(image.size)))
        self._dark = float(np.mean(paper_colour(glance))) < DARK_PAPER

    def at(self, factor: float) -> Pixels:
        """RGB, with each side scaled by a factor and rounded."""
        pixels = self._resize(factor)
        if not self._dark:
            return pixels
        # The colours of a dark drawing mean nothing once inverted, and dim ones would all but vanish.
        ink = cv2.absdiff(pixels, np.full_like(pixels, paper_colour(pixels))).max(2)
        return cv2.cvtColor(255 - cv2.normalize(ink, ink, 0, 255, cv2.NORM_MINMAX), cv2.COLOR_GRAY2RGB)

    def _resize(self, factor: float) -> Pixels:
        size = max(1, round(self.width * factor)), max(1, round(self.height * factor))
        # Halving is quick, and is done once for all the sizes that are tried.
        while min(self._levels[-1].shape[1] / size[0], self._levels[-1].shape[0] / size[1]) >= 4:
            height, width = self._levels[-1].shape[:2]
            self._levels.append(
                cv2.resize(self._levels[-1], (width // 2, height // 2), interpolation=cv2.INTER_AREA)
            )
        source = next(
            (level for level in self._levels[::-1] if level.shape[1] >= 2 * size[0]), self._levels[0]
        )
        pixels = cv2.resize(source, size, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC)
        return cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB) if pixels.ndim == 2 else pixels


@dataclass(frozen=True)
class _Guess:
    factor: float
    busiest: Pixels
    """Where most is drawn, in shares of the sheet's height and width."""
    clarity: float = 0.0
    least_factor: float = 0.0
    """What the last look that showed enough swings asked for. A closer one may show no door."""


def at_working_size(image: Image.Image, detector: Detector) -> Pixels:
    sheet = Resampler(image)
    return sheet.at(working_factor(sheet, detector))


def working_factor(sheet: Resampler, detector: Detector) -> float:
    """Start from a thumbnail, and let the scale head ask for a better size until it settles."""
    area_px = sheet.width * sheet.height
    most = min(MOST_ENLARGEMENT, math.sqrt(MOST_WORKING_PX / area_px))
    guess = _settle(sheet, detector, _Guess(min(GLANCE_PX / math.sqrt(area_px), most), np.full(2, 0.5)), most)
    # From too far away, terraces and hatched corridors pass for the walls of a small house.
    if guess.clarity < CLEAR and guess.factor * MUCH_CLOSER <= min(most, 1.5):
        closer = _settle(sheet, detector, replace(guess, factor=guess.factor * MUCH_CLOSER), most)
        if closer.clarity > guess.clarity or (guess.clarity < USELESS and closer.factor > guess.factor):
            return closer.factor
    return guess.factor


def _settle(sheet: Resampler, detector: Detector, guess: _Guess, most: float) -> _Guess:
    for _ in range(MOST_GLANCES):
        image = sheet.at(guess.factor)
        window, corner = _window(image, guess.busiest)
        maps, _ = read_tiles(window, detector, instances=False)
        weights, most_px_per_m = _scale_weights(maps), _most_px_per_m(maps)
        seen_px_per_m = _scale_seen(maps, weights, most_px_per_m)
        change = WORKING_PX_PER_M / seen_px_per_m if seen_px_per_m else CLOSER
        busiest = (corner + _busiest(weights, change)) / image.shape[:2] if seen_px_per_m else guess.busiest
        sure_walls, doors = _clearness(maps)
        # True swings only grow clearer from closer, so doors that show none disprove those seen before.
        remembered = guess.least_factor if doors < 1 else 0.0
        least = guess.factor * WORKING_PX_PER_M / most_px_per_m or remembered
        factor = min(max(guess.factor * change, least), most)
        before, guess = guess, _Guess(factor, busiest, (sure_walls + doors) / 2, least)
        if abs(math.log(guess.factor / before.factor)) < SETTLED:
            break
    return guess


def _clearness(maps: Pixels) -> tuple[float, float]:
    """Each from 0 to 1: how sure the network is of its walls, and whether it sees doors in them."""
    hinted = np.count_nonzero(maps[Map.WALL] > 64) + LEAST_WALL_PX
    doors = np.count_nonzero(maps[Map.DOOR] > 160) / hinted / USUAL_DOOR_SHARE
    return float(np.count_nonzero(maps[Map.WALL] > 200) / hinted), float(min(doors, 1))


def _scale_weights(maps: Pixels) -> Pixels:
    indoor_walls = (maps[Map.WALL] > 127) & (maps[Map.INSIDE] > 127)
    return np.asarray(indoor_walls + np.uint8(DOOR_WEIGHT) * (maps[Map.DOOR] > 127))


def estimate_scale(maps: Pixels) -> float | None:
    """Pixels a metre, or None where the maps show too little to tell."""
    return _scale_seen(maps, _scale_weights(maps), _most_px_per_m(maps))


def _scale_seen(maps: Pixels, weights: Pixels, most_px_per_m: float) -> float | None:
    seen = np.flatnonzero(weights > 0)
    weights = weights.take(seen)
    if weights.sum() < LEAST_WALL_PX:
        return None
    estimate = float(pixels_per_metre(np.average(maps[Map.SCALE].take(seen), weights=weights)))
    return min(estimate, most_px_per_m)


def _most_px_per_m(maps: Pixels) -> float:
    """The scale head takes a hall or a car park for an ordinary room seen closer, but not its doors."""
    swept = maps[Map.SWING] > 127
    # Counting the few swept pixels is many times quicker than OpenCV's statistics, which visit them all.
    swings = cv2.connectedComponents(swept.view(np.uint8))[1][swept]
    by_doors = cv2.dilate(maps[Map.DOOR], np.ones((5, 5), np.uint8))[swept] > 127
    areas_px = np.bincount(swings)[np.unique(swings[by_doors])]
    areas_px = areas_px[areas_px >= LEAST_SWING_PX]
    least_px = LEAST_SWEPT_SHARE * np.count_nonzero(maps[Map.DOOR] > 127)
    if len(areas_px) < LEAST_SWINGS or areas_px.sum() < least_px:
        return math.inf
    # Leaves that are drawn ajar, or seen in part, only ever make a swing smaller.
    return MOST_OVER_SWINGS * math.sqrt(np.quantile(areas_px, 0.7) / SWING_M2)


def _window(image: Pixels, centre: Pixels) -> tuple[Pixels, Pixels]:
    """The whole image if it is small, or else a part round a centre given in shares of its sides."""
    shape = np.array(image.shape[:2])
    if shape.prod() < 1.3 * GLANCE_PX**2:
        return image, np.zeros(2)
    corner = np.clip(centre * shape - GLANCE_PX / 2, 0, np.maximum(shape - GLANCE_PX, 0)).astype(int)
    top, left = corner
    return image[top : top + GLANCE_PX, left : left + GLANCE_PX], corner


def _busiest(weights: Pixels, change: float) -> Pixels:
    """The row and column round which the next window would hold most walls and doors."""
    side_px = max(1, round(GLANCE_PX / change))
    density = cv2.boxFilter(weights, cv2.CV_32F, (side_px, side_px), borderType=cv2.BORDER_CONSTANT)
    return np.array(np.unravel_index(density.argmax(), density.shape))
