"""A file's floors are stacked by their titles. Recognition is scripted."""

from dataclasses import replace

import pytest

from planlift.web.buildings.pinned import pin
from planlift.web.buildings.stacking import set_ground, set_heights, set_order
from tests.web.jobs import pages, recognition, run_waiting, send
from tests.web.support import two_rooms

__all__ = ["recognition"]


def titled(*titles):
    return [lambda sheet, progress, title=title: (replace(two_rooms(), name=title),) for title in titles]


def stack(project):
    pinned = pin(project.first_building)
    return [floor.name for floor in pinned.floors], pinned.ground


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        (["First floor", "Basement", "Ground floor"], (["Basement", "Ground floor", "First floor"], 1)),
        (["Level 2", "Level 1"], (["Level 1", "Level 2"], 0)),
        (["Level 2", "Level 1", "Site"], (["Level 2", "Level 1", "Site"], 0)),
    ],
)
def test_titles_stack_a_files_pages(api, project, recognition, titles, expected):
    recognition(*titled(*titles))
    send(api, project, pages(len(titles)), "Set.tif")
    assert stack(project) == expected


def test_another_files_floors_keep_their_place(api, project, recognition):
    recognition(*titled("Level 5", "Level 1", "Basement"))
    send(api, project, pages(1), "One.tif")
    send(api, project, pages(2), "Two.tif")
    assert stack(project) == (["Level 5", "Basement", "Level 1"], 0)


@pytest.mark.parametrize(
    ("arrange", "expected"),
    [
        (lambda low, high, by: set_order(low.building, [high.id, low.id], by), (["Level 2", "Level 1"], 0)),
        (lambda low, high, by: set_ground(low.building, high.id, by), (["Level 1", "Level 2"], 1)),
        (lambda low, high, by: set_heights(high, {"elevation_m": 5.0}, by), (["Level 1", "Level 2"], 0)),
    ],
)
def test_what_a_person_arranged_stays(api, project, owner, recognition, arrange, expected):
    def recognise(numbers):
        api.post(f"/api/uploads/{upload.id}/recognise/", {"pages": numbers}, "application/json")
        run_waiting()

    recognition(*titled("Level 1", "Level 2", "Basement"))
    upload = send(api, project, pages(3), "Set.tif", start="none")
    recognise([1, 2])
    arrange(*project.first_building.floors.all(), owner)
    recognise([3])
    assert stack(project) == ([*expected[0], "Basement"], expected[1])
