"""Which lines of text stand where others do."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from planlift.model.plane import coordinates
from planlift.sheets.text import TextLine


@dataclass(frozen=True)
class Lines:
    """Many lines as arrays."""

    middles: NDArray[np.complex128]
    directions: NDArray[np.complex128]
    lengths_px: NDArray[np.float64]
    heights_px: NDArray[np.float64]

    @classmethod
    def of(cls, lines: Sequence[TextLine]) -> "Lines":
        rows = [(line.middle, line.direction, line.length_px, line.height_px) for line in lines]
        middles, directions, lengths_px, heights_px = np.array(rows, complex).reshape(-1, 4).T
        return cls(middles, directions, lengths_px.real, heights_px.real)

    def near(self, others: "Lines", reach_px: NDArray[np.float64]) -> NDArray[np.intp]:
        """A row of our indices and a row of theirs, for middles that are within each line's reach."""
        ours, theirs = (np.asarray(shapely.points(coordinates(lines.middles))) for lines in (self, others))
        return np.asarray(shapely.STRtree(theirs).query(ours, "dwithin", reach_px))


def apart_from(lines: Sequence[TextLine], others: Sequence[TextLine]) -> list[TextLine]:
    """The lines that none of the others runs along."""
    our, _ = _meetings(Lines.of(lines), Lines.of(others))
    return _without(lines, our)


def merged(lines: Sequence[TextLine], others: Sequence[TextLine]) -> list[TextLine]:
    """What two looks found. Where both found a line, the longer is kept: the other may be cut short."""
    ours, theirs = Lines.of(lines), Lines.of(others)
    our, their = _meetings(ours, theirs)
    is_shorter = ours.lengths_px[our] < theirs.lengths_px[their]
    return _without(lines, our[is_shorter]) + _without(others, their[~is_shorter])


def _meetings(ours: Lines, theirs: Lines) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    our, their = ours.near(theirs, ours.lengths_px + ours.heights_px + theirs.lengths_px.max(initial=0) / 2)
    offsets = (theirs.middles[their] - ours.middles[our]) / ours.directions[our]
    along = abs(offsets.real) < (theirs.lengths_px[their] + ours.lengths_px[our]) / 2.5
    meet = along & (abs(offsets.imag) < 0.7 * ours.heights_px[our])
    return our[meet], their[meet]


def not_within(words: Sequence[TextLine], lines: Sequence[TextLine]) -> list[TextLine]:
    """The words that are no part of any line."""
    long, short = Lines.of(lines), Lines.of(words)
    line, word = long.near(short, long.lengths_px / 2 + long.heights_px)
    offsets = (short.middles[word] - long.middles[line]) / long.directions[line]
    along = abs(offsets.real) < long.lengths_px[line] / 2
    return _without(words, word[along & (abs(offsets.imag) < long.heights_px[line])])


def _without(lines: Sequence[TextLine], indices: NDArray[np.intp]) -> list[TextLine]:
    return [lines[index] for index in np.setdiff1d(np.arange(len(lines)), indices).tolist()]
