"""A publication as files. Each is written once, so a link's holders cannot keep the server busy."""

from functools import partial
from threading import Lock
from uuid import UUID

import msgspec
from rest_framework.exceptions import NotFound, Throttled

from planlift.export.needs import Venue
from planlift.export.registry import FORMATS, Format
from planlift.model.floor import Building
from planlift.web.exports.subject import MOST_ROOMS_AT_ONCE, QUICK_ROOMS
from planlift.web.sharing import parts
from planlift.web.sharing.models import Publication

# Long enough for somebody else's file of a house, and too short for requests to pile up.
PATIENCE_S = 3.0

_writing = Lock()


def offered(publication: Publication, floor_id: UUID | None) -> dict[str, Format]:
    """What can be written while a visitor waits. There is no drawing here for `pixels` to lie over."""
    building = parts.chosen(parts.directory(publication.id), floor_id)
    rooms = sum(len(floor.rooms) for floor in building.floors)
    if len(building.floors) > 1 and rooms > MOST_ROOMS_AT_ONCE:
        return {}
    left_out = {"pixels"} if rooms <= QUICK_ROOMS else {"pixels", "zip"}
    return {
        name: each for name, each in FORMATS.items() if name not in left_out and not each.missing(building)
    }


def gzipped_file(publication: Publication, name: str, floor_id: UUID | None) -> bytes:
    if name not in offered(publication, floor_id):
        raise NotFound("This map is not offered in that format.")
    write = partial(_write, FORMATS[name], msgspec.convert(publication.venue, Venue))
    return parts.gzipped(publication.id, f"export/{name}", floor_id, write)


def _write(format: Format, venue: Venue, building: Building) -> bytes:
    if not _writing.acquire(timeout=PATIENCE_S):
        raise Throttled(detail="Another file is being written. Try again in a moment.")
    try:
        return format.write(building, venue)
    finally:
        _writing.release()
