"""What the network saw on a sheet, addressed in metres."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from planlift.detection.detector import MASK_SIDE, Label, Map
from planlift.model.affine import Affine
from planlift.model.plane import Points, coordinates, points_of

type Pixels = NDArray[Any]
"""An 8-bit image or map. OpenCV's types do not keep the depth."""
type Shares = NDArray[np.float32]

# Our transforms start at a pixel's corner, and OpenCV's at its centre.
TO_CENTRES = Affine.shift(-0.5, -0.5)
_CELL = np.array([(0, 0), (0, 1), (1, 0), (1, 1)], np.int32)
_GRID_STEPS = 21
_STEPS = np.arange(1, _GRID_STEPS)


def warp(image: Pixels, to_source: Affine, size: tuple[int, int], **options: Any) -> Pixels:
    """Resample an image to a width and height, given where each new pixel comes from."""
    a, b, d, e = to_source.a, to_source.b, to_source.d, to_source.e
    matrix = np.array([[a, b, to_source.c + (a + b - 1) / 2], [d, e, to_source.f + (d + e - 1) / 2]])
    flags = options.pop("interpolation", cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, matrix, size, flags=flags, **options)


def sample(image: Pixels, to_image: Affine, points: Points) -> Shares:
    """Interpolate a map at a row or grid of points, from 0 to 1. It is 0 off the map."""
    at = to_image.then(TO_CENTRES).points(coordinates(np.atleast_2d(points))).astype(np.float32)
    values: Pixels = cv2.remap(image, at[..., 0], at[..., 1], cv2.INTER_LINEAR)
    return values.reshape(points.shape).astype(np.float32) / np.float32(255)


def outer_rings(image: Pixels) -> Sequence[Pixels]:
    """The corner pixels round each area where a map or a mask is above one half."""
    return cv2.findContours((image > 127).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]


@dataclass(frozen=True)
class Instance:
    """One detection by the Mask R-CNN, in one view."""

    label: Label
    score: float
    mask: Pixels
    from_mask: Affine
    """From the mask's own pixels to the plane that the instance is in."""

    def moved(self, transform: Affine) -> "Instance":
        return replace(self, from_mask=self.from_mask.then(transform))

    @cached_property
    def to_mask(self) -> Affine:
        return self.from_mask.inverse()

    @cached_property
    def hull(self) -> Polygon:
        """The convex hull of the pixels that the mask covers."""
        centres = cv2.convexHull(np.concatenate(outer_rings(self.mask)))
        hull = cv2.convexHull((centres.reshape(-1, 1, 2) + _CELL).reshape(-1, 2))
        return Polygon(self.from_mask.points(hull[:, 0]))

    def covers(self, points: Points) -> Shares:
        return sample(self.mask, self.to_mask, points)


def instance_in_box(label: int, score: float, mask: Pixels, box: NDArray[np.float32]) -> Instance:
    left, top, right, bottom = box.tolist()
    stretch = Affine.stretch((right - left) / MASK_SIDE, (bottom - top) / MASK_SIDE)
    return Instance(Label(label), score, mask, stretch.then(Affine.shift(left, top)))


@dataclass(frozen=True)
class Evidence:
    maps: Pixels
    """The dense maps at the network's working size, averaged over the views."""
    instances: tuple[Instance, ...]
    """From every view, in metres."""
    views: int
    to_maps: Affine
    """From metres to the pixels of the maps."""
    to_sheet: Affine

    @cached_property
    def pixel_m(self) -> float:
        return 1 / self.to_maps.scale

    @cached_property
    def from_pixels(self) -> Affine:
        """From the column and row of a pixel of the maps to its centre in metres."""
        return TO_CENTRES.inverse().then(self.to_maps.inverse())

    @cached_property
    def boundary(self) -> Pixels:
        """Whatever bounds a room: a wall, or any gap in one."""
        return reduce(cv2.add, self.maps[: Map.PASSAGE + 1])

    def labelled(self, *labels: Label) -> list[Instance]:
        return [instance for instance in self.instances if instance.label in labels]

    def at(self, layer: Map, points: Points) -> Shares:
        return sample(self.maps[layer], self.to_maps, points)

    def within(self, layer: Map, polygon: Polygon) -> float:
        """The mean of a map over a polygon, from about 400 points spread across it."""
        x0, y0, x1, y1 = polygon.bounds
        x, y = x0 + _STEPS * ((x1 - x0) / _GRID_STEPS), y0 + _STEPS[:, None] * ((y1 - y0) / _GRID_STEPS)
        inner = points_of(polygon.representative_point())
        points = np.append((x + 1j * y)[shapely.contains_xy(polygon, x, y)], inner)
        return float(self.at(layer, points).mean())

    def regions(self, layer: Map, least_m2: float) -> list[Polygon]:
        """The outlines of the areas where a map is above one half."""
        rings = outer_rings(self.maps[layer])
        outlines = (Polygon(self.from_pixels.points(ring[:, 0])) for ring in rings if len(ring) > 2)
        grown = (outline.buffer(self.pixel_m / 2, join_style="mitre") for outline in outlines)
        return [outline for outline in grown if isinstance(outline, Polygon) and outline.area >= least_m2]
