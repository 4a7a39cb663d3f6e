"""Choosing pages, cropping, joining and revising, with a real mouse, worker and network."""

import io
import re
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.controls import button, drag, region
from tests.browser.installation import PHONE
from tests.browser.projects import drop, encoded, new_project, row
from tests.detection.test_recognition import offices
from tests.drawn_plans import draw


@pytest.fixture(scope="module", autouse=True)
def worker(installation):
    with installation.worker():
        yield


def plan(count):
    """`count` offices and a corridor, at 40 px a metre in a margin of 80 px."""
    return draw(offices(count))[0]


def floors(page):
    return region(page, "Floors").get_by_role("listitem")


def on_screen(pane, point):
    """Where a pixel of the page is shown."""
    place = "(marks, [x, y]) => new DOMPoint(x, y).matrixTransform(marks.getScreenCTM()).toJSON()"
    found = pane.locator(".page-marks g").evaluate(place, [float(value) for value in point])
    return found["x"], found["y"]


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def api(page, path, body=None):
    if body is None:
        return page.request.get(f"/api/{path}/").json()
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "planlift_csrf")
    answer = page.request.post(f"/api/{path}/", data=body, headers={"X-CSRFToken": token})
    assert answer.ok, answer.text()
    return answer.json()


def only_floor(page, project):
    [floor] = api(page, f"{project}/floors")
    return floor


def start(page, name):
    new_project(page, name)
    expect(button(page, "Choose files")).to_be_visible()
    return re.search(r"projects/[\w-]+", page.url)[0]


def on_a_phone(page, screenshot, name):
    desktop = page.viewport_size
    screenshot(page, name)
    page.set_viewport_size(PHONE)
    page.wait_for_timeout(400)
    screenshot(page, f"phone-{name}")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.set_viewport_size(desktop)


def test_pages_are_picked_and_two_halves_are_joined(page, screenshot):
    project = start(page, "School")
    whole, buffer = plan(4), io.BytesIO()
    west, east = whole.crop((0, 0, 440, whole.height)), whole.crop((280, 0, *whole.size))
    Image.new("L", (600, 400), "white").save(buffer, "TIFF", save_all=True, append_images=[west, east])
    drop(page, {"Set.tif": buffer.getvalue()})
    picker = region(page, "Pages of Set.tif")
    expect(picker.locator("img")).to_have_count(3)
    picker.get_by_role("checkbox", name="Page 2").click()
    picker.get_by_role("checkbox", name="Page 3").click()
    on_a_phone(page, screenshot, "pages")
    button(picker, "Recognise 1 page").click()
    expect(row(page, "Set.tif").get_by_role("status")).to_contain_text("No floor plan was found")
    expect(page.get_by_role("alert")).to_have_count(0)

    page.get_by_role("link", name="Pages").click()
    page.get_by_role("link", name="Crop page 2").click()
    button(page, "Join with another sheet").click()
    button(page, "Set.tif, page 3").click()
    expect(button(page, "Recognise")).to_be_disabled()
    for number, shift in ((2, 0), (3, 280)):
        pane = region(page, f"Set.tif, page {number}")
        expect(button(pane, "Top left corner")).to_be_visible()
        page.wait_for_load_state("networkidle")
        for y in (86, 346):
            page.mouse.click(*on_screen(pane, (358 - shift, y)))
    expect(button(page, "Point 2")).to_have_count(2)
    on_a_phone(page, screenshot, "join")
    button(page, "Recognise").click()
    expect(picker.get_by_text("1 floor")).to_have_count(2)
    screenshot(page, "pages-after")
    assert only_floor(page, project)["room_count"] == 5

    button(picker, "Trace it by hand").click()
    expect(page.get_by_role("heading", name="Set, page 1")).to_be_visible()


