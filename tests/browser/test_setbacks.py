"""What a page says and keeps when a file, an address or a request is no good, or the screen is small."""

import pytest
from playwright.sync_api import expect

from tests.browser.controls import button, press, region
from tests.browser.installation import PHONE
from tests.browser.projects import row
from tests.buildings.towers import offices, tower


@pytest.fixture
def site(installation, browser):
    """An owner's page, and the address of a building of three floors."""
    building_id, [_, owner] = installation.add_building(tower(offices(), 3), ("viewer", "owner"))
    with installation.page(browser, owner["session"]) as page:
        yield page, f"/buildings/{building_id}"


def test_retry_is_offered_for_a_lost_connection_and_not_for_a_folder(site, tmp_path):
    page, _ = site
    (folder := tmp_path / "Plans").mkdir()
    (file := tmp_path / "Ground.png").write_bytes(b"on its way")
    page.goto("/")
    page.get_by_role("link", name="Town hall").click()
    box = page.get_by_text("Drop floor plans here").bounding_box()
    page.route("**/uploads/", lambda route: route.abort())
    dragged = {"items": [], "files": [str(folder), str(file)], "dragOperationsMask": 1}
    mouse = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": step, "x": box["x"], "y": box["y"], "data": dragged})
    expect(row(page, "Ground.png")).to_contain_text("cannot be reached")
    expect(row(page, "Plans")).to_contain_text("This is a folder")
    expect(button(row(page, "Plans"), "Retry")).to_have_count(0)
    page.unroute("**/uploads/")
    with page.expect_response(lambda response: response.status == 201):
        press(row(page, "Ground.png"), "Retry")
    press(page, "Actions for Ground.png")
    press(page, "Delete")
    press(page, "Delete upload")
    expect(row(page, "Ground.png")).to_have_count(0)


def test_failed_requests_say_why_and_can_be_tried_again(site):
    page, building = site
    page.route("**/model/*", lambda route: route.fulfill(status=409, json={"detail": "Not just now."}))
    page.route("**/rooms/", lambda route: route.fulfill(status=429, json={"detail": "Too many."}))
    page.goto(building)
    failures = [page.get_by_role("alert").filter(has_text=words) for words in ("Too many.", "Not just now.")]
    for failure in failures:
        expect(failure).to_be_visible()
    page.unroute_all()
    for failure in failures:
        press(failure, "Try again")
        expect(failure).to_have_count(0)

    press(page, "Place")
    page.get_by_label("Country").fill("Denmark")
    press(page, "Save address")
    expect(region(page, "Address").get_by_role("alert")).to_contain_text("two")

    page.goto(f"{building}/and/more")
    expect(page.get_by_role("heading", name="There is no page at this address")).to_be_visible()


def test_signing_in_again_leads_back_to_the_same_view(site):
    page, building = site
    page.goto(f"{building}?view=2d")
    expect(region(page, "Floor plan")).to_have_attribute("aria-busy", "false")
    page.context.clear_cookies(name="planlift_session")
    press(page, "Areas")
    page.wait_for_url(lambda url: "/accounts/login/" in url and url.endswith("tab%3Dareas"))


def test_quick_hands_lose_neither_a_search_nor_the_focus(site):
    page, building = site
    page.goto(f"{building}?view=2d")
    page.get_by_role("combobox", name="Find a room").press_sequentially("corridor\n")
    expect(region(page, "Selected room")).to_contain_text("Corridor")

    opener = button(page, "Actions for Level 1")
    for leave in ("Escape", "Enter"):
        opener.press("Enter")
        button(page, "Name, height and elevation").press("Enter")
        expect(page.get_by_role("textbox", name="Name")).to_be_focused()
        page.keyboard.press(leave)
        expect(opener).to_be_focused()

    for _ in range(2):
        press(page, "Move Level 0 up")
    expect(page.locator(".level strong")).to_have_text(["Level 0", "Level 2", "Level 1"])


def test_menus_and_a_route_s_start_come_into_view_on_a_phone(site):
    page, building = site
    page.set_viewport_size(PHONE)
    page.goto(f"{building}?view=2d&tab=routes")
    page.get_by_role("combobox", name="From", exact=True).fill("corridor")
    page.get_by_role("listbox").get_by_role("option").filter(has_text="Level 2").click()
    expect(page.get_by_label("Floor shown").locator(":checked")).to_have_text("Level 2")
    press(page, "Floors")
    press(page, "Actions for Level 0")
    expect(button(page, "Move to another building")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Open floor").click()
    press(page, "Other floors")
    expect(page.get_by_role("link", name="Level 1")).to_be_in_viewport(ratio=1)
