"""What is asked of one edge agrees with what is derived for the whole floor."""

from dataclasses import replace

import numpy as np

from planlift.model.axis import axes, axis_of_edge, nearest_edge
from planlift.model.outlines import clear_span, clear_spans
from tests.known_floors import floor_of, grid


def test_one_edge_of_a_floor_with_curved_walls():
    random = np.random.default_rng(0)
    floor = floor_of(grid(random, 4, 3))
    bulges = random.choice([0, 0, 0.3, -0.5], len(floor.walls)).tolist()
    floor = replace(floor, walls=tuple(replace(w, bulge=b) for w, b in zip(floor.walls, bulges, strict=True)))
    axis_of, clear_of = axes(floor), clear_spans(floor)

    for wall in floor.walls:
        assert axis_of_edge(floor, wall) == axis_of[wall.id]
        assert clear_span(floor, wall) == clear_of[wall.id]
    for point in (random.uniform(-2, 18, (300, 2)) @ (1, 1j)).tolist():
        nearest = min(axis_of, key=lambda edge: axis_of[edge].distance_m(point))
        assert nearest_edge(floor, point)[0].id == nearest
