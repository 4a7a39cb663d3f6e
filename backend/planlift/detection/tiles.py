"""Reading an image of any size as overlapping tiles."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise, product

import cv2
import numpy as np
import shapely

from planlift.detection.detector import STRIDE_PX, Detector, Label, Map, Reading
from planlift.detection.evidence import Instance, Pixels, instance_in_box, warp
from planlift.model.affine import Affine
from planlift.runtime import overlapped

TILE_PX = 1024
# Each tile sees this far past the part that it answers for: 1.8 m, more than a door and its swing.
MARGIN_PX = 64
# A tile with less contrast than this is bare paper.
LEAST_CONTRAST = 12
# Below this score an instance is more often wrong than right.
LEAST_SCORE = 0.5


@dataclass(frozen=True)
class _Span:
    """A tile's extent in one direction, and the core of it that no other tile answers for."""

    seen: slice
    core: slice

    @property
    def core_in_tile(self) -> slice:
        return slice(self.core.start - self.seen.start, self.core.stop - self.seen.start)

    @property
    def padded_px(self) -> int:
        return math.ceil(int(self.seen.stop - self.seen.start) / STRIDE_PX) * STRIDE_PX

    def cut_to(self, low_px: float, high_px: float) -> "_Span":
        start = max(self.core.start, int(low_px // STRIDE_PX) * STRIDE_PX)
        stop = min(self.core.stop, math.ceil(high_px))
        seen = slice(max(self.seen.start, start - MARGIN_PX), min(self.seen.stop, stop + MARGIN_PX))
        return _Span(seen, slice(start, stop))


@dataclass(frozen=True)
class Tile:
    rows: _Span
    columns: _Span
    to_image: Affine
    """From the tile's own pixels to those of the upright image."""

    @property
    def core(self) -> tuple[slice, slice]:
        return self.rows.core_in_tile, self.columns.core_in_tile

    def own_instances(self, reading: Reading) -> list[Instance]:
        """A symbol belongs to the tile that holds its centre. Each tile keeps its piece of a wall."""
        y, x = self.core
        kept = []
        for box, label, score, mask in zip(
            reading.boxes, reading.labels, reading.scores, reading.masks, strict=True
        ):
            left, top, right, bottom = box if label == Label.WALL else np.tile((box[:2] + box[2:]) / 2, 2)
            owned = left < x.stop and right >= x.start and top < y.stop and bottom >= y.start
            if owned and score >= LEAST_SCORE and mask.max() > 127 and (box[2:] > box[:2]).all():
                kept.append(instance_in_box(int(label), float(score), mask, box).moved(self.to_image))
        return kept


def paper_colour(image: Pixels) -> list[float]:
    step = max(1, min(image.shape[:2]) // 64)
    return list(np.median(image[::step, ::step], (0, 1)).tolist())


def read_tiles(
    image: Pixels, detector: Detector, *, instances: bool, report: Callable[[float], None] = lambda done: None
) -> tuple[Pixels, list[Instance]]:
    """The dense maps of a whole image, and its instances in its own pixels."""
    maps = np.zeros((len(Map), *image.shape[:2]), np.uint8)
    found: list[Instance] = []
    for tile, reading in read_turned(image, 0, detector, instances=instances, report=report):
        maps[:, tile.rows.core, tile.columns.core] = reading.maps[:, *tile.core]
        found += tile.own_instances(reading)
    return maps, found


def read_turned(
    image: Pixels, angle: float, detector: Detector, *, instances: bool, report: Callable[[float], None]
) -> Iterator[tuple[Tile, Reading]]:
    """Each tile of a turned image that shows anything. The whole of it is never made: it may be huge."""
    paper = paper_colour(image)
    tiles = list(_tiles(image.shape[1], image.shape[0], angle))

    def read(tile: Tile) -> Reading | None:
        interpolation = cv2.INTER_CUBIC if angle else cv2.INTER_NEAREST
        size = tile.columns.padded_px, tile.rows.padded_px
        pixels = warp(image, tile.to_image, size, interpolation=interpolation, borderValue=paper)
        return None if _blank(pixels[tile.core]) else detector.read(pixels, instances=instances)

    for done, (tile, reading) in enumerate(zip(tiles, overlapped(read, tiles), strict=True), 1):
        if reading:
            yield tile, reading
        report(done / len(tiles))


def _tiles(width: int, height: int, angle: float) -> Iterator[Tile]:
    """Tiles over a turned image. Those on its slanting edges are cut down to the part that holds it."""
    turn, whole = Affine.turn(angle), shapely.box(0, 0, width, height)
    left, top, _, _ = turn.geometry(whole).bounds
    to_view = turn.then(Affine.shift(-left, -top))
    turned = to_view.geometry(whole)
    view_width, view_height = (math.ceil(side - 1e-6) for side in turned.bounds[2:])
    for rows, columns in product(_spans(view_height), _spans(view_width)):
        held = turned & shapely.box(columns.core.start, rows.core.start, columns.core.stop, rows.core.stop)
        if held.area:
            left, top, right, bottom = held.bounds
            rows, columns = rows.cut_to(top, bottom), columns.cut_to(left, right)
            yield Tile(
                rows, columns, Affine.shift(columns.seen.start, rows.seen.start).then(to_view.inverse())
            )


def _spans(size_px: int) -> list[_Span]:
    count = max(1, math.ceil((size_px - 2 * MARGIN_PX) / (TILE_PX - 2 * MARGIN_PX)))
    # Every tile starts on the network's own grid, so that two tiles see what they share alike.
    step = math.ceil((size_px - 2 * MARGIN_PX) / count / STRIDE_PX) * STRIDE_PX
    cuts = [0, *(MARGIN_PX + step * i for i in range(1, count)), size_px]
    return [
        _Span(slice(max(start - MARGIN_PX, 0), min(stop + MARGIN_PX, size_px)), slice(start, stop))
        for start, stop in pairwise(cuts)
    ]


def _blank(pixels: Pixels) -> bool:
    return all(high - low < LEAST_CONTRAST for low, high, _, _ in map(cv2.minMaxLoc, cv2.split(pixels)))
