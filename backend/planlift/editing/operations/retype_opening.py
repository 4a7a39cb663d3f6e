"""Change what kind some openings are."""

from dataclasses import replace
from typing import ClassVar, Literal
from uuid import UUID

from planlift.editing.lookup import (
    find_all,
    put,
)
from planlift.editing.operation import Operation
from planlift.editing.operations.lock_opening import LOCKABLE
from planlift.editing.words import phrase
from planlift.model.elements import (
    Hinge,
    Opening,
    OpeningKind,
    Side,
    Swing,
)
from planlift.model.floor import Floor


class RetypeOpening(Operation, frozen=True):
    in_metres: ClassVar[bool] = False

    openings: tuple[UUID, ...]
    kind: OpeningKind
    leaves: Literal[0, 1, 2] | None = None
    """How many hinged leaves a door has: 0 for a sliding door. None keeps a door's, or else gives one."""

    def draft(self, floor: Floor) -> Floor:
        can_lock = self.kind in LOCKABLE
        return put(
            floor,
            [
                replace(
                    old,
                    kind=self.kind,
                    swing=self._swing(old),
                    locked=old.locked and can_lock,
                    confidence=1.0,
                )
                for old in find_all(floor.openings, self.openings, "opening")
            ],
        )

    def _swing(self, old: Opening) -> Swing | None:
        if self.leaves is None and old.kind is self.kind:
            return old.swing
        if self.kind is not OpeningKind.DOOR or self.leaves == 0:
            return None
        swing = old.swing or Swing(Hinge.START, Side.LEFT)
        single = Hinge.START if swing.hinge is Hinge.BOTH else swing.hinge
        return Swing(Hinge.BOTH if self.leaves == 2 else single, swing.side)

    def describe(self, floor: Floor) -> str:
        openings = find_all(floor.openings, self.openings, "opening")
        return f"Changed {phrase(openings)} to {phrase([replace(old, kind=self.kind) for old in openings])}"

    def subjects(self) -> tuple[UUID | str, ...]:
        return self.openings
