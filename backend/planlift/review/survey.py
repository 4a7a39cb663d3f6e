"""What several checks need to know of a floor, worked out once."""

from collections import defaultdict
from functools import cached_property
from uuid import UUID

import shapely

from planlift.editing.lookup import Edge, edges_of, everything
from planlift.model.axis import axes
from planlift.model.elements import Opening, Room
from planlift.model.floor import Floor
from planlift.model.ids import derived_id
from planlift.model.plane import coordinates, lines
from planlift.spaces.access import BESIDE_M


class Survey:
    def __init__(self, floor: Floor) -> None:
        self.floor = floor
        self.edges = edges_of(floor)
        self.axes = axes(floor)
        self.room_tree = shapely.STRtree([room.centre_line for room in floor.rooms])

    def new_id(self, subject: UUID, role: str) -> UUID:
        """For what a fix would make."""
        return derived_id(subject, role, taken=self._ids)

    @cached_property
    def _ids(self) -> set[UUID]:
        return {part.id for part in everything(self.floor)}

    def rooms_at(self, places: list[complex]) -> list[Room | None]:
        found = self.room_tree.query(shapely.points(coordinates(places)), "intersects") if places else None
        inside = dict(found.T.tolist()) if found is not None else {}
        return [self.floor.rooms[inside[i]] if i in inside else None for i in range(len(places))]

    @cached_property
    def edge_tree(self) -> shapely.STRtree:
        """The edges' axes, in order."""
        return shapely.STRtree(lines([axis.line(0, axis.length_m) for axis in self.axes.values()]))

    @cached_property
    def sides(self) -> list[tuple[Edge, Room | None, Room | None]]:
        """Each edge, with the rooms on its left and right. None is the open air."""
        left, right = (
            self.rooms_at([axis.point(axis.length_m / 2, left_m) for axis in self.axes.values()])
            for left_m in (BESIDE_M, -BESIDE_M)
        )
        return list(zip(self.edges, left, right, strict=True))

    @cached_property
    def borders(self) -> dict[UUID, list[tuple[Edge, Room | None]]]:
        """The edges round each room, with what lies beyond each."""
        found = defaultdict(list)
        for edge, left, right in self.sides:
            for room, beyond in ((left, right), (right, left)):
                if room and room is not beyond:
                    found[room.id].append((edge, beyond))
        return found

    @cached_property
    def openings_in(self) -> dict[UUID, list[Opening]]:
        found = defaultdict(list)
        for opening in self.floor.openings:
            found[opening.wall].append(opening)
        return found

    def neighbours(self, room: Room) -> list[Room]:
        return list({beyond.id: beyond for _, beyond in self.borders[room.id] if beyond}.values())
