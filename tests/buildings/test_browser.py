"""A building's page in Chromium: the stack, downloads, areas, routes and the map."""

import json
import math
import re
import zipfile
from dataclasses import replace
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from planlift.model.elements import Pin
from planlift.model.floor import Building
from tests.browser.controls import button, drag
from tests.buildings.towers import offices, redrawn, room, tower


def stored(page):
    return page.request.get(f"/api{urlsplit(page.url).path}/").json()


def on_stage(page, label, data):
    """What a view says of its own pixels, once it is drawn, as places on the page."""
    pane = page.get_by_role("region", name=label, exact=True)
    expect(pane).to_have_attribute("aria-busy", "false")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    box, stage = pane.bounding_box(), pane.locator(f"[data-{data}]")
    return np.array(json.loads(stage.get_attribute(f"data-{data}"))) + np.array([box["x"], box["y"]])


def click_plan(page, x_m, y_m):
    origin, east, north = on_stage(page, "Floor plan", "frame")
    page.mouse.click(*(origin + x_m * (east - origin) + y_m * (north - origin)))


def act(page, floor, action):
    button(page, f"Actions for {floor}").click()
    button(page, action).click()


def test_floors_align_stack_and_show_in_3d(open_building, screenshot):
    turned = replace(redrawn(offices(), 1.3, math.pi / 2, 9j), name="First")
    page = open_building(Building(floors=(replace(offices(), name="Ground"), turned)))
    assert stored(page)["floors"][1]["scale_source"] == "user"
    expect(page.get_by_text("2 of 2 linked")).to_be_visible()

    act(page, "First", "Copy as the floor above")
    page.get_by_role("textbox", name="Name").fill("Cellar")
    button(page, "Copy").click()
    names = page.locator(".level strong")
    for order in (["First", "Cellar", "Ground"], ["First", "Ground", "Cellar"]):
        button(page, "Move Cellar down").click()
        expect(names).to_have_text(order)
    act(page, "Ground", "Make it the ground floor")
    expect(page.locator(".level").last).to_contain_text(re.compile(r"Basement.*3\.00\sm assumed"))
    act(page, "Ground", "Name, height and elevation")
    page.get_by_label("Height to the ceiling").fill("3,8 m")
    button(page, "Save").click()
    expect(page.locator(".level").first).to_contain_text(re.compile(r"\+4\.00\sm · "))

    page.get_by_label("Colour rooms by").select_option("department")
    expect(page.get_by_role("list", name="Legend").get_by_role("listitem")).to_have_count(2)
    model = page.get_by_role("region", name="3D model")
    expect(model).to_have_attribute("aria-busy", "false")
    screenshot(page, "building")
    page.get_by_label("Floor shown").select_option(label="Ground")
    box = model.bounding_box()
    # Walls hide part of the floor from this side, so go across the model until a room is hit.
    for share in np.linspace(0.35, 0.65, 16):
        page.mouse.click(box["x"] + 0.4 * box["width"], box["y"] + share * box["height"])
        if "room=" in page.url:
            break
    expect(page.get_by_role("region", name="Selected room")).to_contain_text("Ground")


def test_two_point_pairs_move_a_floor_over_the_ghost(open_building):
    page = open_building(tower(offices(), 2))
    act(page, "Level 1", "Align by two points")
    for x_m, y_m in [(0.1, 2.1), (4.1, 2.1), (11.9, 5.9), (15.9, 5.9)]:
        click_plan(page, x_m, y_m)
    with page.expect_response("**/floors/*/align/"):
        button(page, "Align").click()
    upper = stored(page)["floors"][1]
    assert (upper["alignment"], upper["to_building"]) == (
        "by_hand",
        pytest.approx([1, 0, 4, 0, 1, 0], abs=0.11),
    )


def test_downloads_name_their_fix_and_run_as_jobs(installation, open_building, screenshot):
    page = open_building(tower(offices(), 2), "view=2d")
    button(page, "Download").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="planlift JSON").click()
    assert download.value.suggested_filename == "Town hall.json"
    page.get_by_role("button", name="Download everything").click()
    expect(page.get_by_text("Waiting for a worker")).to_be_visible()
    screenshot(page, "building-downloads")
    with installation.worker(), page.expect_download(timeout=120_000) as download:
        pass
    assert {"Town hall.ifc", "left-out.txt"} <= set(zipfile.ZipFile(download.value.path()).namelist())
    page.get_by_role("listitem").filter(has_text="IMDF").get_by_role("link").click()
    expect(page.get_by_label("Latitude")).to_be_visible()


