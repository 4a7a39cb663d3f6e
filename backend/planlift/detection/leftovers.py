"""Seeds for the walls that the dense maps show and no strip explains."""

import cmath

import numpy as np

from planlift.detection.detector import Map
from planlift.detection.evidence import Evidence
from planlift.detection.strips import median
from planlift.model.groups import groups
from planlift.model.plane import Indices, Points
from planlift.model.rectangle import Rectangle

# What is left of the dense maps must be this large to be a missed wall.
LEAST_LEFTOVER_M2 = 0.005
# A leftover is traced from a piece this long, which is straight even on a curved wall.
SEED_M = 0.5


def seeds_in(evidence: Evidence, pixels: Indices) -> list[Rectangle]:
    """A short seed in the middle of each piece that some pixels form, largest first.

    The pixels are ascending indices into a flattened map. They are far too few to scan a whole map for.
    """
    width = evidence.maps.shape[2]
    rows, columns = np.divmod(pixels, width)
    pieces = [
        piece
        for piece in groups(len(pixels), _touching(rows * (width + 1) + columns, width + 1))
        if len(piece) * evidence.pixel_m**2 >= LEAST_LEFTOVER_M2
    ]
    places = np.stack([columns, rows], -1)
    return [
        _seed(evidence, evidence.from_pixels.points(places[piece]) @ (1, 1j))
        for piece in sorted(pieces, key=lambda piece: -len(piece))
    ]


def wall_direction(evidence: Evidence, point: complex) -> complex:
    near = point + evidence.pixel_m * np.array([0, 1, -1, 1j, -1j])
    cos, sin = (float(evidence.at(layer, near).mean()) * 2 - 1 for layer in (Map.COS, Map.SIN))
    return cmath.rect(1, -cmath.phase(complex(cos, sin)) / 2)


def _touching(pixels: Indices, width: int) -> Indices:
    """The pairs that share a side or a corner, in an image whose last column is empty."""
    wanted = pixels + np.array([[1], [width - 1], [width], [width + 1]])
    found = np.searchsorted(pixels, wanted).clip(max=len(pixels) - 1)
    exists = pixels[found] == wanted
    return np.stack([exists.nonzero()[1], found[exists]], -1)


def _seed(evidence: Evidence, points: Points) -> Rectangle:
    middle = complex(points[abs(points - points.mean()).argmin()])
    direction = wall_direction(evidence, middle)
    near = ((points - middle) / direction)[abs(points - middle) < SEED_M / 2]
    centre = middle + direction * complex(median(near.real), median(near.imag))
    length_m = float(np.ptp(near.real)) + evidence.pixel_m
    half = direction * length_m / 2
    return Rectangle(centre - half, centre + half, len(near) * evidence.pixel_m**2 / length_m)
