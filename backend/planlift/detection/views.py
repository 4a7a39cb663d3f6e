"""Rotation augmentation: the network reads the plan from several angles, and the views are pooled."""

import math
from functools import partial

import cv2
import numpy as np
from PIL import Image

from planlift.detection.detector import Detector, Map, Reading
from planlift.detection.evidence import Evidence, Pixels, warp
from planlift.detection.sizing import at_working_size, estimate_scale
from planlift.detection.tiles import Tile, read_tiles, read_turned
from planlift.errors import NoPlanFound
from planlift.model.affine import Affine
from planlift.progress import Progress, Stage, silent

TURN = math.radians(45)
# Paper kept round the building, so that the network still sees where it ends.
SURROUND_PX = 32
NO_PLAN = (
    "No floor plan was found on this page. "
    "Check that it shows walls from above, and crop it to the plan if the plan is small."
)
# Directions depend on the view, so they are taken from the upright one.
_POOLED = [layer for layer in Map if layer not in (Map.COS, Map.SIN, Map.SCALE)]


def detect(image: Image.Image, detector: Detector, rotations: int, progress: Progress = silent) -> Evidence:
    """Read the whole sheet upright, then the building alone at each further angle."""
    progress(Stage.SIZING, 0)
    working = at_working_size(image, detector)

    def report(view: int, done: float) -> None:
        progress(Stage.DETECTING, (view + done) / rotations)

    report(0, 0)
    maps, instances = read_tiles(working, detector, instances=True, report=partial(report, 0))
    px_per_m = estimate_scale(maps)
    if px_per_m is None:
        raise NoPlanFound(NO_PLAN)
    height, width = working.shape[:2]
    rows, columns = _building(maps)
    to_crop = Affine.shift(-columns.start, -rows.start)
    maps = maps[:, rows, columns]
    instances = [instance.moved(to_crop) for instance in instances]
    for view in range(1, rotations):
        for tile, reading in read_turned(
            working[rows, columns], view * TURN, detector, instances=True, report=partial(report, view)
        ):
            _pool(maps, tile, reading, 1 / (view + 1))
            instances += tile.own_instances(reading)
    to_working = Affine.stretch(px_per_m, -px_per_m).then(Affine.shift(0, height))
    to_metres = to_working.then(to_crop).inverse()
    return Evidence(
        maps=maps,
        instances=tuple(instance.moved(to_metres) for instance in instances),
        views=rotations,
        to_maps=to_metres.inverse(),
        to_sheet=to_working.then(Affine.stretch(image.width / width, image.height / height)),
    )


def _building(maps: Pixels) -> tuple[slice, slice]:
    built = (maps[Map.INSIDE] > 127) | (maps[Map.WALL] > 200) | (maps[Map.DOOR] > 127)
    left, top, width, height = cv2.boundingRect(built.astype(np.uint8))
    return (
        slice(max(top - SURROUND_PX, 0), top + height + SURROUND_PX),
        slice(max(left - SURROUND_PX, 0), left + width + SURROUND_PX),
    )


def _pool(maps: Pixels, tile: Tile, reading: Reading, share: float) -> None:
    """Turn a tile's core back upright, and give it this share in the mean of the views so far."""
    height, width = reading.maps.shape[1:]
    corners = tile.to_image.points([(0, 0), (width, 0), (0, height), (width, height)])
    left, top = np.floor(corners.min(0)).clip(0).astype(int).tolist()
    right, bottom = np.ceil(corners.max(0)).astype(int).tolist()
    pooled = maps[:, top:bottom, left:right]
    to_tile, size = Affine.shift(left, top).then(tile.to_image.inverse()), (pooled.shape[2], pooled.shape[1])
    core = np.zeros((height, width), np.uint8)
    core[tile.core] = 1
    core = warp(core, to_tile, size, interpolation=cv2.INTER_NEAREST)
    for layer in _POOLED:
        # Taking off a quarter rounds the mean of two views down.
        mean = cv2.addWeighted(
            pooled[layer], 1 - share, warp(reading.maps[layer], to_tile, size), share, -0.25
        )
        cv2.copyTo(mean, core, pooled[layer])