def test_areas_search_and_room_data(open_building, screenshot):
    floor = replace(offices(), pins=(Pin(x_m=1, y_m=4, kind="Extinguisher", note="Foam"),))
    page = open_building(tower(floor, 2), "tab=areas&view=2d")
    net_m2 = 2 * sum(each.area_m2 for each in floor.rooms)
    for table in ("By floor", "By use", "By department"):
        expect(page.get_by_role("region", name=table).locator("tfoot")).to_contain_text(f"{net_m2:.1f}")
    button(page, "Doors").click()
    expect(page.get_by_role("heading", name="Doors (10)")).to_be_visible()

    sheet = "Number;Floor;Department\n007;Level 1;Économie\n999;;Nobody\n".encode("utf-8-sig")
    page.locator("input[type=file]").set_input_files(
        {"name": "r.csv", "mimeType": "text/csv", "buffer": sheet}
    )
    expect(page.get_by_role("dialog")).to_contain_text("No room has the number 999")
    screenshot(page, "building-room-data")
    button(page, "Make 1 change").click()
    expect(page.get_by_role("region", name="By department")).to_contain_text("Économie")

    page.get_by_role("combobox", name="Find a room").fill("ECONOMIE cafe")
    page.get_by_role("option", name="007 Café Ærø").click()
    expect(page.get_by_role("region", name="Selected room")).to_contain_text(
        re.compile("Level 1.*Extinguisher")
    )


def test_routes_take_options_and_follow_edits(open_building, screenshot):
    building = tower(offices(), 3)
    page = open_building(building, "tab=routes&view=2d")
    click_plan(page, 2, 4)
    page.get_by_label("Floor shown").select_option(label="Level 2")
    expect(page.get_by_label("Floor shown")).to_have_value(str(building.floors[2].id))
    click_plan(page, 6, 4)
    steps = page.get_by_role("list", name="Steps")
    expect(steps).to_contain_text("then the stairs")
    page.get_by_label("Step-free").click()
    expect(steps).to_contain_text("then the lift")
    expect(steps.get_by_role("listitem")).to_contain_text(["Level 0", "Level 2"])
    expect(steps).not_to_contain_text("Level 1")
    page.get_by_label("Colour rooms by their walk").click()
    expect(page.get_by_role("list", name="Legend")).to_contain_text("Under")
    expect(page.get_by_text("They are no fire-code certificate")).to_be_visible()
    screenshot(page, "building-route")

    page.get_by_label("Avoid locked doors").click()
    upper = building.floors[2]
    locking = {"op": "lock_opening", "openings": [str(o.id) for o in upper.openings if o.kind == "door"]}
    token = next(each["value"] for each in page.context.cookies() if each["name"] == "planlift_csrf")
    page.request.post(
        f"/api/floors/{upper.id}/edits/", data={"operation": locking}, headers={"X-CSRFToken": token}
    )
    expect(page.get_by_role("alert")).to_contain_text("no step-free route")
    expect(page.get_by_role("list", name="Unreachable rooms")).to_contain_text(room(upper, "=B").name)


def test_placing_by_figures_by_hand_and_by_corners(open_building, screenshot):
    """The page's fixture fails on any request to another server."""
    page = open_building(tower(offices(), 2), "tab=place")
    page.get_by_label("Latitude").fill("56.1700, 10.2000")
    middle, turn = on_stage(page, "Map", "grips")
    drag(page, turn, middle + np.array([150, 0]))
    drag(page, middle, middle + np.array([0, -60]))
    button(page, "Save position").click()
    expect(page.get_by_text("Placed", exact=True)).to_be_visible()
    screenshot(page, "building-place")
    placed = stored(page)
    assert placed["georeference"]["bearing_deg"] == pytest.approx(90, abs=1)
    assert 56.17 < placed["middle"]["latitude"] < 56.1701
    assert placed["middle"]["longitude"] == pytest.approx(10.2, abs=1e-6)

    button(page, "Use two corners").click()
    page.get_by_label("EPSG code").fill("EPSG:32632")
    for index, (x_m, easting) in enumerate([(0.1, "500000"), (15.9, "500016,8")]):
        click_plan(page, x_m, 5.9)
        page.get_by_label("Easting").nth(index).fill(easting)
        page.get_by_label("Northing").nth(index).fill("6000000")
    button(page, "Fit").click()
    expect(page.get_by_role("status").filter(has_text="Each corner")).to_contain_text(re.compile(r"0\.50\sm"))
    button(page, "Show on the map").click()
    button(page, "Save position").click()
    expect(page.get_by_text("Placed", exact=True)).to_be_visible()
    assert stored(page)["middle"]["longitude"] == pytest.approx(9.00013, abs=1e-5)
    assert stored(page)["floors"] == placed["floors"]


def test_a_viewer_on_a_phone_can_look_but_not_change(open_building, screenshot):
    page = open_building(tower(offices(), 2), "view=2d", "viewer", viewport={"width": 390, "height": 800})
    click_plan(page, 2, 4)
    expect(page.get_by_role("region", name="Selected room")).to_contain_text("Café Ærø")
    expect(button(page, "Move Level 0 up")).to_have_count(0)
    screenshot(page, "building-phone")
    for tab, sign in (("Areas", "What the areas mean"), ("Routes", "Nearest exits"), ("Place", "Position")):
        button(page, tab).click()
        expect(page.get_by_role("heading", name=sign)).to_be_attached()
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(button(page, "Save position")).to_have_count(0)


def test_a_viewer_is_told_why_there_are_no_exits_yet(installation, browser):
    building_id, [_, viewer] = installation.add_building(tower(offices(), 2), ("editor", "viewer"))
    with installation.page(browser, viewer["session"]) as page:
        page.goto(f"/buildings/{building_id}?view=2d&tab=routes")
        exits = page.get_by_role("region", name="Exits", exact=True)
        expect(exits).to_contain_text("once the floors are aligned")
