"""A building at one moment. It never changes, so whatever is made from it can be kept."""

from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import sha256
from uuid import UUID
from weakref import WeakValueDictionary

import msgspec
from django.db.models import OuterRef, Subquery

from planlift.buildings.links import link_floors
from planlift.export.needs import Venue
from planlift.model import floor as model
from planlift.web.buildings.models import Layout
from planlift.web.failures import Conflict
from planlift.web.floors.models import Revision
from planlift.web.projects.models import Building

# What one process keeps in memory: a few large buildings' worth.
KEPT_FLOORS = 64
KEPT_BUILDINGS = 6


@dataclass(frozen=True)
class PinnedFloor:
    id: UUID
    name: str
    revision: int
    revision_id: UUID

    @property
    def content(self) -> model.Floor:
        return replace(content_of(self.revision_id), name=self.name)


@dataclass(frozen=True)
class Pinned:
    id: UUID
    name: str
    floors: tuple[PinnedFloor, ...]
    ground: int
    added_links: tuple[model.FloorLink, ...]
    removed_links: tuple[model.FloorLink, ...]
    georeference: model.Georeference | None
    venue: Venue

    @property
    def version(self) -> UUID:
        return UUID(bytes=sha256(msgspec.json.encode(self)).digest()[:16])

    @property
    def unlinked(self) -> model.Building:
        """Quick to make, and enough for all but routes and exports."""
        floors = tuple(floor.content for floor in self.floors)
        return model.Building(
            id=self.id, name=self.name, floors=floors, ground=self.ground, georeference=self.georeference
        )

    @property
    def linked(self) -> model.Building:
        return replace(self.unlinked, links=_links(self))

    def index(self, floor_id: UUID) -> int:
        for index, floor in enumerate(self.floors):
            if floor.id == floor_id:
                return index
        raise Conflict("That floor is not in this building.")

    def only(self, revision: Revision) -> "Pinned":
        """One of its floors, as a building of its own in the same place."""
        floor = PinnedFloor(revision.floor_id, revision.floor.name, revision.number, revision.id)
        return replace(self, floors=(floor,), ground=0, added_links=(), removed_links=())


def pin(building: Building) -> Pinned:
    newest = Revision.objects.filter(floor=OuterRef("id"), number=OuterRef("revision")).values("id")
    rows = building.floors.filter(revision__gt=0).annotate(newest=Subquery(newest))
    floors = tuple(PinnedFloor(*row) for row in rows.values_list("id", "name", "revision", "newest"))
    layout = Layout.objects.filter(building=building).first() or Layout()
    return Pinned(
        building.id,
        building.name or building.project.name,
        floors,
        next((index for index, floor in enumerate(floors) if floor.id == layout.ground_id), 0),
        msgspec.convert(layout.added_links, tuple[model.FloorLink, ...]),
        msgspec.convert(layout.removed_links, tuple[model.FloorLink, ...]),
        layout.georeference and msgspec.convert(layout.georeference, model.Georeference),
        msgspec.convert(layout.venue, Venue),
    )


# A search of more floors than are kept would read all again after each edit, though its index holds them.
_in_use: WeakValueDictionary[UUID, model.Floor] = WeakValueDictionary()


@lru_cache(KEPT_FLOORS)
def content_of(revision_id: UUID) -> model.Floor:
    if (content := _in_use.get(revision_id)) is not None:
        return content
    revision = Revision.objects.defer("document", "touched").filter(id=revision_id).first()
    if revision is None:
        raise Conflict("One of the floors has been deleted meanwhile. Try again.")
    return _in_use.setdefault(revision_id, revision.snapshot.content)


@lru_cache(KEPT_BUILDINGS)
def _links(pinned: Pinned) -> tuple[model.FloorLink, ...]:
    found = link_floors(replace(pinned.unlinked, links=pinned.added_links)).links
    return tuple(link for link in found if link not in pinned.removed_links)
