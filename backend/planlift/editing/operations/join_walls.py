"""Make one wall of two."""

from dataclasses import replace
from uuid import UUID

from planlift.editing.errors import InvalidEdit
from planlift.editing.hanging import transferred
from planlift.editing.limits import check_length
from planlift.editing.lookup import drop, edges_of, find_all, put
from planlift.editing.operation import Operation
from planlift.editing.operations.bend_wall import bulge_through
from planlift.model.axis import Axis, axes
from planlift.model.floor import Floor


class JoinWalls(Operation, frozen=True):
    """The two must meet where nothing else does. The longer keeps its ID and thickness.

    Straight walls become one straight wall, and halves of an arc become the arc again.
    """

    walls: tuple[UUID, UUID]

    def draft(self, floor: Floor) -> Floor:
        axis_of = axes(floor)
        pair = sorted(find_all(floor.walls, self.walls, "wall"), key=lambda wall: -axis_of[wall.id].length_m)
        kept, gone = pair[0], pair[-1]
        shared = {kept.start, kept.end} & {gone.start, gone.end}
        if len(shared) != 1:
            raise InvalidEdit("Only two walls that meet at one end can be joined.")
        joint = shared.pop()
        if sum(joint in (edge.start, edge.end) for edge in edges_of(floor)) > 2:
            raise InvalidEdit("These walls cannot be joined, since another wall or divider meets them there.")
        far = gone.end if gone.start == joint else gone.start
        ids = (far, joint, kept.end) if kept.start == joint else (kept.start, joint, far)
        start, middle, end = (junction.place for junction in find_all(floor.junctions, ids, "junction"))
        check_length(abs(end - start))
        bulge = bulge_through(start, middle, end) if kept.bulge and gone.bulge else 0.0
        axis = Axis(start, end, bulge)
        openings = [
            transferred(opening, axis_of[opening.wall], kept.id, axis)
            for opening in floor.openings
            if opening.wall in self.walls
        ]
        wall = replace(kept, start=ids[0], end=ids[2], bulge=bulge, confidence=1.0)
        return drop(put(floor, [wall, *openings]), [gone.id])

    def describe(self, floor: Floor) -> str:
        return "Joined two walls"

    def subjects(self) -> tuple[UUID | str, ...]:
        return self.walls
