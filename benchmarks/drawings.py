"""Drawings of three sizes, furnished and labelled by the training generator, from a seed not trained on."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.timing import apart
from launcher.places import PROGRAMS
from training.plans.chance import Chance
from training.plans.drawing.pen import Pen, Stroke
from training.plans.drawing.sheet import draw_plan
from training.plans.drawing.style import Style
from training.plans.figures import Frame
from training.plans.generate import generate_plan
from training.plans.plan import Convention

SEED = 2**50 + 9
# As 1:200 scanned at 250 dpi.
PIXELS_PER_METRE = 49
MARGIN_M = 3
# Drawn this much larger and then reduced, for smooth lines.
OVERSAMPLING = 2
STYLE = Style(font="LiberationSans-Regular.ttf", text_m=0.36, label_lines=3, stairs=Stroke(width_px=2))


@dataclass(frozen=True)
class Drawing:
    title: str
    rooms: int

    @property
    def path(self) -> Path:
        """Drawn once, since the largest takes a while. Another process does it, and frees its memory."""
        path = PROGRAMS / "benchmark-drawings" / f"{self.rooms}-rooms-{SEED}.png"
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            apart(_draw, self.rooms, path)
        return path

    @property
    def repeated(self) -> list[Path]:
        """A house is quick, and so its time is noisy."""
        return [self.path] * (3 if self == HOUSE else 1)


HOUSE, FLOOR, SITE = Drawing("A house", 10), Drawing("300 rooms", 300), Drawing("3,000 rooms", 3000)


def _draw(rooms: int, path: Path) -> None:
    chance, domestic = Chance(SEED), rooms == HOUSE.rooms
    plan = generate_plan(chance, Convention.SALES, domestic, rooms)
    left, bottom, right, top = plan.outline.buffer(MARGIN_M).bounds
    scale = PIXELS_PER_METRE * OVERSAMPLING
    shape = (math.ceil((top - bottom) * scale), math.ceil((right - left) * scale), 3)
    frame = Frame(complex(-left, top) * scale, scale, -1j * scale)
    pen = Pen(np.full(shape, 255, np.uint8), frame)
    draw_plan(pen, plan, STYLE, chance)
    partial = path.with_suffix(".partial")
    Image.fromarray(pen.raster).reduce(OVERSAMPLING).save(partial, "PNG", compress_level=3)
    partial.replace(path)