def test_a_photo_is_flattened_before_it_is_recognised(page, screenshot):
    project = start(page, "Depot")
    paper = plan(3)
    corners = np.float32([(150, 90), (690, 130), (760, 560), (60, 500)])
    frame = np.float32([(0, 0), (paper.width, 0), paper.size, (0, paper.height)])
    photo = cv2.warpPerspective(
        np.asarray(paper), cv2.getPerspectiveTransform(frame, corners), (820, 620), borderValue=120
    )
    page.get_by_label("Let me crop first").check()
    drop(page, {"Photo.jpg": encoded(Image.fromarray(photo), "JPEG")})
    page.get_by_role("link", name="Crop page 1").click()
    pane = region(page, "Photo.jpg")
    button(page, "Flatten a photo").click()
    for name, corner in zip(("Top left", "Top right", "Bottom right", "Bottom left"), corners, strict=True):
        drag(page, middle(button(pane, f"{name} corner")), on_screen(pane, corner))
    handle = button(pane, "Bottom left corner")
    x, y = middle(handle)
    for key in ("Shift+ArrowRight", "ArrowUp"):
        page.keyboard.press(key)
    assert middle(handle) == pytest.approx((x + 20, y - 2), abs=0.5)
    page.keyboard.press("Shift+ArrowLeft")
    on_a_phone(page, screenshot, "flatten")
    button(page, "Recognise").click()
    expect(floors(page)).to_contain_text("4 rooms")
    [sheet] = api(page, f"{project}/uploads")[0]["sheets"]
    assert np.array(sheet["cut"]["crop"]["corners"]) == pytest.approx(corners, abs=4)


def test_a_floor_is_cropped_later_and_then_revised(page, screenshot):
    project = start(page, "Clinic")
    drop(page, {"Ground.png": encoded(plan(3), "PNG")})
    expect(floors(page)).to_contain_text("4 rooms")
    floor = only_floor(page, project)["id"]
    room = max(api(page, f"floors/{floor}/rooms"), key=lambda each: each["area_m2"])["id"]
    api(
        page, f"floors/{floor}/edits", {"operation": {"op": "edit_rooms", "rooms": [room], "name": "Gallery"}}
    )

    page.goto(f"/{project}?again={floor}")
    pane = region(page, "Ground.png")
    expect(button(pane, "Top left corner")).to_be_visible()
    drag(page, on_screen(pane, (30, 40)), on_screen(pane, (550, 400)))
    page.keyboard.press("]")
    button(page, "Recognise again").click()
    expect(page.get_by_role("dialog")).to_contain_text("manual edits")
    screenshot(page, "again")
    button(page, "Replace").click()
    page.wait_for_url(f"**/floors/{floor}")
    assert only_floor(page, project)["revision"] == 3
    assert {each["id"]: each["name"] for each in api(page, f"floors/{floor}/rooms")}[room] == "Gallery"
    page.wait_for_timeout(1500)
    screenshot(page, "cropped-floor")

    page.goto(f"/{project}?revise={floor}")
    expect(button(page, "Ground.png")).to_be_visible()
    screenshot(page, "revise")
    old = offices(3)
    opened_up = draw(replace(old, walls=old.walls[:7] + old.walls[8:]), 48)[0]
    file = {"name": "Ground B.png", "mimeType": "image/png", "buffer": encoded(opened_up, "PNG")}
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a file").click()
    chooser.value.set_files(file)
    changes = page.get_by_role("list", name="Changes")
    expect(changes).to_contain_text("1 wall removed")
    expect(page.locator(".old-walls")).to_be_visible()
    page.wait_for_load_state("networkidle")
    # Aligned wrongly by hand, then rightly again.
    pane = region(page, "Ground B.png")
    for from_px, to_px, adds_walls in ((0, 60, 1), (60, 0, 0)):
        button(page, "Align by hand").click()
        for x, y in ((100, 100), (560, 400)):
            page.mouse.click(*on_screen(pane, (x + from_px, y)))
            page.mouse.click(*on_screen(pane, (x + to_px, y)))
        expect(changes.get_by_text(re.compile("walls? added"))).to_have_count(adds_walls)
    on_a_phone(page, screenshot, "review")
    button(page, "Accept changes").click()
    page.wait_for_url(f"**/floors/{floor}")
    names = {each["id"]: each["name"] for each in api(page, f"floors/{floor}/rooms")}
    assert (len(names), names[room]) == (3, "Gallery")


def test_two_crops_of_a_sheet_are_two_floors(page, screenshot):
    start(page, "Hostel")
    sheet = Image.new("L", (1140, 420), "white")
    for left, count in ((0, 2), (500, 3)):
        sheet.paste(plan(count), (left, 0))
    page.get_by_label("Let me crop first").check()
    drop(page, {"Both.png": encoded(sheet, "PNG")})
    page.get_by_role("link", name="Crop page 1").click()
    page.reload()
    pane = region(page, "Both.png")
    drag(page, on_screen(pane, (40, 40)), on_screen(pane, (420, 400)))
    button(page, "Crop another floor").click()
    expect(button(page, "Recognise")).to_be_disabled()
    drag(page, on_screen(pane, (520, 30)), on_screen(pane, (1060, 400)))
    screenshot(page, "two-crops")
    button(page, "Recognise").click()
    expect(floors(page)).to_contain_text(["3 rooms", "4 rooms"])
