"""Examples from an organisation's own drawings, each beside a model that a person has checked."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from planlift.detection.detector import Map
from planlift.errors import UnreadableFile
from planlift.export import json
from planlift.model.affine import Affine
from planlift.model.shapes import wall_shapes
from planlift.sheets.read import SUFFIXES, open_drawing
from training.examples.example import (
    LARGE_SIDE_PX,
    REGIONS,
    Example,
    label_rasters,
    make_example,
    random_scale,
    random_view,
)
from training.examples.outlined import outlined_truth
from training.examples.truth import Truth, floor_truth
from training.plans.chance import Chance
from training.plans.damage import reduce_and_damage

LABEL_SUFFIXES = (".json", ".pixels.geojson", ".geojson")
# Drawings are kept at no finer a scale than this, which is twice the working one and a little more.
KEPT_PIXELS_PER_METRE = 80.0


@dataclass(frozen=True)
class CheckedFloor:
    image: NDArray[np.uint8]
    to_image: Affine
    """From the truth's metres to the image's pixels."""
    truth: Truth


def read_checked_floors(folder: Path) -> list[CheckedFloor]:
    pictures = sorted(path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES)
    if not pictures:
        raise UnreadableFile(f"{folder} holds no pictures of floors.")
    return [_read(picture) for picture in pictures]


def _read(picture: Path) -> CheckedFloor:
    names = [picture.stem + suffix for suffix in LABEL_SUFFIXES]
    labels = next((path for path in map(picture.with_name, names) if path.exists()), None)
    if labels is None:
        raise UnreadableFile(f"{picture.name} has no labels beside it. Add one of {', '.join(names)}.")
    try:
        if labels.suffix == ".json":
            floors = json.read(labels.read_bytes()).floors
            if len(floors) != 1:
                raise UnreadableFile(f"It holds {len(floors)} floors. Export the picture's floor on its own.")
            truth, to_sheet = floor_truth(floors[0], wall_shapes(floors[0])), floors[0].to_sheet
            page = floors[0].page
        else:
            (truth, to_sheet), page = outlined_truth(labels.read_bytes()), 1
    except UnreadableFile as error:
        raise UnreadableFile(f"{labels.name}: {error}") from error
    with open_drawing(picture) as drawing:
        image = drawing.sheet(page - 1 if drawing.page_count > 1 else 0).image.convert("RGB")
    if not to_sheet.geometry(_extent(truth)).intersects(shapely.box(0, 0, *image.size)):
        raise UnreadableFile(f"{labels.name} has no wall that lies on {picture.name}.")
    share = min(1.0, KEPT_PIXELS_PER_METRE / to_sheet.scale)
    kept = image.resize((round(image.width * share), round(image.height * share)))
    shrink = Affine.stretch(kept.width / image.width, kept.height / image.height)
    return CheckedFloor(np.asarray(kept), to_sheet.then(shrink), truth)


def _extent(truth: Truth) -> BaseGeometry:
    return shapely.GeometryCollection([shape for _, shape in truth.lines]).envelope


def checked_example(floor: CheckedFloor, chance: Chance) -> Example:
    pixels_per_metre = random_scale(chance)
    view = random_view(chance, _extent(floor.truth), pixels_per_metre)
    image = floor.image
    if (ratio := floor.to_image.scale / view.affine.scale) > 1.5:
        image = np.asarray(cv2.GaussianBlur(image, (0, 0), ratio / 2.5), np.uint8)
    # OpenCV counts from the centres of pixels.
    to_view = (
        Affine.shift(0.5, 0.5).then(floor.to_image.inverse()).then(view.affine).then(Affine.shift(-0.5, -0.5))
    )
    paper = np.median(image[::16, ::16], (0, 1)).tolist()
    large = cv2.warpAffine(image, to_view.matrix[:2], (LARGE_SIDE_PX,) * 2, borderValue=paper)
    # A kind that a floor has none of may just not have been labelled, so its absence teaches nothing.
    present: set[Map] = {region for region, _ in floor.truth.regions}
    known = tuple(region for region in REGIONS if region in present)
    rasters = label_rasters(floor.truth, view, 1)
    return make_example(reduce_and_damage(large, chance, faint=True), rasters, pixels_per_metre, known)
