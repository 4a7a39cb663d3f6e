"""What a link serves. It is made from the redacted building alone, ahead of its visitors where it can be."""

import gzip
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from hashlib import sha256
from uuid import UUID

import msgspec
from django.db import IntegrityError, transaction
from django.shortcuts import get_object_or_404
from rest_framework.exceptions import NotFound

from planlift.buildings.levels import alone, levels
from planlift.buildings.search import RoomIndex
from planlift.model.document import dump_building, load_building
from planlift.model.floor import Building, Floor
from planlift.navigation.routes import Navigator
from planlift.navigation.stored import load_graph
from planlift.web.buildings.answers import pins_answer, room_answer
from planlift.web.buildings.pinned import KEPT_BUILDINGS
from planlift.web.code_version import CODE_VERSION
from planlift.web.jobs.ahead import is_large
from planlift.web.sharing.floor_parts import OF_FLOOR, Maker
from planlift.web.sharing.models import Part, Publication

# Raise this when any part changes its form. Those of earlier publications are then made again on demand.
EDITION = 1
# Higher levels take twice as long to save a few per cent.
GZIP_LEVEL = 4
# Of a large floor, these are left to a worker. A first route needs every floor's graph, so that is not.
LEFT_FOR_LATER = ("plan", "model")


def _rooms(building: Building) -> bytes:
    rooms = [room_answer(floor, room) for floor in building.floors for room in floor.rooms]
    return msgspec.json.encode({"rooms": rooms, "pins": pins_answer(building)}, enc_hook=float)


def _hollow(building: Building, with_rooms: bool = False) -> bytes:
    """Without its elements, a large building is read in a hundredth of the time."""

    def emptied(floor: Floor) -> Floor:
        empty = replace(floor, junctions=(), walls=(), openings=(), dividers=(), columns=(), pins=())
        return replace(empty, stairs=(), lifts=(), rooms=floor.rooms if with_rooms else ())

    return dump_building(replace(building, floors=tuple(map(emptied, building.floors))))


OF_BUILDING: dict[str, Maker] = {
    "outline": _hollow,
    "directory": partial(_hollow, with_rooms=True),
    "rooms": _rooms,
}


def prepared(building: Building) -> Iterator[Part]:
    """Every part, unsaved. A floor that is as it was last published keeps its parts.

    Those that are left for later are empty.
    """
    for kind, make in OF_BUILDING.items():
        yield Part(name=_name(kind, None), gzipped=_packed(make(building)))
    for level in levels(building):
        storey = alone(building, level)
        source = sha256(CODE_VERSION.encode() + dump_building(storey)).hexdigest()
        earlier = Part.objects.filter(publication__building=building.id, source=source)
        kept = dict(earlier.values_list("name", "gzipped"))
        for kind, make in OF_FLOOR.items():
            name = _name(kind, level.floor.id)
            later = kind in LEFT_FOR_LATER and is_large(level.floor)
            content = kept.get(name) or (b"" if later else _packed(make(storey)))
            yield Part(name=name, source=source, gzipped=content)


def gzipped(
    publication_id: UUID, kind: str, floor_id: UUID | None = None, make: Maker | None = None
) -> bytes:
    """One part. If it was not prepared, it is made now and kept."""
    name = _name(kind, floor_id)
    stored = Part.objects.filter(publication=publication_id, name=name).first()
    if stored and stored.gzipped:
        return bytes(stored.gzipped)
    make = make or (OF_BUILDING | OF_FLOOR)[kind]
    if floor_id:
        # An unknown floor is refused before the whole document is read.
        chosen(outline(publication_id), floor_id)
    content = _packed(make(chosen(_whole(publication_id), floor_id)))
    # Another request may have made it first, or the building may have been published again.
    with suppress(IntegrityError), transaction.atomic():
        Part.objects.update_or_create(publication_id=publication_id, name=name, defaults={"gzipped": content})
    return content


def chosen(building: Building, floor_id: UUID | None) -> Building:
    """The building, or one floor of it."""
    if floor_id is None:
        return building
    for level in levels(building):
        if level.floor.id == floor_id:
            return alone(building, level)
    raise NotFound("That floor is not on this map.")


# A publication never changes, and these are reached only through a link that has just been checked.
@lru_cache(KEPT_BUILDINGS)
def outline(publication_id: UUID) -> Building:
    return load_building(gzip.decompress(gzipped(publication_id, "outline")))


@lru_cache(KEPT_BUILDINGS)
def directory(publication_id: UUID) -> Building:
    return load_building(gzip.decompress(gzipped(publication_id, "directory")))


@lru_cache(KEPT_BUILDINGS)
def room_index(publication_id: UUID) -> RoomIndex:
    return RoomIndex(directory(publication_id).floors)


@lru_cache(KEPT_BUILDINGS)
def navigator(publication_id: UUID) -> Navigator:
    return _navigator(outline(publication_id), partial(gzipped, publication_id, "graph"))


def navigator_from(building: Building, made: list[Part]) -> Navigator:
    """From parts that are not saved yet."""
    named = {part.name: part.gzipped for part in made}
    return _navigator(building, lambda floor_id: bytes(named[_name("graph", floor_id)]))


def _navigator(building: Building, graph_of: Callable[[UUID], bytes]) -> Navigator:
    return Navigator(building, [load_graph(gzip.decompress(graph_of(each.id))) for each in building.floors])


@lru_cache(1)
def _whole(publication_id: UUID) -> Building:
    return load_building(get_object_or_404(Publication, id=publication_id).document)


def _name(kind: str, floor_id: UUID | None) -> str:
    return f"{EDITION}/{kind}/{floor_id or 'all'}"


def _packed(content: bytes) -> bytes:
    return gzip.compress(content, GZIP_LEVEL, mtime=0)
