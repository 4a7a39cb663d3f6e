"""Make one room of two."""

from dataclasses import replace
from typing import ClassVar
from uuid import UUID

from planlift.editing.errors import InvalidEdit
from planlift.editing.lookup import drop, find_all, put
from planlift.editing.moving import bounding_edges
from planlift.editing.operation import Operation
from planlift.editing.words import listed, phrase
from planlift.model.floor import Floor
from planlift.model.identity import merged
from planlift.model.outlines import GRID_M
from planlift.model.plane import polygon_parts


class MergeRooms(Operation, frozen=True):
    """Deletes what stands between them. The first keeps its ID, and takes the data that it lacks."""

    in_metres: ClassVar[bool] = False

    rooms: tuple[UUID, UUID]

    def draft(self, floor: Floor) -> Floor:
        pair = find_all(floor.rooms, self.rooms, "room")
        kept, gone = pair[0], pair[-1]
        between = set.intersection(*({edge.id for edge in bounding_edges(floor, room)} for room in pair))
        if kept is gone or not between:
            raise InvalidEdit("Only two rooms with a wall or a divider between them can be merged.")
        both = polygon_parts(kept.centre_line.union(gone.centre_line, grid_size=GRID_M))[0]
        return put(drop(floor, [gone.id, *between]), [replace(merged(kept, gone), centre_line=both)])

    def describe(self, floor: Floor) -> str:
        return "Merged " + listed([phrase([room]) for room in find_all(floor.rooms, self.rooms, "room")])

    def subjects(self) -> tuple[UUID | str, ...]:
        return self.rooms
