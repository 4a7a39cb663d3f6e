"""What is asked of one edge agrees with what is derived for the whole floor."""

from dataclasses import replace

import numpy as np

from planlift.model.axis import axes
from planlift.model.outlines import clear_spans
from planlift.model.split import EdgeEditor
from tests.known_floors import floor_of, grid


def test_an_editor_knows_each_edge_of_a_floor_with_curved_walls_as_they_are_split():
    random = np.random.default_rng(0)
    floor = floor_of(grid(random, 4, 3))
    bulges = random.choice([0, 0, 0.3, -0.5], len(floor.walls)).tolist()
    floor = replace(floor, walls=tuple(replace(w, bulge=b) for w, b in zip(floor.walls, bulges, strict=True)))
    editor = EdgeEditor(floor)
    for point in (random.uniform(0, 12, (12, 2)) @ (1, 1j)).tolist():
        editor.junction_near(point)
    before, floor = floor, editor.floor()
    axis_of, clear_of = axes(floor), clear_spans(floor)

    assert len(floor.walls) - len(before.walls) == len(floor.junctions) - len(before.junctions) > 8
    for wall in floor.walls:
        assert editor.axis(wall) == axis_of[wall.id]
        assert editor.clear_span(wall) == clear_of[wall.id]
    for point in (random.uniform(-2, 18, (300, 2)) @ (1, 1j)).tolist():
        nearest = min(axis_of, key=lambda edge: axis_of[edge].distance_m(point))
        assert editor.nearest(point).id == nearest
