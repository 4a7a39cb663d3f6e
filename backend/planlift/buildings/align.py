"""Laying one floor over another, by their lines or by two pairs of points."""

import cmath
import math
import statistics
from dataclasses import dataclass, replace

import numpy as np
from scipy import fft

from planlift.buildings.traces import Points, Trace, likely_turns, trace
from planlift.errors import PlanliftError
from planlift.model.affine import Affine
from planlift.model.elements import OpeningKind
from planlift.model.floor import Floor, ScaleSource
from planlift.model.rescale import rescale

# The search tries scales this far to either side of the one that the doors suggest, in steps of 2.5%.
SCALE_RANGE = 1.6
SCALE_STEP = 0.025
# The search draws both floors on a grid of this many cells, and refines its best few placings.
GRID_CELLS = 192
REFINED = 10
# Lines this far apart still mostly agree: walls thin out from floor to floor, and recognition errs.
TOLERANCE_M = 0.15
# Any two floors can be made to fit as well as the first figure, and unrelated ones hardly ever as the second.
CHANCE_FIT = 0.25
GOOD_FIT = 0.55
# The best placing is clear of a different one once it fits this much better.
CLEAR_LEAD = 0.2
# Drawings of one building usually face the same way, which settles a tie between symmetrical placings.
UNTURNED_BONUS = 1.03
SURE = 0.7
# Points closer than this fix neither a turn nor a scale.
LEAST_BASE_M = 0.5


@dataclass(frozen=True)
class Alignment:
    transform: Affine
    """From the moving floor's metres to the fixed floor's: a scale, a turn and a shift."""
    confidence: float
    """From 0 to 1. It is low if the floors share few lines, or if another placing fits nearly as well."""
    fit: float
    """The share of the two floors' lines that lie on each other."""

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def doubt(self) -> str:
        """Why a person should check it. Empty when it is sure."""
        if self.sure:
            return ""
        if self.fit < GOOD_FIT:
            return "The floors have too few walls in common to be aligned for certain."
        return "The floors fit together in more than one way."


@dataclass(frozen=True)
class _Placing:
    """Takes a point p to factor * p + shift."""

    factor: complex
    shift: complex
    score: float = 0.0

    def differs(self, other: "_Placing", moving: Trace, by_m: float) -> bool:
        moves = (self.factor - other.factor) * moving.points[::20] + self.shift - other.shift
        return bool(np.abs(moves).mean() > by_m)

    @property
    def transform(self) -> Affine:
        return Affine.from_complex(complex(self.factor), complex(self.shift))


def align(moving: Floor, fixed: Floor, keep_scale: bool = False) -> Alignment:
    """Find how one floor lies over another, from their outlines, walls, columns, stairs and lifts.

    It always gives its best placing, so check `sure`. Then `place` carries it out:

        alignment = align(first, ground)
        first = place(first, alignment, ground)
    """
    if not moving.walls or not fixed.walls:
        return Alignment(Affine(), 0.0, 0.0)
    source, target = trace(moving), trace(fixed)
    scales = [1.0] if keep_scale else _scales(_door_ratio(moving, fixed) or target.radius_m / source.radius_m)
    refined = [_refine(each, source, target, keep_scale) for each in _search(source, target, scales)]
    best = max(refined, key=lambda p: p.score * (UNTURNED_BONUS if abs(cmath.phase(p.factor)) < 0.1 else 1))
    rival = max((each.score for each in refined if each.differs(best, source, 1.0)), default=0.0)
    lead = max(0.0, 1 - rival / best.score) if best.score else 0.0
    beyond_chance = max(0.0, best.score - CHANCE_FIT) / (GOOD_FIT - CHANCE_FIT)
    return Alignment(best.transform, min(1.0, beyond_chance, lead / CLEAR_LEAD), best.score)


def align_by_points(
    moving: tuple[complex, complex], fixed: tuple[complex, complex], keep_scale: bool = False
) -> Alignment:
    """The alignment that takes two points of one floor, as x + y j, to two points of another."""
    bases = (moving[1] - moving[0], fixed[1] - fixed[0])
    if not all(LEAST_BASE_M <= abs(base) < math.inf for base in bases):
        raise PlanliftError("The two points are too close together. Choose corners that lie far apart.")
    factor = bases[1] / bases[0]
    if keep_scale:
        factor /= abs(factor)
    return Alignment(_Placing(factor, (sum(fixed) - factor * sum(moving)) / 2).transform, 1.0, 1.0)


