"""Joining spaces that were parted in error, where what is printed in them shows it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from planlift.labels.stamps import Stamp
from planlift.model.elements import Opening, OpeningKind
from planlift.model.floor import Floor
from planlift.spaces.access import links
from planlift.spaces.claims import (
    BAD_FIT,
    GOOD_FIT,
    WIDEST_NECK_M,
    Stairs,
    claims_by_room,
    misfit,
    printed_m2,
)
from planlift.spaces.passages import without_openings

# A door with no leaf that is wider than this is as likely a beam, a step or the edge of some paving.
WIDEST_SLIDING_DOOR_M = 2.0
# A room may have been cut into so many pieces.
MOST_PIECES = 5
MOST_GROUPS = 300
# What each further piece must gain, so that a chance sum does not beat a plain one.
PIECE_COST = 0.01


@dataclass(frozen=True)
class _Piece:
    area_m2: float
    stairs_m2: float
    printed_m2: float
    """0 where it has no label."""

    @property
    def misfit(self) -> float:
        return misfit(self.area_m2, self.printed_m2, self.stairs_m2)


type _Group = frozenset[int]
type _Gaps = dict[_Group, list[Opening]]
"""The openings with nothing in them between pairs of rooms, by the rooms' indices."""


def join_by_areas(floor: Floor, stamps: Mapping[int, Sequence[Stamp]]) -> Floor:
    """Open each room that is short of its printed area into the neighbours that make it up.

    Those are unlabelled, or else too large by as much, and then the space must be parted afresh.
    """
    stairs = Stairs(floor)
    pieces = {
        index: _Piece(room.area_m2, stairs.area_in(room.net), stated_m2 or 0.0)
        for index, (room, claims) in enumerate(zip(floor.rooms, claims_by_room(floor, stamps), strict=True))
        if (stated_m2 := printed_m2(claims)) or not claims
    }
    pieces = {i: piece for i, piece in pieces.items() if not piece.printed_m2 or piece.misfit > GOOD_FIT}
    short = [i for i, piece in pieces.items() if piece.area_m2 < piece.printed_m2]
    if not short:
        return floor
    gaps = _gaps(floor)
    pairs_of: dict[int, dict[_Group, int]] = {index: {} for index in pieces}
    for rank, pair in enumerate(gaps):
        for index in pair if pair <= pieces.keys() else ():
            pairs_of[index][pair] = rank
    costs = {
        group: cost
        for index in short
        for group in _groups_round(index, pairs_of)
        if (cost := _cost([pieces[member] for member in group])) is not None
    }
    pairs = (frozenset(pair) for group in _choose(costs, pieces) for pair in combinations(group, 2))
    return without_openings(floor, {gap.id for pair in pairs for gap in gaps.get(pair, ())})


def _choose(costs: Mapping[_Group, float], pieces: Mapping[int, _Piece]) -> list[_Group]:
    """The best groups that share no piece. A room that is left out may take a piece back, if all gain."""

    def disjoint(order: Sequence[_Group]) -> list[_Group]:
        taken: set[int] = set()
        kept = []
        for group in order:
            if taken.isdisjoint(group):
                taken |= group
                kept.append(group)
        return kept

    def gain(groups: Sequence[_Group]) -> float:
        mended = (pieces[index] for group in groups for index in group)
        return sum(piece.misfit for piece in mended if piece.printed_m2) - sum(map(costs.__getitem__, groups))

    ranked = sorted(costs, key=costs.__getitem__)
    chosen = disjoint(ranked)
    best_for = {index: group for group in reversed(ranked) for index in group}
    for index in sorted(best_for):
        if pieces[index].printed_m2 and not any(index in group for group in chosen):
            chosen = max(chosen, disjoint([best_for[index], *chosen, *ranked]), key=gain)
    return chosen


def join_lounges(floor: Floor, stamps: Mapping[int, Sequence[Stamp]]) -> Floor:
    """Open the wide passages between living and dining, which are one room unless it narrows."""
    lounges = {
        i for i, claims in enumerate(claims_by_room(floor, stamps)) if any(c.is_lounge for c in claims)
    }
    if len(lounges) < 2:
        return floor
    needless = {
        gap.id
        for pair, gaps in _gaps(floor).items()
        if pair <= lounges and sum(gap.width_m for gap in gaps) > WIDEST_NECK_M
        for gap in gaps
    }
    return without_openings(floor, needless)


def _gaps(floor: Floor) -> _Gaps:
    index_of = {room.id: index for index, room in enumerate(floor.rooms)}
    gaps: _Gaps = {}
    for link in links(floor):
        if link.left and link.right and link.left is not link.right and _is_empty(link.opening):
            gaps.setdefault(frozenset((index_of[link.left.id], index_of[link.right.id])), []).append(
                link.opening
            )
    return gaps


def _is_empty(opening: Opening) -> bool:
    is_line = not opening.is_hinged_door and opening.width_m > WIDEST_SLIDING_DOOR_M
    return opening.kind is OpeningKind.PASSAGE or (is_line and opening.kind is not OpeningKind.WINDOW)


def _groups_round(index: int, pairs_of: Mapping[int, Mapping[_Group, int]]) -> Iterator[_Group]:
    """The connected sets of rooms that hold one room, smallest first. Each room's pairs have a rank."""

    def pairs_round(group: _Group) -> list[_Group]:
        ranks = {pair: rank for member in group for pair, rank in pairs_of[member].items()}
        return sorted((pair for pair in ranks if not pair <= group), key=ranks.__getitem__)

    groups = [frozenset([index])]
    for _ in range(MOST_PIECES - 1):
        grown = (group | pair for group in groups for pair in pairs_round(group))
        groups = list(dict.fromkeys(grown))[:MOST_GROUPS]
        yield from groups


def _cost(pieces: Sequence[_Piece]) -> float | None:
    """None unless they fit their printed areas far better as one space."""
    joined = _Piece(
        sum(piece.area_m2 for piece in pieces),
        sum(piece.stairs_m2 for piece in pieces),
        sum(piece.printed_m2 for piece in pieces),
    )
    apart = [piece.misfit for piece in pieces if piece.printed_m2]
    # Taking in an unlabelled piece is right even if more is missing. Parting two rooms afresh needs proof.
    if len(apart) == 1:
        most_m2 = joined.printed_m2 * (1 + BAD_FIT)
        is_better = joined.misfit < apart[0] / 2 and joined.area_m2 - joined.stairs_m2 < most_m2
    else:
        is_better = joined.misfit < GOOD_FIT
    return joined.misfit + PIECE_COST * len(pieces) if is_better else None
