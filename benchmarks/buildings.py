"""Routes, search and the 3D model of a house and of a tall building, through the API and the browser."""

from dataclasses import replace
from functools import partial
from random import Random

from benchmarks.drawings import FLOOR, HOUSE, SEED
from benchmarks.goals import Run
from benchmarks.serving import Site, drawn, throw_away_site
from benchmarks.timing import brief, timed
from planlift.buildings.align import align
from planlift.model.floor import Building
from tests.buildings.towers import generated, tower


def buildings(run: Run) -> dict[str, Building]:
    return {
        HOUSE.title: tower(generated(SEED, HOUSE.rooms), 2),
        f"{run.floors} floors of {FLOOR.title}": tower(generated(SEED, FLOOR.rooms), run.floors),
    }


def _requests(site: Site, building: Building) -> dict[str, str]:
    def route() -> None:
        start, end = chance.sample(reached, 2)
        ask(f"{path}/route", params={"start": start, "end": end})

    def search() -> None:
        ask(f"projects/{stored['project']}/search", params={"q": f"office {chance.randrange(1, 30)}"})

    def model() -> None:
        ask(f"{path}/model")

    def show() -> None:
        page.goto(f"/{path}")
        drawn(page, "3D model")

    # A viewer's page starts no alignment, which would be timed with the model.
    building_id, (viewer, editor) = site.installation.add_building(building, ("viewer", "editor"))
    ask, path, chance = partial(site.ask, viewer), f"buildings/{building_id}", Random(0)
    costs = {"First: reading every floor": site.timed(lambda: ask(path))}
    costs["First: nearest exits, with every graph"] = site.timed(lambda: ask(f"{path}/exits"))
    stored, reached = ask(path).json(), list(ask(f"{path}/exits").json()["exits"])
    costs["A route"] = site.timed(route, 20)
    costs["First: a search, with its index"] = site.timed(search)
    costs["A search"] = site.timed(search, 20)
    costs["First: the 3D model, with no worker to make its meshes"] = site.timed(model)
    costs["The 3D model, as one file"] = site.timed(model, 3)
    with site.page(viewer) as page:
        costs["The building's page, until drawn with no GPU"] = site.timed(show)
    edit = {"operation": {"op": "mark_checked"}}
    site.ask(editor, f"floors/{stored['floors'][1]['id']}/edits", "POST", data=edit)
    costs["After an edit: a route"] = site.timed(route)
    costs["After an edit: the 3D model"] = site.timed(model)
    other_id, (viewer,) = site.installation.add_building(
        tower(building.floors[0], len(building.floors)), ("viewer",)
    )
    with site.worker():
        site.ask(viewer, f"buildings/{other_id}")
        costs["First: the 3D model, once a worker has made its meshes"] = site.timed(
            lambda: site.ask(viewer, f"buildings/{other_id}/model")
        )
    # The table's memory is the server's, and this is done here.
    aligning = timed(lambda: align(building.floors[1], building.floors[0]))
    costs["Aligning two floors, in the library"] = replace(aligning, peak_mb=0)
    return brief(costs)


def measure(run: Run) -> None:
    with throw_away_site() as site:
        run.tabulate("A building", buildings(run), partial(_requests, site))
