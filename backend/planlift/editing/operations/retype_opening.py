"""Change what kind some openings are."""

from dataclasses import replace
from typing import ClassVar, Literal
from uuid import UUID

from planlift.editing.lookup import find_all, put
from planlift.editing.operation import Operation
from planlift.editing.operations.lock_opening import LOCKABLE
from planlift.editing.words import phrase
from planlift.model.elements import Hinge, Opening, OpeningKind, Side, Swing
from planlift.model.floor import Floor

HINGED = (OpeningKind.DOOR, OpeningKind.WINDOW)


class RetypeOpening(Operation, frozen=True):
    in_metres: ClassVar[bool] = False

    openings: tuple[UUID, ...]
    kind: OpeningKind
    leaves: Literal[0, 1, 2] | None = None
    """Hinged ones: 0 for a sliding door or a plain window. None keeps them, and gives a new door one."""
    second_door: bool | None = None
    """Whether a hinged door's doorway holds another, which opens to the other side. None leaves that be."""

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
        is_door, stays = self.kind is OpeningKind.DOOR, old.kind is self.kind
        had = old.swing.hinge.leaves if old.swing else 0
        leaves = self.leaves if self.leaves is not None else had if stays else int(is_door)
        if not leaves or self.kind not in HINGED:
            return None
        swing = old.swing or Swing(Hinge.START, Side.LEFT)
        single = Hinge.START if swing.hinge is Hinge.BOTH else swing.hinge
        hinge = Hinge.BOTH if leaves == 2 else single
        swing = replace(swing, hinge=hinge) if stays else Swing(hinge, swing.side)
        if self.second_door is None or not is_door:
            return swing
        return replace(swing, second_door=(swing.second_door or hinge) if self.second_door else None)

    def describe(self, floor: Floor) -> str:
        openings = find_all(floor.openings, self.openings, "opening")
        if all(old.kind is self.kind for old in openings):
            return f"Changed the leaves of {phrase(openings)}"
        return f"Changed {phrase(openings)} to {phrase([replace(old, kind=self.kind) for old in openings])}"

    def subjects(self) -> tuple[UUID | str, ...]:
        return self.openings
