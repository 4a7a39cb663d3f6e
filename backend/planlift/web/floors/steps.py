"""What a person can commit: an edit, the undoing of one, and a return to an earlier revision."""

from collections.abc import Set
from dataclasses import dataclass

from planlift import editing
from planlift.editing import Clash, Difference
from planlift.editing.clashes import CLASH
from planlift.model.floor import Floor
from planlift.web.buildings.importing import distinct
from planlift.web.floors.models import Revision

UNDID, REDID = "Undid: ", "Redid: "


@dataclass(frozen=True)
class Edit:
    operation: editing.Operation

    @property
    def name(self) -> str:
        return self.operation.op

    def result(self, floor: Floor) -> Floor:
        return editing.apply(floor, self.operation)

    def describe(self, floor: Floor) -> str:
        return self.operation.describe(floor)

    def refuse_clash(self, touched_since: Set[str], difference: Difference | None) -> None:
        editing.refuse_clash(self.operation, touched_since, difference)

    def touched(self, difference: Difference) -> Set[str]:
        return editing.touched_by(self.operation, difference)


@dataclass(frozen=True)
class Undo:
    """Takes back one revision and keeps those after it. Undoing an undo is redo."""

    revision: Revision

    @property
    def name(self) -> str:
        return "redo" if self.revision.operation == "undo" else "undo"

    def result(self, floor: Floor) -> Floor:
        earlier = self.revision.floor.history().get(number=self.revision.number - 1)
        try:
            undone = editing.replay(floor, editing.diff(self.revision.content, earlier.content))
        except Clash as clash:
            raise Clash(f"This cannot be taken back. {_reason(clash)}") from clash
        return _beside_others(undone, self.revision) if self.revision.operation == "restack" else undone

    def describe(self, floor: Floor) -> str:
        what = self.revision.description.removeprefix(UNDID).removeprefix(REDID)
        return (REDID if self.name == "redo" else UNDID) + what

    @property
    def mark(self) -> str:
        """Recorded as touched, so that no revision is taken back twice."""
        return f"revision {self.revision.number}"

    def refuse_clash(self, touched_since: Set[str], difference: Difference | None) -> None:
        """Replaying finds the other clashes itself, value by value."""
        later = self.revision.floor.revisions.filter(number__gt=self.revision.number)
        if difference is None and later.filter(touched__contains=[self.mark]).exists():
            raise Clash("This has already been taken back.")

    def touched(self, difference: Difference) -> Set[str]:
        return difference.touched | {self.mark}


def _beside_others(content: Floor, revision: Revision) -> Floor:
    """The floor may have moved in beside a copy of itself since, which has the IDs that it had then."""
    return distinct(content, revision.floor.building, replacing=revision.floor)


def _reason(clash: Clash) -> str:
    return "The same part of the floor has been changed since." if str(clash) == CLASH else str(clash)


@dataclass(frozen=True)
class Restore:
    revision: Revision
    name = "restore"

    def result(self, floor: Floor) -> Floor:
        return _beside_others(self.revision.content, self.revision)

    def describe(self, floor: Floor) -> str:
        return f"Restored revision {self.revision.number}"

    def refuse_clash(self, touched_since: Set[str], difference: Difference | None) -> None:
        if touched_since:
            raise Clash("Someone changed this floor meanwhile. Look at their change, then restore again.")

    def touched(self, difference: Difference) -> Set[str]:
        return difference.touched
