"""Type the thickness of some walls."""

from dataclasses import replace
from typing import ClassVar, Literal
from uuid import UUID

from planlift.editing.limits import check_thickness
from planlift.editing.lookup import find_all, put
from planlift.editing.operation import Operation
from planlift.editing.words import phrase
from planlift.model.floor import Floor


class SetThickness(Operation, frozen=True):
    """It is in true metres, so it stays when the floor's scale is set."""

    in_metres: ClassVar[bool] = False

    walls: tuple[UUID, ...]
    thickness_m: float
    keep: Literal["middle", "left", "right"] = "middle"
    """What stays in place: the middle of each wall, or one of its faces."""

    def draft(self, floor: Floor) -> Floor:
        check_thickness(self.thickness_m)
        leftward = {"middle": 0, "left": -0.5, "right": 0.5}[self.keep]
        walls = []
        for wall in find_all(floor.walls, self.walls, "wall"):
            offset_m = wall.offset_m + leftward * (self.thickness_m - wall.thickness_m)
            # A body that left its axis would no longer meet its neighbours.
            offset_m = min(max(offset_m, -self.thickness_m / 2), self.thickness_m / 2)
            walls.append(
                replace(
                    wall,
                    thickness_m=self.thickness_m,
                    offset_m=offset_m,
                    thickness_typed=True,
                    confidence=1.0,
                )
            )
        return put(floor, walls)

    def describe(self, floor: Floor) -> str:
        return f"Made {phrase(find_all(floor.walls, self.walls, 'wall'))} {self.thickness_m:g} m thick"

    def subjects(self) -> tuple[UUID | str, ...]:
        return self.walls
