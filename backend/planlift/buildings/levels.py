"""The order of a building's floors, and how high each one lies."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from planlift.errors import PlanliftError
from planlift.model.floor import Building, Floor, ScaleSource

# Plans do not show slabs. This is usual for concrete.
SLAB_THICKNESS_M = 0.2
# An assumed height is not squeezed below this to fit under the next slab.
LEAST_HEIGHT_M = 1.0


@dataclass(frozen=True)
class Level:
    """A floor in its place. If its height is assumed, it is the one that reaches the next slab."""

    floor: Floor
    name: str
    """The floor's name, or one made from its place."""
    ordinal: int
    """0 for the ground floor, and negative for basements."""
    elevation_m: float
    """The top of its slab, above the ground floor's."""
    elevation_assumed: bool
    mezzanine: bool
    """Whether it stands within the stated height of a floor below."""

    @property
    def scale_estimated(self) -> bool:
        return self.floor.scale_source is ScaleSource.ESTIMATE


def levels(building: Building) -> list[Level]:
    """The floors, lowest first. One with no elevation stacks on its neighbour nearer the ground floor."""
    floors, ground = building.floors, min(building.ground, len(building.floors) - 1)
    placed: dict[int, Level] = {}

    def place(index: int, stacked_m: float, assumed: bool, mezzanine: bool = False) -> Level:
        floor = floors[index]
        elevation_m = round(stacked_m if floor.elevation_m is None else floor.elevation_m, 6)
        name = floor.name or f"Floor {index + 1}"
        assumed = assumed and floor.elevation_m is None
        placed[index] = Level(floor, name, index - ground, elevation_m, assumed, mezzanine)
        return placed[index]

    if not floors:
        return []
    host = above = place(ground, 0.0, False)
    for index in range(ground - 1, -1, -1):
        stacked_m = above.elevation_m - SLAB_THICKNESS_M - floors[index].height_m
        above = place(index, stacked_m, above.elevation_assumed or floors[index].height_assumed)
    for index in range(ground + 1, len(floors)):
        top_m, stated_m = host.elevation_m + host.floor.height_m, floors[index].elevation_m
        within = stated_m is not None and stated_m < top_m and not host.floor.height_assumed
        level = place(
            index, top_m + SLAB_THICKNESS_M, host.elevation_assumed or host.floor.height_assumed, within
        )
        host = host if within else level
    ordered = [placed[index] for index in range(len(floors))]
    return [_fitted(level, ordered[index + 1 :]) for index, level in enumerate(ordered)]


def _fitted(level: Level, higher: list[Level]) -> Level:
    ceiling = next((each for each in higher if not each.mezzanine), None)
    if ceiling is None or not level.floor.height_assumed:
        return level
    height_m = round(ceiling.elevation_m - SLAB_THICKNESS_M - level.elevation_m, 6)
    return replace(level, floor=replace(level.floor, height_m=max(height_m, LEAST_HEIGHT_M)))


def alone(building: Building, level: Level) -> Building:
    """One floor as a building of its own, at the height and elevation that it has among the others."""
    return replace(
        building, floors=(replace(level.floor, elevation_m=level.elevation_m),), ground=0, links=()
    )


def reorder(building: Building, order: Sequence[UUID]) -> Building:
    """Put the floors in a new order, lowest first. The ground floor stays the ground floor.

    A floor that changes place loses its stated elevation. Links are left for `link_floors` to find again.
    """
    floor_of = {floor.id: floor for floor in building.floors}
    if sorted(order) != sorted(floor_of):
        raise PlanliftError("The new order must name each of the building's floors once.")
    floors = tuple(
        old if old.id == id else replace(floor_of[id], elevation_m=None)
        for id, old in zip(order, building.floors, strict=True)
    )
    if floors == building.floors:
        return building
    return replace(building, floors=floors, ground=order.index(building.floors[building.ground].id), links=())
