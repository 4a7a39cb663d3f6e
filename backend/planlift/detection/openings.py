"""Deciding each opening from both read-outs: its symbol in the Mask R-CNN, and its gap in the dense maps."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely

from planlift.detection.detector import Map
from planlift.detection.evidence import Evidence, Shares
from planlift.detection.rectangles import overlapping
from planlift.detection.sharpen import GAP_MAPS
from planlift.detection.spans import KINDS, Symbol, Walls, merge_symbols
from planlift.detection.strips import patch
from planlift.detection.swings import find_swing, with_other_side
from planlift.model.elements import Hinge, OpeningKind, Side
from planlift.model.plane import Points, polygons
from planlift.model.rectangle import Rectangle

# A symbol with no gap in the dense maps must be this certain to make an opening by itself.
LONE_SYMBOL_CONFIDENCE = 0.45
# A gap that scores less than this as a door or window, over both read-outs, is only a way through.
LEAST_CONFIDENCE = 0.3
# A symbol claims a gap when it covers this much of the gap's centre line.
LEAST_CLAIM_M = 0.3
# Two doors whose swings share this much are one, unless the second is sure, or nearly as sure as the first.
SAME_SWING_SHARE = 0.6
SURER_SHARE = 0.8
SURE_DOOR = 0.55


def openings_from_masks(evidence: Evidence, walls: Sequence[Rectangle]) -> list[Rectangle]:
    """The paper's way: each symbol reduced to a span between its walls."""
    between = Walls(walls)
    spans = ((between.span(symbol), symbol) for symbol in _symbols(evidence))
    return [_hung(span, symbol, None) for span, symbol in spans if span]


def openings_from_both(
    evidence: Evidence, walls: Sequence[Rectangle], gaps: Sequence[Rectangle]
) -> list[Rectangle]:
    """Gaps give the jambs, symbols tell neighbours apart, and both vote on the kind."""
    tree = shapely.STRtree(polygons([gap.corners() for gap in gaps]))
    claims: list[list[tuple[float, float, Symbol]]] = [[] for _ in gaps]
    openings, between = [], Walls(walls)
    for symbol in _symbols(evidence):
        covered = [(_covered(gaps[index], symbol), index) for index in tree.query(symbol.hull, "intersects")]
        (first_m, last_m), index = max(covered, key=lambda pair: pair[0][1] - pair[0][0], default=((0, 0), 0))
        if last_m - first_m >= LEAST_CLAIM_M:
            if all(
                min(last_m, to_m) - max(first_m, from_m) < LEAST_CLAIM_M for from_m, to_m, _ in claims[index]
            ):
                claims[index].append((first_m, last_m, symbol))
        elif symbol.confidence >= LONE_SYMBOL_CONFIDENCE and (span := between.span(symbol)):
            openings.append(_hung(replace(span, confidence=span.confidence / 2), symbol, evidence))
    for gap, own in zip(gaps, claims, strict=True):
        parts = [(_classify(evidence, part, symbol), symbol) for part, symbol in _share_out(gap, own)]
        openings += _join_panes([_hung(part, symbol, evidence) for part, symbol in parts])
    return openings


def one_door_a_swing(rectangles: Sequence[Rectangle]) -> list[Rectangle]:
    """A quarter circle has two straight sides, and the open leaf can pass for a second doorway. Drop that."""
    doors = sorted(
        (one for one in rectangles if one.swing and one.opening is OpeningKind.DOOR),
        key=lambda door: -door.confidence,
    )
    squares = polygons([_swept_square(door) for door in doors])
    mistaken = {
        doors[second]
        for first, second in overlapping(squares, SAME_SWING_SHARE)
        if doors[second].confidence < min(doors[first].confidence * SURER_SHARE, SURE_DOOR)
    }
    return [rectangle for rectangle in rectangles if rectangle not in mistaken]


