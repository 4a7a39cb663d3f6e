"""Dividers between the rooms that share one open space."""

import math
from collections.abc import Mapping, Sequence

import shapely
from shapely import Polygon

from planlift.labels.stamps import Stamp
from planlift.model.floor import Floor
from planlift.model.rooms import form_rooms
from planlift.spaces.claims import (
    BAD_FIT,
    GOOD_FIT,
    WIDEST_NECK_M,
    Claim,
    Stairs,
    claims_by_room,
    misfit,
    printed_m2,
)
from planlift.spaces.cut_finder import CutFinder, Frame
from planlift.spaces.cuts import Cut, with_dividers
from planlift.spaces.parting import Parting, Share, Side, Split, side_of

# Missing a printed area by a tenth costs as much as a divider that is 1.5 m longer.
AREA_COST = 15.0
# It costs more in a larger space than this, whose dividers are all longer.
USUAL_SPACE_M2 = 60.0
DOUBTED_WEIGHT = 0.35
# Smaller holes in a space are columns, which a divider may pass through.
COLUMN_M2 = 1.0
# What it costs to part living from dining on the way to parting others.
LOUNGE_COST = 6.0
# What a room has over its printed area is cut off only if it is this large.
LEAST_ANNEX_M2 = 2.0


def split_open_spaces(floor: Floor, stamps: Mapping[int, Sequence[Stamp]]) -> Floor:
    """Part each room that holds the stamps of several."""
    splitter = _Splitter(floor)
    for room, claims in zip(floor.rooms, claims_by_room(floor, stamps), strict=True):
        if claims:
            splitter.divide(side_of(_without_columns(room.net), claims, splitter.stairs))
    return form_rooms(with_dividers(floor, splitter.cuts)) if splitter.cuts else floor


def _without_columns(net: Polygon) -> Polygon:
    if not shapely.get_num_interior_rings(net):
        return net
    return Polygon(net.exterior, [hole for hole in net.interiors if Polygon(hole).area > COLUMN_M2])


class _Splitter:
    def __init__(self, floor: Floor) -> None:
        self._frame, self.stairs = Frame(floor), Stairs(floor)
        self.cuts: list[Cut] = []

    def divide(self, whole: Side) -> None:
        split = self._between_rooms(whole) if len(whole.claims) > 1 else self._off_annex(whole)
        if split is None:
            return
        for cut in split.cuts:
            self._frame.add(cut)
            self.cuts.append(cut)
        for side in split.sides:
            self.divide(side)

    def _between_rooms(self, whole: Side) -> Split | None:
        adds_up = (whole.misfit or 0.0) < BAD_FIT
        area_cost = AREA_COST * max(1.0, math.sqrt(whole.area_m2 / USUAL_SPACE_M2))

        def area_error(shares: Sequence[Share]) -> float:
            errors = [error for share in shares if (error := share.misfit) is not None] or [0.0]
            # Where the areas do not add up, one is misprinted or a part has no label, so one side must do.
            return max(errors) if adds_up else min(errors) + DOUBTED_WEIGHT * max(errors)

        def judge(cuts: Sequence[Cut], shares: Sequence[Share]) -> float | None:
            if not all(share.claims for share in shares) or any(map(_is_cramped, shares)):
                return None
            is_needless = _parts_a_lounge(cuts, shares)
            if is_needless and all(claim.is_lounge for claim in whole.claims):
                return None
            return area_cost * area_error(shares) + LOUNGE_COST * is_needless

        finder = CutFinder(self._frame, whole.space)
        parting = Parting(whole, finder.boundary, self.stairs, judge)
        best = parting.best([*finder.from_corners(), *finder.across(_near_pairs(whole.claims))], paired=True)
        if best and adds_up and area_error(best.sides) > BAD_FIT:
            return parting.best(finder.round_corners(), best)
        return best

    def _off_annex(self, whole: Side) -> Split | None:
        """Cut off what a room has beyond its printed area, such as a stair, if a neck fits that closely."""
        stated_m2 = printed_m2(whole.claims)
        if stated_m2 is None or whole.area_m2 < stated_m2 * (1 + BAD_FIT):
            return None

        def judge(cuts: Sequence[Cut], shares: Sequence[Share]) -> float | None:
            room, annex = sorted(shares, key=lambda share: not share.claims)
            error = misfit(room.area_m2, stated_m2)
            return AREA_COST * error if error < GOOD_FIT and annex.area_m2 > LEAST_ANNEX_M2 else None

        finder = CutFinder(self._frame, whole.space)
        necks = [cut for cut in finder.from_corners() if cut.cost < WIDEST_NECK_M]
        return Parting(whole, finder.boundary, self.stairs, judge).best(necks) if necks else None


def _near_pairs(claims: Sequence[Claim]) -> list[tuple[complex, complex]]:
    """The place of each claim with that of its nearest, each pair once."""
    places = [claim.place for claim in claims]
    nearest = (
        (i, min((j for j in range(len(places)) if j != i), key=lambda j: abs(places[j] - place)))
        for i, place in enumerate(places)
    )
    return [(places[i], places[j]) for i, j in sorted({(min(pair), max(pair)) for pair in nearest})]


def _is_cramped(share: Share) -> bool:
    return share.area_m2 < sum(claim.least_m2 for claim in share.claims)


def _parts_a_lounge(cuts: Sequence[Cut], shares: Sequence[Share]) -> bool:
    on_both_sides = all(any(claim.is_lounge for claim in share.claims) for share in shares)
    return on_both_sides and sum(cut.clear_m for cut in cuts) > WIDEST_NECK_M
