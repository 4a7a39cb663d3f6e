"""Selecting without keys, and typed or pasted text that must not be lost or misplaced."""

import pytest
from playwright.sync_api import expect

from tests.editing.editor import Editor, estimated_house
from tests.editing.tracing import room_at


@pytest.fixture
def editor(installation, browser):
    floor_id, [member] = installation.add_floor(estimated_house())
    with installation.page(browser, member["session"]) as page:
        yield Editor(page, floor_id, member["username"]).open()


def test_walls_are_gathered_by_clicks_and_a_box_with_no_key_held(editor):
    heading = editor.details.get_by_role("heading")
    editor.click((0, 1))
    editor.button("Select more").click()
    editor.click((10, 1))
    expect(heading).to_have_text("2 walls")
    editor.drag((5, 1), (7, -0.3))
    expect(heading).to_have_text("1 door, 2 walls")
    editor.button("Clear the selection").click()
    editor.click((0, 1))
    expect(editor.button("Select more")).to_have_attribute("aria-pressed", "false")


def test_text_in_a_field_is_saved_when_the_page_is_left(editor):
    page = editor.page
    page.goto("/")
    page.get_by_role("link", name="Town hall").click()
    page.get_by_role("link", name="Ground floor").click()
    editor.stage.wait_for()
    for name, away, back in (("Pantry", page.go_back, page.go_forward), ("Larder", page.reload, None)):
        editor.region("Rooms").get_by_role("button").last.click()
        editor.details.get_by_label("Name", exact=True).fill(name)
        away()
        if back:
            back()
        expect(editor.region("Rooms")).to_contain_text(name)
    assert room_at(editor.saved(), 1, 1).name == "Larder"


def test_a_pasted_cell_with_a_line_break_stays_one_cell(editor):
    editor.press("t")
    editor.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    cells = '"Great\n""Oak"" hall"\thall\r\n"A" kitchen\tkitchen\r\n'
    editor.page.evaluate("(cells) => navigator.clipboard.writeText(cells)", cells)
    editor.page.get_by_label("Name of Hall").fill("Half typ")
    editor.press("Control+v")
    editor.button("Close the table").click()
    rooms = sorted((room.name, room.use) for room in editor.saved().rooms)
    assert rooms == [('"A" kitchen', "kitchen"), ('Great "Oak" hall', "hall")]


def test_shortcuts_work_on_a_cyrillic_keyboard(editor):
    editor.stage.dispatch_event("keydown", {"key": "\N{CYRILLIC SMALL LETTER TSE}", "code": "KeyW"})
    expect(editor.button("Wall")).to_have_attribute("aria-pressed", "true")
