"""Markup in any name shows as the text that it is, on every screen."""

# ruff: noqa: F811

from uuid import uuid4

import psycopg
import pytest
from playwright.sync_api import expect

from planlift.samples import SAMPLE_PLAN
from tests.browser.conftest import admin, browser, installation, page, screenshot  # noqa: F401
from tests.browser.controls import press
from tests.buildings.towers import offices, tower

TAG = """"'><img src=x onerror=alert(1)>&lt;{{7}}"""


def marked(kind):
    return f"{kind}{TAG}"


def shows(page, *kinds):
    """Whether as words or as a field's value. The policy would stop a script, but not an element."""
    for kind in kinds:
        page.wait_for_function(
            """text => document.body.innerText.includes(text)
            || [...document.querySelectorAll("input")].some(input => input.value.includes(text))""",
            arg=marked(kind),
        )
    assert page.locator("img[src=x]").count() == 0


@pytest.fixture
def site(installation, browser):
    """An owner's page, and a function that calls the API, in a project where everything has such a name."""
    building, [owner] = installation.add_building(tower(offices(), 2))
    with psycopg.connect(installation.variables["DATABASE_URL"]) as database:
        # No form takes this name, but a database from elsewhere might hold it.
        renaming = [uuid4().hex[:4] + marked("user"), owner["username"]]
        database.execute("UPDATE accounts_user SET username = %s WHERE username = %s", renaming)

    with installation.page(browser, owner["session"]) as own:

        def call(method, path, file=None, **body):
            sent = {"multipart": {"file": file, **body}} if file else {"data": body or None}
            headers = {"Authorization": f"Bearer {owner['token']}"}
            answer = own.request.fetch(f"/api/{path}/", method=method, headers=headers, **sent)
            assert answer.ok, answer.text()
            return answer.json() if answer.body() else None

        call("POST", f"buildings/{building}/align")
        named = call("PATCH", f"buildings/{building}", name=marked("building"))
        project, floor = named["project"], named["floors"][0]["id"]
        call("PATCH", f"projects/{project}", name=marked("project"))
        call("PATCH", f"floors/{floor}", name=marked("floor"))
        call("POST", f"projects/{project}/fields", name=marked("field"))
        room = call("GET", f"floors/{floor}/rooms")[0]["id"]
        data = {
            "name": marked("room"),
            "department": marked("team"),
            "fields": {marked("field"): marked("value")},
        }
        call("POST", f"floors/{floor}/edits", operation={"op": "edit_rooms", "rooms": [room], **data})
        picture = SAMPLE_PLAN.read_bytes()
        upload = call(
            "POST",
            f"projects/{project}/uploads",
            {"name": "a.png", "mimeType": "image/png", "buffer": picture},
            start="none",
        )
        call("PATCH", f"uploads/{upload['id']}", name=marked("file"))
        yield own, call, project, building, floor, room
        # Or another test's worker would take up its job.
        call("DELETE", f"projects/{project}")


def test_names_are_text_everywhere(installation, browser, site, page):
    own, call, project, building, floor, room = site
    own.goto("/")
    press(own, "Account")
    shows(own, "project", "user")

    own.goto(f"/projects/{project}")
    shows(own, "project", "building", "floor", "file")
    expect(own).to_have_title(f"{marked('project')} · planlift")
    press(own, f"Actions for {marked('file')}")
    press(own, "Delete")
    expect(own.get_by_role("dialog")).to_contain_text(marked("file"))

    own.goto("/jobs")
    shows(own, "project", "file")

    own.goto(f"/projects/{project}?revise={floor}")
    # A file is offered once a worker has found its pages.
    with installation.worker():
        expect(own.get_by_text("Or take a page from this project")).to_be_visible()
    shows(own, "floor", "file")
    [upload] = call("GET", f"projects/{project}/uploads")
    own.goto(f"/projects/{project}?crop={upload['pages'][0]['id']}")
    shows(own, "file")

    own.goto(f"/floors/{floor}")
    shows(own, "project", "floor", "room")
    own.keyboard.press("t")
    shows(own, "field", "value", "team")
    press(own, "History")
    shows(own, "user")

    own.goto(f"/buildings/{building}?view=2d&floor={floor}&room={room}&colour=department")
    shows(own, "project", "building", "floor", "room", "team", "field", "value")
    own.get_by_role("combobox", name="Find a room").fill("onerror")
    expect(own.get_by_role("listbox")).to_contain_text(marked("room"))
    own.goto(f"/buildings/{building}?view=2d&tab=areas")
    shows(own, "floor", "team")
    own.goto(f"/buildings/{building}?view=2d&tab=routes&from={room}")
    shows(own, "room")

    call("POST", f"buildings/{building}/publication", department=True, room_fields=[marked("field")])
    shared = call("POST", f"buildings/{building}/share-links", name=marked("link"))["url"]
    own.reload()
    own.get_by_role("button", name="Share").click()
    shows(own, "link")

    invitation = call("POST", f"projects/{project}/invitations", note=marked("note"))["url"]
    own.goto(f"/projects/{project}/members")
    shows(own, "project", "user", "note")
    own.goto(invitation)
    shows(own, "project", "user")

    own.goto("/tokens")
    press(own, "New token")
    own.get_by_label("Name").fill(marked("token"))
    press(own, "Make token")
    press(own, "Done")
    shows(own, "token")

    page.goto("/admin")
    page.get_by_role("button", name=marked("user")).first.click()
    press(page, "Make reset link")
    page.get_by_role("dialog").get_by_role("button", name="Make reset link").click()
    reset = page.get_by_role("textbox", name="Link", exact=True).input_value()
    shows(page, "user")

    with installation.page(browser) as visitor:
        visitor.goto(invitation)
        shows(visitor, "project", "user")
        visitor.goto(reset)
        shows(visitor, "user")
        visitor.goto(shared.replace("#", f"?floor={floor}&room={room}#"))
        shows(visitor, "building", "floor", "room", "team", "value")
        visitor.goto(shared.replace("#", f"?here={room}&sign=1#"))
        shows(visitor, "building", "room")
