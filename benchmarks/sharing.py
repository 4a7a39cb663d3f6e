"""Times publishing, and a visitor's first visit on a phone, for a house and for 20 floors of 300 rooms.

Run from the repository root: ./run python -m benchmarks.sharing
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from playwright.sync_api import Browser, expect

from benchmarks.editor import server_cpu_ms, throw_away_installation
from planlift.model.floor import Building
from tests.browser.installation import Installation
from tests.buildings.towers import generated, tower
from tests.editing.test_browser_screens import PHONE
from tests.sharing.owner import Owner

PATIENCE_MS = 600_000
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
RECEIVED_BYTES = 'performance.getEntriesByType("resource").reduce((sum, each) => sum + each.transferSize, 0)'


def with_a_hidden_room(rooms: int, floors: int) -> Building:
    floor = generated(0, rooms)
    smallest = min(floor.rooms, key=lambda room: room.area_m2)
    marked = tuple(replace(room, hidden=room is smallest) for room in floor.rooms)
    building: Building = tower(replace(floor, rooms=marked), floors)
    return building


def measure(installation: Installation, browser: Browser, building: Building) -> None:
    def timed(title: str, work: Callable[[], object]) -> None:
        started, cpu_ms = time.perf_counter(), server_cpu_ms(installation)
        work()
        wall_ms = 1000 * (time.perf_counter() - started)
        print(f"{title:<44}{wall_ms:10.0f}{server_cpu_ms(installation) - cpu_ms:15.0f}", flush=True)

    def fetch(path: str, **query: Any) -> Any:
        headers = {"Authorization": f"Link {url.split('#')[1]}"}
        return page.request.get(f"/api/shared/{path}/", params=query, headers=headers)

    def drawn(label: str) -> None:
        page.locator(f'[aria-label="{label}"][aria-busy="false"]').wait_for(timeout=PATIENCE_MS)
        page.evaluate(TWO_FRAMES)

    def show_plan() -> None:
        page.goto(url)
        drawn("Floor plan")

    def show_model() -> None:
        page.get_by_role("button", name="3D").click()
        drawn("3D model")

    building_id, (_, member) = installation.add_building(building, ("viewer", "owner"))
    with installation.page(browser) as owners_page, installation.page(browser, **PHONE) as page:
        owner = Owner(owners_page, member["token"], building_id)
        owner.send("GET", f"buildings/{building_id}/sharing")
        timed("publishing", owner.publish)
        owner.send("PATCH", f"floors/{building.floors[0].id}/level", name="Ground floor")
        timed("publishing again, with one floor changed", owner.publish)
        url = owner.link()["url"]
        timed("first: the map, until drawn", show_plan)
        print(f"{'  kB received':<44}{page.evaluate(RECEIVED_BYTES) / 1000:10.0f}")
        start = max(building.floors[-1].rooms, key=lambda room: room.area_m2).id
        end = max(building.floors[0].rooms, key=lambda room: room.area_m2).id
        for title in ("first: a route", "a route"):
            timed(title, lambda: fetch("route", start=str(start), end=str(end)).json()["legs"])
        for title in ("first: a search", "a search"):
            timed(title, lambda: fetch("search", q="office").json()["count"])
        timed("first: one floor's 3D file", lambda: fetch("model", floor=str(building.floors[0].id)))
        timed("first: all floors in 3D, drawn in software", show_model)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--floors", type=int, default=20)
    sizes = ((10, 1), (300, parser.parse_args().floors))
    expect.set_options(timeout=PATIENCE_MS)
    with throw_away_installation() as (installation, browser):
        for rooms, floors in sizes:
            building = with_a_hidden_room(rooms, floors)
            title = f"{floors} x {len(building.floors[0].rooms)} rooms"
            print(f"\n{title:<44}{'wall ms':>10}{'server CPU ms':>15}")
            measure(installation, browser, building)


if __name__ == "__main__":
    main()
