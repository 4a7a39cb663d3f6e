"""What keeps the work on a large floor in proportion to its size."""

import gc

import pytest
import shapely

from planlift.model.garbage import uncollected
from planlift.model.memo import MOST_RESULTS, shapes_of


def test_more_shapes_than_a_step_remembers_are_still_found_again():
    points = shapely.points([(index, 0) for index in range(MOST_RESULTS + 1)])
    first, again = shapes_of(points), shapes_of(points)
    assert all(one is other for one, other in zip(first, again, strict=True))


def test_the_garbage_collector_is_left_as_it_was_found():
    @uncollected()
    def fail():
        with uncollected():
            pass
        assert not gc.isenabled()
        raise KeyError

    with pytest.raises(KeyError):
        fail()
    assert gc.isenabled()