def _swept_square(door: Rectangle) -> list[complex]:
    assert door.swing is not None
    depth_m = door.length_m / 2 if door.swing.hinge is Hinge.BOTH else door.length_m
    out = door.direction * depth_m * (1j if door.swing.side is Side.LEFT else -1j)
    return [door.start, door.end, door.end + out, door.start + out]


def _join_panes(parts: list[Rectangle]) -> list[Rectangle]:
    """Leaves with no wall between them are one opening, unless each swings by itself."""
    joined = parts[:1]
    for part in parts[1:]:
        last = joined[-1]
        if part.opening is last.opening and not (part.swing or last.swing):
            joined[-1] = replace(last, end=part.end, confidence=max(last.confidence, part.confidence))
        else:
            joined.append(part)
    return joined


def _symbols(evidence: Evidence) -> list[Symbol]:
    return merge_symbols(evidence.labelled(*KINDS), evidence.views)


def _covered(gap: Rectangle, symbol: Symbol) -> tuple[float, float]:
    """The stretch of a gap that lies under a symbol, from the gap's start."""
    along_m = np.linspace(0, gap.length_m, 64)
    across = 1j * gap.thickness_m * np.array([[-0.3], [0], [0.3]])
    under = along_m[symbol.covers(gap.start + gap.direction * (along_m + across)).max(0) > 0.4]
    return (float(under[0]), float(under[-1])) if len(under) else (0.0, 0.0)


def _share_out(
    gap: Rectangle, claims: list[tuple[float, float, Symbol]]
) -> list[tuple[Rectangle, Symbol | None]]:
    """Divide a gap between its symbols. A long stretch that none covers is an opening of its own."""
    spans: list[tuple[float, float, Symbol | None]] = []
    reached_m = 0.0
    for first_m, last_m, symbol in [
        *sorted(claims, key=lambda claim: claim[0]),
        (gap.length_m, gap.length_m, None),
    ]:
        if first_m - reached_m > 2 * LEAST_CLAIM_M or not claims:
            spans.append((reached_m, first_m, None))
        if symbol:
            spans.append((first_m, last_m, symbol))
        reached_m = last_m
    cuts_m = [
        0.0,
        *((one[1] + other[0]) / 2 for one, other in pairwise(spans)),
        gap.length_m,
    ]
    return [
        (
            replace(gap, start=gap.start + gap.direction * from_m, end=gap.start + gap.direction * to_m),
            span[2],
        )
        for span, from_m, to_m in zip(spans, cuts_m, cuts_m[1:], strict=False)
    ]


def _classify(evidence: Evidence, gap: Rectangle, symbol: Symbol | None) -> Rectangle:
    core = replace(gap, thickness_m=gap.thickness_m / 2)
    votes = {
        kind: (
            float(patch(evidence, evidence.maps[layer], core).mean()) + (symbol.vote(kind) if symbol else 0)
        )
        / 2
        for kind, layer in GAP_MAPS.items()
    }
    passage = votes.pop(OpeningKind.PASSAGE)
    confidence = sum(votes.values())
    if confidence < max(LEAST_CONFIDENCE, passage):
        return replace(gap, opening=OpeningKind.PASSAGE, confidence=2 * passage)
    return replace(gap, opening=max(votes, key=lambda kind: votes[kind]), confidence=min(confidence, 1))


def _hung(opening: Rectangle, symbol: Symbol | None, evidence: Evidence | None) -> Rectangle:
    is_door = opening.opening is OpeningKind.DOOR
    if not is_door and not (opening.opening is OpeningKind.WINDOW and symbol):
        return opening

    def seen(points: Points) -> list[Shares]:
        return ([symbol.covers(points)] if symbol else []) + (
            [evidence.at(Map.SWING, points)] if evidence else []
        )

    swing = find_swing(opening, lambda points: np.mean(seen(points), 0))
    if swing and is_door and symbol:
        swing = with_other_side(opening, swing, lambda points: np.min(seen(points), 0))
    return replace(opening, swing=swing)
