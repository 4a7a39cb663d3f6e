"""From sign-in to a download, as a person does it, with the real server, worker and network."""

import io
import re
import socket

import ifcopenshell
import numpy as np
from PIL import Image, ImageOps
from playwright.sync_api import expect
from scipy.ndimage import distance_transform_edt

from planlift.samples import SAMPLE_PLAN
from tests.browser.controls import button, region
from tests.browser.installation import PHONE
from tests.browser.projects import drop, encoded, new_project, row

SAMPLE = SAMPLE_PLAN.read_bytes()
MARKUP = "<img src=x onerror=alert(1)> Süd"
# A stage can pass between two looks at the page, so the page keeps a list.
RECORD_STAGES = """() => {
    const shown = [];
    const note = () => document.querySelectorAll(".steps").forEach((bar) => shown.push(bar.ariaLabel));
    new MutationObserver(note).observe(document.body, { subtree: true, attributes: true });
    return shown;
}"""


def pixels(pane):
    return np.asarray(Image.open(io.BytesIO(pane.screenshot())).convert("RGB"), int)


def middle_of_selection(pane, unselected):
    """The point deepest inside what the selection has coloured."""
    depth = distance_transform_edt(np.abs(pixels(pane) - unselected).sum(axis=2) > 40)
    assert depth.max() > 8
    y, x = np.unravel_index(depth.argmax(), depth.shape)
    return {"x": int(x), "y": int(y)}


def test_from_upload_to_download(installation, page, screenshot):
    new_project(page, "Town hall")
    expect(button(page, "Choose files")).to_be_visible()
    screenshot(page, "empty-project")
    drop(
        page,
        {
            "Ground floor.png": SAMPLE,
            # Mirror writing gives neither a title nor a scale.
            "Mirrored.jpg": encoded(ImageOps.mirror(Image.open(io.BytesIO(SAMPLE))), "JPEG"),
            "notes.png": b"These are words, not a picture.",
            "blank.png": encoded(Image.new("L", (1200, 900), "white"), "PNG"),
        },
    )
    waiting = page.get_by_role("progressbar", name="Waiting for its turn")
    expect(waiting).to_have_count(4)

    news = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: news.append(text)))
    page.reload()
    expect(waiting).to_have_count(4)
    stages_shown = page.evaluate_handle(RECORD_STAGES)
    with installation.worker():
        expect(row(page, "notes.png").get_by_role("alert")).to_be_visible()
        screenshot(page, "progress")
        expect(region(page, "Floors").get_by_role("link")).to_have_count(2)
        expect(row(page, "notes.png").get_by_role("alert")).to_contain_text("is not a PDF, PNG")
        expect(row(page, "blank.png").get_by_role("status")).to_contain_text("No floor plan")
        expect(row(page, "Ground floor.png").locator("img")).to_be_visible()
    expect(button(page, "Retry")).to_have_count(0)
    expect(button(page, "Trace it by hand")).to_have_count(1)
    assert "Finding walls and openings…" in stages_shown.json_value()
    assert any('"stage": "detecting"' in text for text in news)
    screenshot(page, "project")

    with page.expect_response(lambda response: "/tiles/" in response.url and response.ok):
        region(page, "Floors").get_by_role("link", name="Ground floor").click()
    page.wait_for_load_state("networkidle")
    rooms = region(page, "Rooms").get_by_role("button")
    assert rooms.count() >= 4
    for found in ("wall", "door", "window"):
        expect(page.get_by_role("list", name="Legend")).to_contain_text(found)
    screenshot(page, "2d")

    button(page, "Both").click()
    plan, model = region(page, "2D plan"), region(page, "3D model")
    expect(model).to_have_attribute("aria-busy", "false")
    page.wait_for_load_state("networkidle")
    unselected = {pane: pixels(pane) for pane in (plan, model)}
    areas = [float(re.search(r"([\d.]+)\sm²", text)[1]) for text in rooms.all_inner_texts()]
    largest = rooms.nth(int(np.argmax(areas)))
    largest.click()
    # Both views colour the room. A click on that spot, in either, selects the same room.
    for pane, spot in [(pane, middle_of_selection(pane, before)) for pane, before in unselected.items()]:
        page.keyboard.press("Escape")
        expect(largest).to_have_attribute("aria-pressed", "false")
        pane.click(position=spot)
        expect(largest).to_have_attribute("aria-pressed", "true")
    details = region(page, "Selection")
    expect(details).to_contain_text(f"{max(areas):.1f} m²")
    expect(details).not_to_contain_text("Estimated")
    screenshot(page, "both")

    page.keyboard.press("3")
    expect(plan).to_be_hidden()
    button(page, "Download").click()
    screenshot(page, "downloads")
    with page.expect_download() as download:
        page.get_by_role("link", name="IFC4").click()
    assert download.value.suggested_filename == "Ground floor.ifc"
    spaces = ifcopenshell.file.from_string(download.value.path().read_text()).by_type("IfcSpace")
    assert len(spaces) == len(areas)
    button(page, "Close").click()

    screenshot(page, "3d")

    button(page, "Other floors").click()
    page.get_by_role("link", name="Mirrored").click()
    expect(page.get_by_role("heading", name="Mirrored")).to_be_visible()
    rooms.first.click()
    expect(details).to_contain_text(re.compile(r"≈\s[\d.]+\sm²Estimated"))

    page.set_viewport_size(PHONE)
    for view in ("2D", "Both"):
        button(page, view).click()
        page.wait_for_load_state("networkidle")
        screenshot(page, f"phone-{view.lower()}")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.get_by_role("link", name="Back to Town hall").click()
    expect(row(page, "notes.png")).to_be_visible()
    region(page, "Floors").locator("img").first.evaluate("(preview) => preview.decode()")
    screenshot(page, "phone-project")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_sample_survives_triton_being_down(installation, page, screenshot):
    new_project(page, "Library")
    button(page, "Try the sample plan").click()
    sample = row(page, "Sample plan.png")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with installation.worker(PLANLIFT_TRITON_URL=f"127.0.0.1:{deaf.getsockname()[1]}"):
            expect(sample.get_by_role("alert")).to_contain_text("Triton")
    screenshot(page, "triton-down")

    with installation.worker():
        button(sample, "Retry").click()
        expect(region(page, "Floors").get_by_role("link")).to_have_count(1)
    expect(sample.get_by_role("alert")).to_have_count(0)


def test_rename_delete_and_sign_out(page, screenshot):
    new_project(page, "Depot")
    button(page, "Actions for Depot").click()
    button(page, "Rename").click()
    page.keyboard.type(MARKUP)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()

    button(page, f"Actions for {MARKUP}").click()
    button(page, "Delete").click()
    screenshot(page, "delete")
    button(page, "Delete project").click()
    expect(button(page, "New project")).to_be_visible()
    expect(page.get_by_text(MARKUP)).to_have_count(0)
    screenshot(page, "projects")

    button(page, "Account").click()
    button(page, "Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert page.request.get("/api/projects/").status == 401
