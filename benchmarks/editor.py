"""The editor on two 300-room floors, worked with the mouse in Chromium."""

import re
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from benchmarks.editing import large_floors
from benchmarks.goals import Run
from benchmarks.serving import Site, appeared, throw_away_site
from benchmarks.timing import duration, spread
from planlift.model.axis import axes
from planlift.model.floor import Floor
from tests.editing.editor import Editor

# Notes, by the page's own clock, when each revision is first painted and when the last input came.
WATCH = """
window.painted = new Map();
for (const type of ["pointerup", "keydown"])
    addEventListener(type, (event) => (window.acted = event.timeStamp), true);
new MutationObserver(([{ target }]) => {
    if (!painted.has(target.dataset.revision)) painted.set(target.dataset.revision, performance.now());
}).observe(document, { subtree: true, attributeFilter: ["data-revision"] });
"""
# An edit that is refused, or a click that hits nothing, paints no revision and is not counted.
LAST_EDIT = """() => {
    const trip = performance.getEntriesByType("resource").findLast(({ name }) => /(edits|undo).$/.test(name));
    const paint = Math.max(...painted.values()) - acted;
    performance.clearResourceTimings();
    return trip && paint > 0 ? [trip.duration / 1000, paint / 1000] : null;
}"""
# As a quick person works. The worklist and the floor's summary are fetched again meanwhile.
PAUSE_S = 1.2
EDITS = 20


def edit(editor: Editor, floor: Floor, random: Random, number: int) -> None:
    """In turn: move a wall, draw one, erase one, place a pin and undo. Each is at another wall."""
    axis = axes(floor)[floor.walls[number].id]
    on, beside, across = (
        (point.real, point.imag)
        for point in (axis.point(axis.length_m - 0.7, left_m) for left_m in (0, random.uniform(0.7, 1), 2.5))
    )
    editor.press("Escape", "Escape", "vwepv"[number % 5])
    match number % 5:
        case 0:
            editor.drag(on, beside, holding="Control")
        case 1:
            editor.drag(on, across, holding="Alt")
        case 2 | 3:
            editor.click(on)
        case 4:
            editor.press("Control+z")


def _work(site: Site, floor: Floor) -> dict[str, str]:
    floor_id, [member] = site.installation.add_floor(floor)
    with site.page(member) as page:
        page.add_init_script(WATCH)
        page.goto(f"/floors/{floor_id}")
        appeared(page, "[data-revision]")
        first_ms, editor = page.evaluate("painted.get('1')"), Editor(page, floor_id, member["username"])
        expect(editor.review).to_have_attribute("aria-busy", "false")

        random, times_s = Random(0), []
        floor = replace(floor, walls=tuple(random.sample(floor.walls, len(floor.walls))))
        for number in range(EDITS):
            with (
                suppress(PlaywrightTimeout),
                page.expect_response(re.compile("/(edits|undo)/$"), timeout=3000),
            ):
                edit(editor, floor, random, number)
            time.sleep(PAUSE_S)
            if last_s := page.evaluate(LAST_EDIT):
                times_s.append(last_s)
    trips_s, paints_s = zip(*times_s, strict=True)
    return {
        "First draw": duration(first_ms / 1000),
        "Round trip: median, 95th percentile": spread(trips_s),
        "Input to paint: median, 95th percentile": spread(paints_s),
        "Edits made": str(len(times_s)),
    }


def measure(run: Run) -> None:
    with throw_away_site() as site:
        run.tabulate("In the editor", large_floors(), partial(_work, site))
