"""Dividers between the rooms that share one open space."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import shapely
from shapely import Polygon

from planlift.labels.stamps import Stamp
from planlift.model.floor import Floor
from planlift.model.plane import coordinates, polygon_parts
from planlift.model.rooms import form_rooms
from planlift.spaces.claims import (
    BAD_FIT,
    GOOD_FIT,
    WIDEST_NECK_M,
    Claim,
    claims_by_room,
    misfit,
    printed_m2,
    stairs_in,
)
from planlift.spaces.cut_finder import CutFinder
from planlift.spaces.cuts import Cut, with_divider

# Missing a printed area by a tenth costs as much as a divider that is 1.5 m longer.
AREA_COST = 15.0
# It costs more in a larger space than this, whose dividers are all longer.
USUAL_SPACE_M2 = 60.0
DOUBTED_WEIGHT = 0.35
# Labels stand well inside their rooms, so a cut nearer than this to one, or between its lines, costs more.
LABEL_CLEARANCE_M = 0.5
LABEL_COST = 4.0
# Smaller holes in a space are columns, which a divider may pass through.
COLUMN_M2 = 1.0
# A ring of corridor takes two cuts to part. So many of the shortest are tried in pairs.
MOST_RING_CUTS = 14
# What it costs to part living from dining on the way to parting others.
LOUNGE_COST = 6.0
# What a room has over its printed area is cut off only if it is this large.
LEAST_ANNEX_M2 = 2.0


@dataclass(frozen=True)
class _Side:
    space: Polygon
    claims: list[Claim]


@dataclass(frozen=True)
class _Split:
    cuts: tuple[Cut, ...]
    cost: float
    sides: tuple[_Side, _Side]
    area_error: float = 0.0


type _Judge = Callable[[_Split], _Split | None]
"""Adds to a split's cost, or refuses it."""


def split_open_spaces(floor: Floor, stamps: Mapping[int, Sequence[Stamp]]) -> Floor:
    """Part each room that holds the stamps of several."""
    splitter = _Splitter(floor, CutFinder(floor))
    for room, claims in zip(floor.rooms, claims_by_room(floor, stamps), strict=True):
        holes = [hole for hole in room.net.interiors if Polygon(hole).area > COLUMN_M2]
        splitter.divide(_Side(Polygon(room.net.exterior, holes), claims))
    for cut in splitter.cuts:
        floor = with_divider(floor, cut)
    return form_rooms(floor) if splitter.cuts else floor


@dataclass
class _Splitter:
    floor: Floor
    finder: CutFinder
    cuts: list[Cut] = field(default_factory=list)

    def divide(self, whole: _Side) -> None:
        split = self._between_rooms(whole) if len(whole.claims) > 1 else self._off_annex(whole)
        if split is None:
            return
        for cut in split.cuts:
            self.finder.add(cut)
            self.cuts.append(cut)
        for side in split.sides:
            self.divide(side)

    def _misfit(self, side: _Side) -> float | None:
        stated_m2 = printed_m2(side.claims)
        return misfit(side.space.area, stated_m2, stairs_in(self.floor, side.space)) if stated_m2 else None

    def _between_rooms(self, whole: _Side) -> _Split | None:
        adds_up = (self._misfit(whole) or 0.0) < BAD_FIT
        area_cost = AREA_COST * max(1.0, math.sqrt(whole.space.area / USUAL_SPACE_M2))

        def judge(split: _Split) -> _Split | None:
            if any(not side.claims or _is_cramped(side.space, side.claims) for side in split.sides):
                return None
            is_needless = _parts_a_lounge(split)
            if is_needless and all(claim.is_lounge for claim in whole.claims):
                return None
            errors = [error for side in split.sides if (error := self._misfit(side)) is not None] or [0.0]
            # Where the areas do not add up, one is misprinted or a part has no label, so one side must do.
            error = max(errors) if adds_up else min(errors) + DOUBTED_WEIGHT * max(errors)
            cost = area_cost * error + LOUNGE_COST * is_needless
            return replace(split, cost=split.cost + cost, area_error=error)

        space = whole.space
        cuts = self.finder.from_corners(space)
        cuts += [cut for pair in _near_pairs(whole.claims) for cut in self.finder.across(space, *pair)]
        best = _best(whole, [*((cut,) for cut in cuts), *_ring_cuts(space, cuts)], judge)
        if best and adds_up and best.area_error > BAD_FIT:
            return _best(whole, [(cut,) for cut in self.finder.round_corners(space)], judge, best)
        return best

    def _off_annex(self, whole: _Side) -> _Split | None:
        """Cut off what a room has beyond its printed area, such as a stair, if a neck fits that closely."""
        stated_m2 = printed_m2(whole.claims)
        if stated_m2 is None or whole.space.area < stated_m2 * (1 + BAD_FIT):
            return None

        def judge(split: _Split) -> _Split | None:
            room, annex = sorted(split.sides, key=lambda side: not side.claims)
            error = misfit(room.space.area, stated_m2)
            fits = error < GOOD_FIT and annex.space.area > LEAST_ANNEX_M2
            return replace(split, cost=split.cost + AREA_COST * error) if fits else None

        necks = (cut for cut in self.finder.from_corners(whole.space) if cut.cost < WIDEST_NECK_M)
        return _best(whole, [(cut,) for cut in necks], judge)


