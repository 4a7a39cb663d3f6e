"""Taking part of a floor."""

from collections.abc import Collection
from dataclasses import replace
from uuid import UUID

from planlift.model.floor import Floor


def keep_edges(floor: Floor, kept: Collection[UUID]) -> Floor:
    """The floor with only some of its walls and dividers, and the junctions and openings that those have."""
    walls = tuple(wall for wall in floor.walls if wall.id in kept)
    dividers = tuple(divider for divider in floor.dividers if divider.id in kept)
    ends = {end for edges in (walls, dividers) for edge in edges for end in (edge.start, edge.end)}
    return replace(
        floor,
        walls=walls,
        dividers=dividers,
        junctions=tuple(junction for junction in floor.junctions if junction.id in ends),
        openings=tuple(opening for opening in floor.openings if opening.wall in kept),
    )


def without_edges(floor: Floor, gone: Collection[UUID]) -> Floor:
    return keep_edges(floor, {edge.id for edge in (*floor.walls, *floor.dividers) if edge.id not in gone})
