import pytest

from planlift.labels.storeys import ground_index, lowest_first
from planlift.model.floor import Floor


@pytest.mark.parametrize(
    ("titles", "ground"),
    [
        (
            ["Second Basement", "Basement", "GROUND FLOOR", "Mezzanine", "First Floor", "2nd Floor", "Attic"],
            2,
        ),
        (["Lower Ground Floor", "Ground Floor", "Upper Floor"], 1),
        (["Level B2", "Level -1", "Level 0", "Level 2", "Level 10"], 2),
        (["2. UG", "Kellergeschoss", "Erdgeschoss", "1. OG", "Zweites Obergeschoss", "Dachgeschoss"], 2),
        (["Sous-sol", "Rez de Chaussée", "1er étage", "Deuxième étage", "Combles"], 1),
        (["Planta sótano", "Planta baja", "Planta primera", "Planta 2ª"], 1),
        (["FLOOR 1", "FLOOR 2"], 0),
    ],
)
def test_titles_put_floors_in_order(titles, ground):
    floors = lowest_first([Floor(name=title) for title in sorted(titles, reverse=True)])
    assert ([floor.name for floor in floors], ground_index(floors)) == (titles, ground)


@pytest.mark.parametrize(
    "titles",
    [
        ["Floor 2", "", "Floor 1"],
        ["Floor 2", "Floor 1", "Floor 1"],
        ["Floors 3 to 5", "Floor 1"],
        ["Level 4", "Set.pdf, page 2", "Level 6"],
    ],
)
def test_floors_stay_as_they_come_unless_each_names_its_own_storey(titles):
    assert [floor.name for floor in lowest_first([Floor(name=title) for title in titles])] == titles
