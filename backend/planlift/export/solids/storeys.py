"""Floors stacked into a building, each on its slab."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID, uuid5

import shapely
from shapely import Polygon

from planlift.buildings.levels import SLAB_THICKNESS_M, Level, levels
from planlift.export.solids.parts import CONCRETE, PLASTER, STEEL, Part, Prism
from planlift.model.elements import Column, Lift, RoomKind
from planlift.model.floor import Building
from planlift.model.plane import polygon_parts
from planlift.model.shapes import WallShape, wall_shapes

# Cracks this narrow between walls and rooms come from rounding, and are closed in the slab.
CRACK_M = 0.001
# A lift is shown as the floor of its car, which stands clear of a room's floor covering.
LIFT_PLATFORM_M = 0.06


@dataclass(frozen=True)
class Storey(Level):
    @property
    def slab_id(self) -> UUID:
        return uuid5(self.floor.id, "slab")

    @cached_property
    def walls(self) -> list[WallShape]:
        return wall_shapes(self.floor)

    @cached_property
    def wall_solids(self) -> shapely.STRtree:
        return shapely.STRtree([solid for wall in self.walls for solid in wall.solids])

    @cached_property
    def slab_outlines(self) -> list[Polygon]:
        """Under all that stands on the floor, and open at outdoor spaces. A void cuts even under a stair."""
        rooms = self.floor.rooms
        covered = shapely.union_all([room.centre_line for room in rooms if room.kind is RoomKind.ROOM])
        outdoors, voids = (
            shapely.union_all([room.net for room in rooms if room.kind is kind])
            for kind in (RoomKind.OUTDOOR, RoomKind.VOID)
        )
        walls = [wall.outline for wall in self.walls]
        columns = [column.outline for column in self.floor.columns]
        stairs = [stair.outline for stair in self.floor.stairs] + [lift.outline for lift in self.floor.lifts]
        whole = shapely.union_all([covered - outdoors, *walls, *columns, *stairs]) - voids
        # Shrinking a little further than it grew parts the holes and pieces that touch at a corner.
        closed = whole.buffer(CRACK_M, join_style="mitre").buffer(-1.3 * CRACK_M, join_style="mitre")
        return polygon_parts(closed.simplify(CRACK_M / 10), CRACK_M)

    def slab(self) -> Part:
        return Part(CONCRETE, tuple(Prism(outline, -SLAB_THICKNESS_M, 0.0) for outline in self.slab_outlines))

    def column(self, column: Column) -> Part:
        return Part(PLASTER, (Prism(column.outline, 0.0, self.floor.height_m),))

    def lift(self, lift: Lift) -> Part:
        return Part(STEEL, (Prism(lift.outline, 0.0, LIFT_PLATFORM_M),))


def stack(building: Building) -> list[Storey]:
    return [Storey(**vars(level)) for level in levels(building)]
