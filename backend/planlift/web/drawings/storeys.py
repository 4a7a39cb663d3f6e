"""Stacking a file's floors by their titles as its pages come in. Callers hold the project's lock."""

from collections.abc import Sequence

from planlift.labels.storeys import ground_index, lowest_first
from planlift.model import floor as model
from planlift.web.accounts.models import User
from planlift.web.buildings.pinned import pin
from planlift.web.buildings.saving import set_layout
from planlift.web.buildings.stacking import set_order
from planlift.web.drawings.models import Upload
from planlift.web.floors.models import Floor


def stack_by_titles(upload: Upload, added: Sequence[Floor], author: User | None) -> None:
    """Unless a person has arranged the file's earlier floors, or another's have come between them."""
    building = added[0].building
    rows = building.floors.filter(crops__page__upload=upload).order_by("created")
    own = [model.Floor(id=row.id, name=row.name) for row in rows]
    before, after = lowest_first(own[: -len(added)]), lowest_first(own)
    pinned = pin(building)
    order = [floor.id for floor in pinned.floors]
    below, now = order[: -len(own)], order[-len(own) :]
    if now != [*(floor.id for floor in before), *(floor.id for floor in added)]:
        return
    wanted = [floor.id for floor in after]
    # Basements are only certain in a building that holds nothing else.
    ground = pinned.ground if below else ground_index(after)
    if (wanted, ground) == (now, pinned.ground) or (not below and pinned.ground != ground_index(before)):
        return
    if any(floor.content.elevation_m is not None for floor in pinned.floors[len(below) :]):
        return
    set_order(building, [*below, *wanted], author)
    if not below:
        set_layout(building, ground_id=wanted[ground] if ground else None)