def place(moving: Floor, alignment: Alignment, fixed: Floor) -> Floor:
    """The floor, rescaled and set in the other's building. A sure alignment hands on the scale's source."""
    scale = alignment.transform.scale
    if not math.isclose(scale, 1):
        moving = rescale(moving, scale, fixed.scale_source if alignment.sure else ScaleSource.ESTIMATE)
    rigid = Affine.stretch(1 / scale, 1 / scale).then(alignment.transform)
    return replace(moving, to_building=rigid.then(fixed.to_building))


def _door_ratio(moving: Floor, fixed: Floor) -> float | None:
    widths_m = [
        [opening.width_m for opening in floor.openings if opening.kind is OpeningKind.DOOR]
        for floor in (moving, fixed)
    ]
    enough = min(map(len, widths_m)) >= 3
    return statistics.median(widths_m[1]) / statistics.median(widths_m[0]) if enough else None


def _scales(middle: float) -> list[float]:
    steps = round(math.log(SCALE_RANGE) / SCALE_STEP)
    return [middle * math.exp(step * SCALE_STEP) for step in range(-steps, steps + 1)]


def _search(source: Trace, target: Trace, scales: list[float]) -> list[_Placing]:
    """The best shift for each turn and scale, by cross-correlation, and of those the best that differ."""
    frequencies = fft.fftfreq(GRID_CELLS)
    blur = np.exp(-12 * (frequencies[:, None] ** 2 + frequencies**2)).astype(np.float32)

    def spectrum(each: Trace, factor: complex, cell_m: float) -> Points:
        cells = (each.points - each.centre) * factor / cell_m
        rows, columns = (np.round(part).astype(int) % GRID_CELLS for part in (cells.imag, cells.real))
        # Lines that run the same way then add up, and lines that cross cancel.
        values = each.weights * (each.directions * factor / abs(factor)) ** 2
        grid = np.zeros((GRID_CELLS, GRID_CELLS), np.complex64)
        np.add.at(grid, (rows, columns), values.astype(np.complex64))
        blurred = fft.fft2(grid) * blur
        return np.asarray(blurred / (np.linalg.norm(blurred) or 1))

    turns, found = likely_turns(source, target), []
    for scale in scales:
        cell_m = 2 * (target.radius_m + scale * source.radius_m) / GRID_CELLS
        wanted = spectrum(target, 1, cell_m)
        for factor in (scale * turn for turn in turns):
            match = fft.ifft2(wanted * spectrum(source, factor, cell_m).conj()).real
            # A row of like rooms also fits one room further on, so the second peak is kept too.
            for _ in range(2):
                row, column = divmod(int(match.argmax()), GRID_CELLS)
                shift = complex(frequencies[column], frequencies[row]) * GRID_CELLS * cell_m
                shift += target.centre - factor * source.centre
                found.append(_Placing(factor, shift, float(match[row, column])))
                match[np.ix_(*(np.arange(at - 2, at + 3) % GRID_CELLS for at in (row, column)))] = 0
    chosen: list[_Placing] = []
    for placing in sorted(found, key=lambda each: -each.score):
        if len(chosen) < REFINED and all(
            placing.differs(each, source, target.radius_m / 30) for each in chosen
        ):
            chosen.append(placing)
    return chosen


def _refine(placing: _Placing, source: Trace, target: Trace, keep_scale: bool) -> _Placing:
    """Draw points to the nearest lines, heeding ever nearer ones only, and score the outcome both ways."""
    factor, shift, few = placing.factor, placing.shift, source.thinned(700)
    for reach_m in np.geomspace(max(target.radius_m / 40, 2 * TOLERANCE_M), TOLERANCE_M, 10):
        moved = few.moved(factor, shift)
        distances_m, nearest = target.distances_m(moved)
        pulls = np.sqrt(few.weights) / (1 + (distances_m / reach_m) ** 2)
        normals = (1j * target.directions[nearest]).conj()
        arms = (moved.points - target.centre) / target.radius_m
        effects = [normals, 1j * normals, 1j * arms * normals, arms * normals * (not keep_scale)]
        gaps_m = ((target.points[nearest] - moved.points) * normals).real
        x, y, turn, growth = np.linalg.lstsq(np.real(effects).T * pulls[:, None], gaps_m * pulls, 1e-3)[0]
        step = cmath.exp(complex(growth, turn) / target.radius_m)
        factor, shift = factor * step, (shift - target.centre) * step + target.centre + complex(x, y)
    moved = source.moved(factor, shift)
    shares = [
        np.average(np.exp(-0.5 * (other.distances_m(each)[0] / TOLERANCE_M) ** 2), weights=each.weights)
        for each, other in ((moved.thinned(2000), target), (target.thinned(2000), moved))
    ]
    return _Placing(factor, shift, math.sqrt(shares[0] * shares[1]))
