"""Each kind of edit on two 300-room floors, in the library: apply, diff, and the shapes of the walls."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random
from uuid import uuid4

import numpy as np

from benchmarks.goals import Run
from benchmarks.timing import duration, spread, timed
from planlift.editing import InvalidEdit, Operation, apply, diff, replay, touched_by
from planlift.editing import operations as op
from planlift.model import memo
from planlift.model.axis import axes
from planlift.model.floor import Floor
from planlift.model.rooms import form_rooms
from planlift.model.shapes import wall_shapes
from planlift.review import worklist
from tests.export.buildings import grid_floor
from tests.known_floors import floor_of, with_openings

REPEATS = 20


def corridor_floor() -> Floor:
    """Five wings of sixty offices. Each wing's corridor borders over sixty walls."""
    segments = []
    xs = [3.0 * index for index in range(31)]
    for wing in range(5):
        ys = [20.0 * wing + y for y in (0, 5, 7, 12)]
        segments += [(complex(a, y), complex(b, y), 0.2) for y in ys for a, b in pairwise(xs)]
        for row, (a, b) in enumerate(pairwise(ys)):
            segments += [(complex(x, a), complex(x, b), 0.1) for x in (xs[::30] if row == 1 else xs)]
    floor: Floor = with_openings(floor_of(segments), np.random.default_rng(0))
    return floor


def edits(floor: Floor, random: Random) -> dict[str, Operation]:
    wall, room = random.choice(floor.walls), random.choice(floor.rooms)
    axis, by = axes(floor)[wall.id], (random.uniform(-0.2, 0.2), random.uniform(-0.2, 0.2))
    start, end = axis.point(0.3), axis.point(0.3, 4)
    return {
        "Move a wall": op.MoveWall(wall.id, by),
        "Drag a junction": op.MoveJunction(wall.start, (axis.start.real + by[0], axis.start.imag + by[1])),
        "Draw a wall": op.DrawWall(uuid4(), (start.real, start.imag), (end.real, end.imag)),
        "Delete a wall": op.Delete((wall.id,)),
        "Add an opening": op.AddOpening(uuid4(), wall.id, (start.real, start.imag)),
        "Rename a room": op.EditRooms((room.id,), name="Office"),
    }


def _draw(floor: Floor) -> list[object]:
    """A wall's shape makes its openings only when they are asked for."""
    return [shape.openings for shape in wall_shapes(floor)]


def round_trip(floor: Floor, operation: Operation) -> None:
    after = apply(floor, operation)
    touched_by(operation, diff(floor, after))
    _draw(after)


def undo(before: Floor, after: Floor) -> None:
    undone = replay(after, diff(after, before))
    _ = diff(after, undone).touched
    _draw(undone)


def large_floors() -> dict[str, Floor]:
    return {"A crooked grid": grid_floor(20, 15), "Five corridors": corridor_floor()}


def _steps(floor: Floor) -> dict[str, str]:
    memo.forget()
    first = timed(lambda: _draw(form_rooms(replace(floor))))
    random = Random(0)
    runs: dict[str, list[float]] = {name: [] for name in edits(floor, random)}
    for name, seconds in runs.items():
        for _ in range(REPEATS):
            with suppress(InvalidEdit):
                seconds.append(timed(partial(round_trip, floor, edits(floor, random)[name])).wall_s)
    changed = [apply(floor, edits(floor, random)["Delete a wall"]) for _ in range(REPEATS)]
    runs["Undo"] = [timed(partial(undo, floor, after)).wall_s for after in changed]
    runs["The worklist"] = [timed(partial(worklist, after)).wall_s for after in changed]
    spreads = {name: spread(seconds) for name, seconds in runs.items()}
    return {"A floor's first derivation in a process": duration(first.wall_s)} | spreads


def measure(run: Run) -> None:
    run.tabulate("Edit: median, 95th percentile", large_floors(), _steps)
