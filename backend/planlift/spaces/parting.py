"""Choosing the cut, or the pair of cuts, that parts one space at the least cost."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np
import shapely
from shapely import Polygon

from planlift.model.plane import coordinates, polygon_parts
from planlift.spaces.boundary import Boundary, Landings
from planlift.spaces.claims import Claim, Stairs, misfit, printed_m2
from planlift.spaces.cuts import BLADE_M, Cut

# Labels stand well inside their rooms, so a cut nearer than this to one, or between its lines, costs more.
LABEL_CLEARANCE_M = 0.5
LABEL_COST = 4.0
# A ring of corridor takes two cuts to part. So many of the shortest are tried in pairs.
MOST_RING_CUTS = 14
# A cut that runs along a face shaves off less than this.
LEAST_PART_M2 = 0.05
# A cost that is foreseen from the boundary is not further than this above the true one.
FORESIGHT_ERROR = 0.05


@dataclass(frozen=True)
class Share:
    """What lies on one side of a cut."""

    claims: list[Claim]
    area_m2: float
    stairs_m2: float

    @property
    def misfit(self) -> float | None:
        stated_m2 = printed_m2(self.claims)
        return misfit(self.area_m2, stated_m2, self.stairs_m2) if stated_m2 else None


@dataclass(frozen=True)
class Side(Share):
    space: Polygon


@dataclass(frozen=True)
class Split:
    cuts: tuple[Cut, ...]
    cost: float
    sides: tuple[Side, Side]


type Judge = Callable[[Sequence[Cut], Sequence[Share]], float | None]
"""What some cuts cost for the shares that they leave. None refuses them."""
type _Landed = tuple[Cut, Landings]


def side_of(space: Polygon, claims: list[Claim], stairs: Stairs) -> Side:
    has_areas = any(claim.stamp.area_m2 for claim in claims)
    return Side(claims, space.area, stairs.area_in(space) if has_areas else 0.0, space)


class Parting:
    def __init__(self, whole: Side, boundary: Boundary, stairs: Stairs, judge: Judge) -> None:
        self._whole, self._boundary, self._stairs, self._judge = whole, boundary, stairs, judge
        self._places = np.asarray(shapely.points(coordinates([claim.place for claim in whole.claims])))
        # A label may stand on a wall or a column.
        self._footings = np.asarray(shapely.get_point(shapely.shortest_line(whole.space, self._places), 0))

    def best(self, cuts: Sequence[Cut], best: Split | None = None, paired: bool = False) -> Split | None:
        """Only the cuts that promise to beat the best so far are really made."""
        every = sorted(zip(cuts, self._boundary.landings(cuts), strict=True), key=lambda one: one[0].cost)
        options: list[tuple[_Landed, ...]] = [((cut, ends),) for cut, ends in every if ends]
        if paired:
            options += self._ring_cuts(every)
        for option in sorted(options, key=lambda option: sum(cut.cost for cut, _ in option)):
            chosen = tuple(cut for cut, _ in option)
            most = best.cost if best else float("inf")
            if sum(cut.cost for cut in chosen) >= most:
                break
            is_promising = len(option) > 1 or self._foreseen_cost(*option[0]) < most + FORESIGHT_ERROR
            if is_promising and (split := self._split(chosen)) and split.cost < most:
                best = split
        return best

    def _ring_cuts(self, cuts: Sequence[tuple[Cut, Landings | None]]) -> Iterator[tuple[_Landed, _Landed]]:
        """Two cuts that each join the same two rings of the boundary."""
        spokes = ((cut, ends) for cut, ends in cuts if ends and any(end.ring for end in ends))
        for one, other in combinations(islice(spokes, MOST_RING_CUTS), 2):
            rings, other_rings = ({end.ring for end in ends} for _, ends in (one, other))
            if len(rings) == 2 and rings == other_rings and not one[0].line.crosses(other[0].line):
                yield one, other

    def _foreseen_cost(self, cut: Cut, landings: Landings) -> float:
        """Without what it costs to crowd labels. Infinite for a cut that parts nothing or is refused."""
        whole, found = self._whole, self._boundary.pocket(cut, landings)
        if found is None:
            return float("inf")
        pocket, pocket_m2 = found
        inside, outside = self._shared_out(shapely.dwithin(pocket, self._footings, BLADE_M / 100).tolist())
        stairs_m2 = self._stairs.area_in(shapely.make_valid(pocket)) if inside and whole.stairs_m2 else 0.0
        blade_m2 = cut.clear_m * BLADE_M / 2
        shares = (
            Share(inside, pocket_m2 - blade_m2, stairs_m2),
            Share(outside, whole.area_m2 - pocket_m2 - blade_m2, whole.stairs_m2 - stairs_m2),
        )
        is_parted = all(share.area_m2 > LEAST_PART_M2 for share in shares)
        cost = self._judge([cut], shares) if is_parted else None
        return float("inf") if cost is None else cut.cost + cost

    def _split(self, cuts: tuple[Cut, ...]) -> Split | None:
        blade = shapely.multilinestrings([cut.line for cut in cuts])
        rest = self._whole.space - blade.buffer(BLADE_M / 2, cap_style="square", join_style="mitre")
        parts = polygon_parts(rest, LEAST_PART_M2)
        if len(parts) != 2:
            return None
        in_first = shapely.distance(parts[0], self._places) <= shapely.distance(parts[1], self._places)
        first, second = (
            side_of(part, claims, self._stairs)
            for part, claims in zip(parts, self._shared_out(in_first.tolist()), strict=True)
        )
        if (judged := self._judge(cuts, (first, second))) is None:
            return None
        crowding = max(0.0, 1 - shapely.distance(blade, self._places).min() / LABEL_CLEARANCE_M)
        strays = sum(
            bool(shapely.contains_xy(other.space, place.real, place.imag))
            for side, other in ((first, second), (second, first))
            for claim in side.claims
            for place in claim.followers
        )
        cost = sum(cut.cost for cut in cuts) + LABEL_COST * (crowding + strays) + judged
        return Split(cuts, cost, (first, second))

    def _shared_out(self, in_first: list[bool]) -> tuple[list[Claim], list[Claim]]:
        claims = list(zip(self._whole.claims, in_first, strict=True))
        return [claim for claim, own in claims if own], [claim for claim, own in claims if not own]
