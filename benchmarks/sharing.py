"""Publishing, and a visitor's first visit on a phone."""

from dataclasses import replace
from functools import partial
from typing import Any

from benchmarks.buildings import buildings
from benchmarks.goals import Run
from benchmarks.serving import Site, drawn, throw_away_site
from benchmarks.timing import brief
from planlift.model.floor import Building, Floor
from tests.editing.editor import PHONE
from tests.sharing.owner import Owner

RECEIVED_BYTES = 'performance.getEntriesByType("resource").reduce((sum, each) => sum + each.transferSize, 0)'


def _with_a_hidden_room(floor: Floor) -> Floor:
    smallest = min(floor.rooms, key=lambda room: room.area_m2)
    return replace(floor, rooms=tuple(replace(room, hidden=room is smallest) for room in floor.rooms))


def _visit(site: Site, building: Building) -> dict[str, str]:
    def fetch(path: str, **query: Any) -> None:
        headers = {"Authorization": f"Link {url.split('#')[1]}"}
        page.request.get(f"/api/shared/{path}/", params=query, headers=headers, fail_on_status_code=True)

    def show_plan() -> None:
        page.goto(url)
        drawn(page, "Floor plan")

    def show_model() -> None:
        page.get_by_role("button", name="3D").click()
        drawn(page, "3D model")

    floors = tuple(map(_with_a_hidden_room, building.floors))
    building_id, (_, member) = site.installation.add_building(
        replace(building, floors=floors), ("viewer", "owner")
    )
    owner = Owner(site.visitor, member["token"], building_id)
    owner.send("GET", f"buildings/{building_id}/sharing")
    with site.worker():
        costs = {"Publishing": site.timed(owner.publish)}
        costs["Then, until the worker has prepared its plans and models"] = site.timed(site.drain)
        owner.send("PATCH", f"floors/{floors[0].id}/level", name="Ground floor")
        costs["Publishing again, with one floor changed"] = site.timed(owner.publish)
        site.drain()
    url = owner.link()["url"]
    start, end = (str(max(floors[index].rooms, key=lambda room: room.area_m2).id) for index in (-1, 0))
    route, search = partial(fetch, "route", start=start, end=end), partial(fetch, "search", q="office")
    with site.page(None, **PHONE) as page:
        costs["First: the map, until drawn"] = site.timed(show_plan)
        received = {"Fetched for the map": f"{page.evaluate(RECEIVED_BYTES) / 1000:,.0f} kB"}
        costs |= {"First: a route": site.timed(route), "A route": site.timed(route, 5)}
        costs |= {"First: a search": site.timed(search), "A search": site.timed(search, 5)}
        costs["First: every floor in 3D, with no GPU"] = site.timed(show_model)
    return brief(costs) | received


def measure(run: Run) -> None:
    with throw_away_site() as site:
        run.tabulate("Sharing", buildings(run), partial(_visit, site))
