"""RapidOCR's two networks: one finds lines of text, and one reads them.

They are run from the files in its wheel. Its own driver would read each line at a fixed width, and
only one way up.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from itertools import product
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from planlift.labels.ink import Ink
from planlift.runtime import InferenceSession, open_session, overlapped, usable_cpus
from planlift.sheets.text import TextLine

LINE_HEIGHT_PX = 48
# The reader gives one letter or blank for every so many pixels.
STEP_PX = 8
# Lines are read in batches of about this total length. Longer ones are no faster, and take more memory.
BATCH_PX = 1200
# Each fills this share of its batch's width, since padding takes as long to read as letters.
LEAST_FILL = 0.85
# A letter that is this likely in another's place may be the true one.
LEAST_RIVAL_SCORE = 0.02
TILE_PX = 1280
# Longer than nearly any label, so that each lies whole in some tile.
TILE_OVERLAP_PX = 192
# The finder marks the core of each line. These are the least certainty of a pixel and of a whole core.
LEAST_PIXEL_SCORE = 0.2
LEAST_CORE_SCORE = 0.4
# It was trained on cores shrunk in proportion to their area over their perimeter.
CORE_GROWTH = 1.5
# A grown core is this many times as high as its capitals.
BOX_HEIGHT = 1.55


@dataclass(frozen=True)
class Reading:
    text: str
    confidence: float
    places: tuple[float, ...]
    """Where each letter stands, in pixels from the start of the line."""
    rivals: tuple[tuple[int, str], ...] = ()
    """The other letters that may stand at each index, likeliest first. Empty is no letter at all."""


def warm_up() -> None:
    """Load the networks now, or two threads would each load them."""
    _session("det")
    _alphabet()


def find_lines(ink: Ink) -> list[TextLine]:
    """Where text stands, still unread. Each line's angle follows its longer side, one way or the other."""
    certainty = _core_map(ink)
    contours, _ = cv2.findContours(
        (certainty > LEAST_PIXEL_SCORE).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    lines = []
    for contour in contours:
        left, top, width, height = cv2.boundingRect(contour)
        (x, y), (along, across), degrees = cv2.minAreaRect(contour)
        # The outline of a short word says little of its slant, and most text is square to the sheet.
        if max(along, across) < 2.5 * min(along, across) or width * height < 1.25 * (along + 1) * (
            across + 1
        ):
            x, y, along, across, degrees = (
                left + (width - 1) / 2,
                top + (height - 1) / 2,
                width - 1,
                height - 1,
                0,
            )
        patch = certainty[top : top + height, left : left + width]
        if min(along, across) < 1.5 or patch[patch > LEAST_PIXEL_SCORE].mean() < LEAST_CORE_SCORE:
            continue
        length, thickness = max(along, across) + 1, min(along, across) + 1
        growth = CORE_GROWTH * length * thickness / (length + thickness)
        angle = float(np.radians(degrees if along >= across else degrees - 90))
        lines.append(
            TextLine("", x + 0.5, y + 0.5, length + growth, (thickness + growth) / BOX_HEIGHT, angle)
        )
    return lines


def read_strips(strips: Sequence[Ink]) -> list[Reading]:
    """Read pictures of upright lines, each `LINE_HEIGHT_PX` high."""

    def read(batch: list[int]) -> list[tuple[int, Reading]]:
        padded = np.zeros((len(batch), LINE_HEIGHT_PX, widths_px[batch[0]]), np.uint8)
        for row, index in zip(padded, batch, strict=True):
            row[:, STEP_PX : widths_px[index] - STEP_PX] = strips[index]
        return list(zip(batch, map(_decode, _run("rec", padded)), strict=True))

    warm_up()
    widths_px = [strip.shape[1] + 2 * STEP_PX for strip in strips]
    read_batches = overlapped(read, _batches(widths_px), usable_cpus())
    readings = dict(pair for pairs in read_batches for pair in pairs)
    return [readings[index] for index in range(len(strips))]


def _batches(widths_px: Sequence[int]) -> list[list[int]]:
    """Indices of lines of much the same width, widest first."""
    batches: list[list[int]] = []
    width_px = 0
    for index in sorted(range(len(widths_px)), key=lambda index: -widths_px[index]):
        if batches and widths_px[index] > LEAST_FILL * width_px and len(batches[-1]) < BATCH_PX // width_px:
            batches[-1].append(index)
        else:
            batches.append([index])
            width_px = widths_px[index]
    return batches


def _decode(scores: NDArray[np.float32]) -> Reading:
    best = scores.argmax(1)
    steps = np.flatnonzero((best != 0) & (best != np.append(0, best[:-1])))
    alphabet, scores = _alphabet(), scores[steps]
    letters = [alphabet[code] for code in best[steps]]
    sureness = scores[np.arange(len(steps)), best[steps]]
    indices, codes = np.divmod(np.flatnonzero(scores > LEAST_RIVAL_SCORE), len(alphabet))
    rivals = []
    for rank in np.argsort(-scores[indices, codes]):
        index, rival = int(indices[rank]), alphabet[codes[rank]]
        if rival.swapcase() == letters[index] != rival:
            # Doubt between s and S is no doubt about the letter.
            sureness[index] += scores[index, codes[rank]]
        elif rival != letters[index]:
            rivals.append((index, rival))
    places = tuple(((steps - 0.5) * STEP_PX).tolist())
    return Reading("".join(letters), float(sureness.mean()) if letters else 0.0, places, tuple(rivals))


def _core_map(ink: Ink) -> NDArray[np.float32]:
    def find(tile: Ink) -> NDArray[np.float32]:
        height, width = tile.shape
        return _run("det", np.pad(tile, ((0, -height % 32), (0, -width % 32)))[None])[0, 0, :height, :width]

    warm_up()
    certainty = np.zeros(ink.shape, np.float32)
    tiles = [tile for tile in product(*map(_tile_spans, ink.shape)) if ink[tile].any()]
    for tile, found in zip(tiles, overlapped(find, (ink[tile] for tile in tiles)), strict=True):
        np.maximum(certainty[tile], found, out=certainty[tile])
    return certainty


def _tile_spans(length: int) -> list[slice]:
    count = max(1, -(-(length - TILE_OVERLAP_PX) // (TILE_PX - TILE_OVERLAP_PX)))
    step = -(-(length - TILE_OVERLAP_PX) // count)
    return [slice(i * step, (i + 1) * step + TILE_OVERLAP_PX) for i in range(count)]


def _run(network: str, inks: Ink) -> NDArray[np.float32]:
    paper = 1 - inks.astype(np.float32) / np.float32(127.5)
    output: NDArray[np.float32] = _session(network).run(None, {"x": np.repeat(paper[:, None], 3, 1)})[0]
    return output


@cache
def _alphabet() -> list[str]:
    return ["", *_session("rec").get_modelmeta().custom_metadata_map["character"].split("\n"), " "]


@cache
def _session(network: str) -> InferenceSession:
    path = metadata.distribution("rapidocr").locate_file(f"rapidocr/models/PP-OCRv6_{network}_small.onnx")
    # A batch of lines is too small to share out, so each processor reads its own.
    return open_session(Path(str(path)), threads=1 if network == "rec" else None)
