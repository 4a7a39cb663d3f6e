"""Bending the chords that stood in for a curve back into arcs, once their joints are closed."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from uuid import UUID

import numpy as np

from planlift.model.axis import Axis, axes
from planlift.model.elements import Wall
from planlift.model.floor import Floor
from planlift.model.outlines import clear_spans
from planlift.model.parts import keep_edges
from planlift.model.plane import cross
from planlift.model.rectangle import Rectangle
from planlift.topology.curves import SHARPEST_BEND, STRAY_M, Curve
from planlift.topology.placing import place_openings

# An arc between two junctions sweeps less than this, or their positions would hardly fix it.
MOST_SWEEP = math.radians(200)
# The optimiser may have lengthened a curve's last chord, and so moved its end off the circle.
END_STRAY_M = 0.2
# Pieces of one window on neighbouring tangents are this close.
SAME_OPENING_M = 0.15


def bend(floor: Floor, curves: Sequence[Curve]) -> Floor:
    """Put one arc between each two junctions that other walls need, and each curve's openings in its arcs."""
    if not curves:
        return floor
    axis_of, at = axes(floor), {junction.id: junction.place for junction in floor.junctions}
    taken = {opening.wall for opening in floor.openings}
    plain = [wall for wall in floor.walls if wall.id not in taken]
    middles = np.array([axis_of[wall.id].middle for wall in plain], complex)
    walls, meeting = {wall.id: wall for wall in floor.walls}, _ends_of(floor.walls)
    arcs_of = []
    for curve in curves:
        near = np.flatnonzero(abs(abs(middles - curve.centre) - curve.radius_m) < END_STRAY_M)
        unbent = (wall for index in near if walls.get((wall := plain[index]).id) is wall)
        chords = [walls.pop(wall.id) for wall in unbent if _follows(axis_of[wall.id], curve)]
        meeting.subtract(_ends_of(chords))
        arcs_of.append(_arcs(curve, chords, at, meeting))
        meeting.update(_ends_of(arcs_of[-1]))
        walls.update((arc.id, arc) for arc in arcs_of[-1])
    floor = replace(floor, walls=tuple(walls.values()))
    axis_of, clear_of, openings = axes(floor), clear_spans(floor), list(floor.openings)
    for curve, arcs in zip(curves, arcs_of, strict=True):
        found = _join_pieces([piece for piece in curve.pieces if piece.opening])
        openings += place_openings(found, [(arc, axis_of[arc.id], clear_of[arc.id]) for arc in arcs])
    return keep_edges(replace(floor, openings=tuple(openings)), axis_of.keys())


def _ends_of(walls: Sequence[Wall]) -> Counter[UUID]:
    return Counter(end for wall in walls for end in (wall.start, wall.end))


def _arcs(
    curve: Curve, chords: list[Wall], at: Mapping[UUID, complex], others_at: Counter[UUID]
) -> list[Wall]:
    arcs: list[Wall] = []
    swept = 0.0
    for chord in sorted(chords, key=lambda chord: curve.angle((at[chord.start] + at[chord.end]) / 2)):
        turn = cross(at[chord.start] - curve.centre, at[chord.end] - curve.centre)
        start, end = (chord.start, chord.end) if turn > 0 else (chord.end, chord.start)
        step = _sweep(at[start], at[end], curve)
        joins = arcs and arcs[-1].end == start and not others_at[start]
        if joins and swept + step < MOST_SWEEP:
            arcs[-1], swept = replace(arcs[-1], end=end), swept + step
        else:
            swept = step
            arcs.append(replace(chord, start=start, end=end, thickness_m=curve.thickness_m, offset_m=0.0))
    return [replace(arc, bulge=_bulge(at[arc.start], at[arc.end], curve)) for arc in arcs]


def _follows(axis: Axis, curve: Curve) -> bool:
    middle = axis.middle
    strays_m = [abs(abs(point - curve.centre) - curve.radius_m) for point in (middle, axis.start, axis.end)]
    outward = (middle - curve.centre) / abs(middle - curve.centre)
    tangent = abs(cross(outward, axis.direction(0))) > math.cos(SHARPEST_BEND / 2)
    near = strays_m[0] < 1.5 * STRAY_M and max(strays_m) < END_STRAY_M
    return near and tangent and 0 < curve.angle(middle) < curve.sweep


def _sweep(start: complex, end: complex, curve: Curve) -> float:
    return (curve.angle(end) - curve.angle(start)) % math.tau


def _bulge(start: complex, end: complex, curve: Curve) -> float:
    """A long arc passes through the middle of the circle's own, even if its ends are a little off."""
    sweep = _sweep(start, end, curve)
    if sweep < SHARPEST_BEND:
        return math.tan(sweep / 4)
    outward = -1j * (end - start) / abs(end - start)
    rise_m = ((curve.centre + outward * curve.radius_m - (start + end) / 2) / outward).real
    return rise_m / (abs(end - start) / 2)


def _join_pieces(openings: Sequence[Rectangle]) -> list[Rectangle]:
    """A window that ran across several tangents is one window."""
    joined: list[Rectangle] = []
    for opening in openings:
        for other in list(joined):
            alike = other.opening is opening.opening and not (other.swing or opening.swing)
            if alike and min(other.distance_m(opening.start), other.distance_m(opening.end)) < SAME_OPENING_M:
                ends = combinations((other.start, other.end, opening.start, opening.end), 2)
                start, end = max(ends, key=lambda pair: abs(pair[0] - pair[1]))
                joined.remove(other)
                opening = replace(opening, start=start, end=end)
        joined.append(opening)
    return joined
