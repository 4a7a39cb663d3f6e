"""What is slow to work out from floors, kept by revision, so that an edit pays for one floor only."""

from functools import lru_cache
from uuid import UUID

from planlift.buildings.areas import Areas, floor_areas
from planlift.buildings.search import RoomIndex
from planlift.navigation.floor_graph import FloorGraph, floor_graph
from planlift.navigation.routes import Navigator
from planlift.web.buildings.pinned import KEPT_BUILDINGS, KEPT_FLOORS, Pinned, content_of


@lru_cache(KEPT_FLOORS)
def areas_of(revision_id: UUID) -> Areas:
    return floor_areas(content_of(revision_id))


@lru_cache(KEPT_BUILDINGS)
def room_index(revision_ids: tuple[UUID, ...]) -> RoomIndex:
    return RoomIndex(map(content_of, revision_ids))


@lru_cache(KEPT_BUILDINGS)
def navigator(pinned: Pinned) -> Navigator:
    return Navigator(pinned.linked, [_graph(floor.revision_id) for floor in pinned.floors])


@lru_cache(KEPT_FLOORS)
def _graph(revision_id: UUID) -> FloorGraph:
    return floor_graph(content_of(revision_id))
