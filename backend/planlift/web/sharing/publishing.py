"""Publishing a building, and withdrawing it. This is the only way from a draft to a link."""

import msgspec
from django.utils import timezone

from planlift.buildings.redaction import Disclosure, redact
from planlift.errors import PlanliftError
from planlift.export.needs import Venue
from planlift.model import floor as model
from planlift.model.document import dump_building
from planlift.model.elements import RoomKind
from planlift.web.buildings.aligning import pin_aligned
from planlift.web.buildings.derived import navigator
from planlift.web.buildings.pinned import Pinned
from planlift.web.buildings.saving import changing
from planlift.web.failures import Conflict
from planlift.web.jobs.ahead import ask_for_parts
from planlift.web.projects.models import Building
from planlift.web.sharing.models import Part, Publication
from planlift.web.sharing.parts import LEFT_FOR_LATER, navigator_from, prepared


def publication_of(building: Building) -> Publication | None:
    return Publication.objects.filter(building=building).defer("document").first()


def publish(building: Building, shown: Disclosure) -> Publication:
    """A large building takes a second or more, so nothing is locked until the work is over."""
    earlier, pinned = publication_of(building), pin_aligned(building)
    if not pinned.floors:
        raise PlanliftError("This building has no floors yet, so there is nothing to publish.")
    public = redact(pinned.linked, shown)
    parts = list(prepared(public))
    publication = Publication(
        building=building,
        number=earlier.number + 1 if earlier else 1,
        draft_version=pinned.version,
        disclosure=msgspec.to_builtins(shown),
        document=dump_building(public).decode(),
        venue=msgspec.to_builtins(pinned.venue if shown.place else Venue()),
        cut_off=_cut_off(pinned, public, parts),
    )
    with changing(building):
        # Otherwise a slow request could put back what a later one has just hidden or withdrawn.
        if publication_of(building) != earlier:
            raise Conflict("This building was published or withdrawn meanwhile. Look at it again first.")
        _delete(building)
        publication.save()
        for part in parts:
            part.publication = publication
        Part.objects.bulk_create(parts, batch_size=8)
        ask_for_parts(publication.id, public, LEFT_FOR_LATER)
    return publication


def withdraw(building: Building) -> None:
    """Its links are revoked, so that none comes back to life when it is next published."""
    with changing(building):
        _delete(building)
        building.share_links.filter(revoked=None).update(revoked=timezone.now())


def _delete(building: Building) -> None:
    Publication.objects.filter(building=building).only("id").delete()


def _cut_off(draft: Pinned, public: model.Building, parts: list[Part]) -> int:
    if not any(room.hidden for floor in draft.floors for room in floor.content.rooms):
        return 0
    rooms = {room.id for floor in public.floors for room in floor.rooms if room.kind is RoomKind.ROOM}
    unreachable = rooms.intersection(navigator_from(public, parts).unreachable())
    return len(unreachable.difference(navigator(draft).unreachable())) if unreachable else 0
