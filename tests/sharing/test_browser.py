"""Sharing in Chromium: an owner's dialogs, and the shared map on a phone, on paper and in a frame."""

import io
import json
import threading
from contextlib import ExitStack
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import cv2
import numpy as np
import pypdfium2
import pytest
from playwright.sync_api import expect

from launcher.frontend import FRONTEND
from tests.browser.controls import button
from tests.buildings.test_browser import click_plan, on_stage
from tests.buildings.towers import generated, offices, room, tower
from tests.editing.test_browser_screens import PHONE, SERIOUS
from tests.export.buildings import label
from tests.sharing.owner import Owner
from tests.sharing.school import MARKER, school

DEVICES = pytest.mark.parametrize(("device", "options"), [("desktop", {}), ("phone", PHONE)])
PASSWORD = "open day 2027"
MARKUP = '<img src=x onerror="throw 1">'


@pytest.fixture
def pages(installation, browser):
    with ExitStack() as stack:
        yield lambda *session, **options: stack.enter_context(installation.page(browser, *session, **options))


@pytest.fixture
def own(installation, pages):
    def own(content, **options):
        # With a viewer first, the floors count as aligned.
        building_id, [_, owner] = installation.add_building(content, ("viewer", "owner"))
        return Owner(pages(owner["session"], **options), owner["token"], building_id)

    return own


@pytest.fixture
def look(screenshot):
    def look(page, name):
        page.evaluate("document.fonts.ready")
        screenshot(page, f"sharing-{name}")
        if not page.evaluate("'axe' in window"):
            page.evaluate((FRONTEND / "node_modules/axe-core/axe.min.js").read_text())
        assert page.evaluate(SERIOUS) == [], name
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"], name

    return look


def choose(page, box, words, option):
    page.get_by_role("combobox", name=box, exact=True).fill(words)
    current = page.locator("[role=listbox][aria-busy=false]")
    current.get_by_role("option").filter(has_text=option).first.click()


def drawn(page, label="Floor plan"):
    expect(page.get_by_role("region", name=label, exact=True)).to_have_attribute("aria-busy", "false")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


@DEVICES
def test_an_owner_publishes_makes_a_link_and_revokes_it(own, pages, look, device, options):
    owner = own(school(), **options)
    page = owner.page
    page.goto(f"/buildings/{owner.building_id}?view=2d")
    button(page, "Share").click()
    expect(page.get_by_text("Not published")).to_be_visible()
    look(page, f"{device}-unpublished")
    button(page, "Publish").click()
    asking = page.get_by_role("dialog", name="What may visitors see?")
    expect(asking).to_contain_text("2 hidden rooms")
    asking.get_by_label("Phone").check()
    look(page, f"{device}-publish")
    asking.get_by_role("button", name="Publish").click()
    button(page, "New link").click()
    page.get_by_label("Name", exact=True).fill("Parents")
    page.get_by_label("Ask for a password").check()
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    look(page, f"{device}-new-link")
    button(page, "Make link").click()
    url = page.get_by_role("link", name="Open", exact=True).get_attribute("href")
    button(page, "Embed").click()
    expect(page.locator("code")).to_contain_text(f'<iframe src="{url}"')
    owner.send("PATCH", f"buildings/{owner.building_id}", name="Annex")
    expect(page.get_by_text("The draft has changed since")).to_be_visible()
    look(page, f"{device}-links")

    visitor = pages(**options)
    visitor.goto(url)
    visitor.get_by_label("Password").fill("a guess")
    button(visitor, "Open the map").click()
    expect(visitor.get_by_role("alert")).to_have_text("That is not the password.")
    look(visitor, f"{device}-password")
    visitor.get_by_label("Password").fill(PASSWORD)
    button(visitor, "Open the map").click()
    drawn(visitor)
    visitor.reload()
    expect(visitor.get_by_role("heading", name="Town hall")).to_be_visible()
    expect(button(visitor, "Download")).to_be_hidden()
    choose(visitor, "Find a room", "4471", "Café")

    button(page, "Revoke").click()
    page.get_by_role("dialog", name="Revoke “Parents”?").get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("Nobody can see it yet")).to_be_visible()
    visitor.get_by_role("combobox", name="Find a room").fill("corridor")
    expect(visitor.get_by_role("heading", name="This link no longer works")).to_be_visible()
    look(visitor, f"{device}-dead")


@DEVICES
def test_a_visitor_finds_a_room_and_the_way_there(own, pages, look, device, options):
    owner = own(content := school())
    owner.publish(room_fields=["Phone"], pins=["Extinguisher"])
    url, page, sent = owner.link(downloads=True)["url"], pages(**options), []
    page.on("request", lambda request: sent.append(request))
    page.goto(url.replace("#", f"?here={room(content.floors[0], 'Corridor').id}#"))
    drawn(page)
    look(page, f"{device}-map")
    assert not [each.url for each in sent if "FloorPage" in each.url or "Tower" in each.url]
    click_plan(page, 6, 4)
    assert "room=" not in page.url
    click_plan(page, 2, 4)
    card = page.get_by_role("region", name="Selected room")
    expect(card).to_contain_text("Level 0")
    page.get_by_role("combobox", name="Find a room").fill("cafe")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(2)
    look(page, f"{device}-search")
    choose(page, "Find a room", "cafe", "Level 1")
    expect(card).to_contain_text("Level 1")
    page.reload()
    expect(card).to_contain_text("4471")
    expect(page.get_by_label("Floor shown")).to_have_value(str(content.floors[1].id))
    drawn(page)
    look(page, f"{device}-room")
    assert MARKER not in page.content()

    button(page, "Route to").click()
    steps = page.get_by_role("list", name="Steps")
    expect(steps).to_contain_text("then the stairs")
    expect(page.get_by_label("Floor shown")).to_have_value(str(content.floors[0].id))
    page.get_by_label("Step-free").click()
    expect(steps).to_contain_text("6 m, then the lift")
    drawn(page)
    look(page, f"{device}-route")
    button(page, "3D").click()
    drawn(page, "3D model")
    look(page, f"{device}-3d")
    button(page, "2D").click()
    button(page, "Clear “To”").click()
    page.get_by_role("combobox", name="To", exact=True).fill("l")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_be_visible()
    look(page, f"{device}-choosing")

    button(page, "Download").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="planlift JSON").click()
    assert saved.value.suggested_filename == "Town hall, Level 0.json"
    assert len(json.loads(saved.value.path().read_bytes())["building"]["floors"]) == 1
    look(page, f"{device}-downloads")
    token = url.split("#")[1]
    assert not [each for each in sent if token in each.url.split("#")[0]]
    assert not [each for each in sent if "/shared" in each.headers.get("referer", "")]