def _near_pairs(claims: Sequence[Claim]) -> list[tuple[complex, complex]]:
    """The place of each claim with that of its nearest, each pair once."""
    places = [claim.place for claim in claims]
    nearest = (
        (i, min((j for j in range(len(places)) if j != i), key=lambda j: abs(places[j] - place)))
        for i, place in enumerate(places)
    )
    return [(places[i], places[j]) for i, j in sorted({(min(pair), max(pair)) for pair in nearest})]


def _ring_cuts(space: Polygon, cuts: Sequence[Cut]) -> Iterator[tuple[Cut, Cut]]:
    if space.interiors:
        rings = shapely.multilinestrings(list(space.interiors))
        spokes = sorted((cut for cut in cuts if cut.line.intersects(rings)), key=lambda cut: cut.cost)
        yield from ((a, b) for a, b in combinations(spokes[:MOST_RING_CUTS], 2) if not a.line.crosses(b.line))


def _best(
    whole: _Side, options: Iterable[tuple[Cut, ...]], judge: _Judge, best: _Split | None = None
) -> _Split | None:
    for cuts in sorted(options, key=lambda cuts: sum(cut.cost for cut in cuts)):
        if best and sum(cut.cost for cut in cuts) >= best.cost:
            break
        split = _split(whole, cuts)
        if split and (split := judge(split)) and (best is None or split.cost < best.cost):
            best = split
    return best


def _split(whole: _Side, cuts: tuple[Cut, ...]) -> _Split | None:
    blade = shapely.multilinestrings([cut.line for cut in cuts])
    parts = polygon_parts(whole.space - blade.buffer(1e-3, cap_style="square", join_style="mitre"), 0.05)
    if len(parts) != 2:
        return None
    points = shapely.points(coordinates([claim.place for claim in whole.claims]))
    in_first = shapely.distance(parts[0], points) <= shapely.distance(parts[1], points)
    first, second = (
        _Side(part, [claim for claim, inside in zip(whole.claims, own, strict=True) if inside])
        for part, own in zip(parts, (in_first, ~in_first), strict=True)
    )
    crowding = max(0.0, 1 - shapely.distance(blade, points).min() / LABEL_CLEARANCE_M)
    strays = sum(
        bool(shapely.contains_xy(other.space, place.real, place.imag))
        for side, other in ((first, second), (second, first))
        for claim in side.claims
        for place in claim.followers
    )
    return _Split(cuts, sum(cut.cost for cut in cuts) + LABEL_COST * (crowding + strays), (first, second))


def _is_cramped(space: Polygon, claims: Sequence[Claim]) -> bool:
    return space.area < sum(claim.least_m2 for claim in claims)


def _parts_a_lounge(split: _Split) -> bool:
    on_both_sides = all(any(claim.is_lounge for claim in side.claims) for side in split.sides)
    return on_both_sides and sum(cut.clear_m for cut in split.cuts) > WIDEST_NECK_M
