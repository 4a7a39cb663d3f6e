"""The latest revisions, kept in memory. A revision never changes, so nothing here can go stale."""

from collections import OrderedDict
from collections.abc import Callable
from threading import Lock
from uuid import UUID

from planlift.model.document import dump_floor
from planlift.model.floor import Floor
from planlift.model.rooms import form_rooms
from planlift.web.floors.features import Features, features

# The revisions of one floor share most of their elements, so this is a few busy floors' worth.
MOST_SNAPSHOTS = 32


class Snapshot:
    """A floor's content, and its features once they are asked for."""

    def __init__(self, content: Floor) -> None:
        self.content = content
        self._features: Features | None = None

    def features(self, like: "Snapshot | None" = None) -> Features:
        """`like` is another state of the floor, whose work is used again where it still holds."""
        if self._features is None:
            self._features = features(self.content, like._features if like else None)
        return self._features

    def prepare(self) -> None:
        """Do the work that the model remembers between edits, so that the first is as quick as the rest."""
        self.features()
        form_rooms(self.content)
        dump_floor(self.content)


class Recent[T]:
    """What was last made from some revisions, by their IDs."""

    def __init__(self, most: int) -> None:
        self._most, self._lock = most, Lock()
        self._kept: OrderedDict[UUID, T] = OrderedDict()

    def get(self, revision_id: UUID, make: Callable[[], T]) -> T:
        made = self._kept.get(revision_id) or make()
        with self._lock:
            self._kept[revision_id] = made
            self._kept.move_to_end(revision_id)
            if len(self._kept) > self._most:
                self._kept.popitem(last=False)
        return made


_latest = Recent[Snapshot](MOST_SNAPSHOTS)


def snapshot_of(revision_id: UUID, load: Callable[[], Floor]) -> Snapshot:
    return _latest.get(revision_id, lambda: Snapshot(load()))