def test_a_small_room_of_a_large_floor_is_brought_close(own, pages, look):
    floor = generated(1, 60)
    rooms = (replace(each, number=f"1.{n:02}", name=each.use.title()) for n, each in enumerate(floor.rooms))
    owner = own(tower(replace(floor, rooms=tuple(rooms)), 1))
    owner.publish()
    page = pages(**PHONE)
    page.goto(owner.link()["url"])
    whole = on_stage(page, "Floor plan", "frame")
    look(page, "phone-large")
    smallest = min(range(len(floor.rooms)), key=lambda n: abs(floor.rooms[n].area_m2 - 6))
    choose(page, "Find a room", f"1.{smallest:02}", "1.")
    expect(page.get_by_role("region", name="Selected room")).to_be_visible()
    origin, east, north = on_stage(page, "Floor plan", "frame")
    look(page, "phone-large-room")
    assert np.linalg.norm(east - origin) > 1.5 * np.linalg.norm(whole[1] - whole[0])
    middle = floor.rooms[smallest].net.centroid
    assert (origin + middle.x * (east - origin) + middle.y * (north - origin))[0] == pytest.approx(
        195, abs=20
    )


def test_the_printed_sign_is_one_page_whose_code_opens_the_map_there(own, pages, look):
    owner = own(content := tower(label(offices(), 6, 4, name=MARKUP), 2))
    owner.publish()
    url, page = owner.link()["url"], pages()
    page.goto(url.replace("#", "?sign=1#"))
    choose(page, "Where will the sign hang?", "img", "Level 1")
    expect(page.get_by_role("main")).to_contain_text(MARKUP)
    choose(page, "Where will the sign hang?", "corridor", "Level 1")
    drawn(page)
    look(page, "desktop-sign")
    for paper in ("Letter", "A4"):
        [sheet] = pypdfium2.PdfDocument(io.BytesIO(page.pdf(format=paper)))
    printed = sheet.render(2).to_numpy()
    # OpenCV's plain detector fails on about one sound code in twenty.
    scanned = cv2.QRCodeDetectorAruco().detectAndDecode(printed)[0]
    assert scanned == url.replace("#", f"?here={room(content.floors[1], 'Corridor').id}#")
    phone = pages(**PHONE)
    phone.goto(page.url)
    drawn(phone)
    look(phone, "phone-sign")
    phone.goto(scanned)
    expect(phone.get_by_label("Floor shown")).to_have_value(str(content.floors[1].id))


def test_only_the_shared_map_can_be_framed(own, installation, browser):
    owner = own(tower(offices(), 1))
    owner.publish()
    urls = [owner.link()["url"], owner.link(password=PASSWORD)["url"]]

    class Intranet(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write("".join(f'<iframe src="{url}" height=400></iframe>' for url in urls).encode())

    with HTTPServer(("127.0.0.1", 0), Intranet) as server, browser.new_page() as page:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        # Another host name makes it another site.
        page.goto(f"http://{'127.0.0.1' if 'localhost' in urls[0] else 'localhost'}:{server.server_port}/")
        free, locked = (page.locator("iframe").nth(index).content_frame for index in range(2))
        expect(free.get_by_role("region", name="Floor plan")).to_have_attribute("aria-busy", "false")
        expect(locked.get_by_role("link", name="Open the map in a new tab")).to_have_attribute(
            "href", urls[1]
        )
        expect(locked.get_by_label("Password")).to_have_count(0)
    server.shutdown()
    shared, private = (owner.page.request.get(path).headers for path in ("/shared/", "/"))
    assert "frame-ancestors 'none'" in private["content-security-policy"]
    assert "default-src 'self'" in shared["content-security-policy"]
    assert (shared["referrer-policy"], shared["x-robots-tag"][:7]) == ("no-referrer", "noindex")


def test_a_room_is_hidden_in_the_editor(own, look):
    owner = own(content := tower(offices(), 1))
    page = owner.page
    page.goto(f"/floors/{content.floors[0].id}")
    origin, east, north = on_stage(page, "2D plan", "frame")
    page.mouse.click(*(origin + 2 * (east - origin) + 5 * (north - origin)))
    with page.expect_response("**/edits/"):
        page.get_by_label("Shared maps").select_option("Hidden")
    expect(page.get_by_label("Shared maps")).to_have_value("hidden")
    look(page, "editor")
    assert owner.publish()["draft"]["hidden_rooms"] == 1
