"""Every screen of the editor, at desktop and phone width: no serious axe-core violation, and no overflow."""

import pytest
from playwright.sync_api import expect

from launcher.frontend import FRONTEND
from tests.editing.editor import PHONE
from tests.editing.tracing import room_at

SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"], preload: false })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`)"""


@pytest.mark.parametrize(("device", "options"), [("desktop", {}), ("phone", PHONE)])
def test_screens(open_floor, screenshot, device, options):
    [editor] = open_floor(**options)
    page = editor.page
    page.evaluate((FRONTEND / "node_modules/axe-core/axe.min.js").read_text())
    tap = page.touchscreen.tap if options else page.mouse.click

    def look(name):
        screenshot(page, f"editor-{device}-{name}")
        assert page.evaluate(SERIOUS) == [], name
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]

    editor.button("Layers").click()
    editor.button("Start").click()
    look("review")
    page.get_by_label("Walls").uncheck()
    editor.button("Layers").click()
    editor.press("Escape", "f")
    page.wait_for_timeout(300)
    # A hidden wall cannot be picked, so the room beside it is.
    tap(*editor.pixels((2.88, 3.3))[0])
    expect(editor.details.get_by_role("heading")).to_have_text("Kitchen")
    editor.button("Select more").click()
    for chosen in ("2 rooms", "Kitchen"):
        tap(*editor.pixels((6, 2))[0])
        expect(editor.details.get_by_role("heading")).to_have_text(chosen)
    editor.button("Select more").click()
    editor.press("Shift+L")
    page.get_by_label("Walls").check()
    editor.press("Shift+L", "t")
    look("room-and-table")

    editor.button("Close the table").click()
    editor.button("Wall").click()
    for pixel in editor.pixels((8, 0), (8, 4)):
        tap(*pixel)
    floor = editor.saved()
    assert room_at(floor, 9, 1) != room_at(floor, 7, 1)
    editor.button("History").click()
    expect(editor.region("History")).to_contain_text("Drew a wall")
    look("history")
    editor.press("h", "k")
    editor.click((0.1, 3), (2.9, 3))
    look("scale")
    editor.press("Escape", "Escape", "?")
    look("help")
