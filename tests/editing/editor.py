"""Works the editor as a person does, with the mouse and the keyboard, given places in the floor's metres."""

import json
import re
from contextlib import contextmanager
from dataclasses import replace

from playwright.sync_api import expect

from planlift.model.affine import Affine
from planlift.model.document import load_building
from tests.editing.tracing import house

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def estimated_house():
    return replace(house(), name="Ground floor", to_sheet=Affine(50, 0, 20, 0, -50, 220))


class Editor:
    def __init__(self, page, floor_id, username):
        self.page, self.floor_id, self.username = page, floor_id, username
        self.stage = self.region("2D plan").locator(".stage")
        self.details, self.review = self.region("Selection"), self.region("Review")
        self.state = page.get_by_test_id("save-state")

    def open(self):
        self.page.goto(f"/floors/{self.floor_id}")
        expect(self.stage).to_have_attribute("data-frame", re.compile("."))
        expect(self.button("Wall").or_(self.page.get_by_text("View only"))).to_be_attached()
        return self

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def pixels(self, *points):
        where = f"async (stage) => (await {NEXT_FRAME}, [stage.dataset.frame, stage.getBoundingClientRect()])"
        frame, box = self.stage.evaluate(where)
        origin, east, north = (complex(*corner) for corner in json.loads(frame))
        places = [origin + x * (east - origin) + y * (north - origin) for x, y in points]
        return [(box["x"] + place.real, box["y"] + place.imag) for place in places]

    @contextmanager
    def holding(self, key):
        if key:
            self.page.keyboard.down(key)
        yield
        if key:
            self.page.keyboard.up(key)

    def hover(self, point):
        self.page.mouse.move(*self.pixels(point)[0])

    def click(self, *points, holding=None, **options):
        with self.holding(holding):
            for pixel in self.pixels(*points):
                self.page.mouse.click(*pixel, **options)

    def drag(self, start, end, holding=None, drop=True):
        start, end = self.pixels(start, end)
        with self.holding(holding):
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=2)
            if drop:
                self.page.mouse.up()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text, field=None):
        """Into a field of the selection, or else wherever the cursor is. Then Enter."""
        if field:
            self.details.get_by_label(field, exact=True).click()
        self.page.keyboard.type(text)
        self.press("Enter")

    def wait(self):
        self.page.evaluate(NEXT_FRAME)
        expect(self.state).to_have_text("Saved")

    def get(self, path):
        return self.page.request.get(f"/api/floors/{self.floor_id}/{path}")

    def saved(self):
        """The floor as the server has it, once the editor says that all is saved."""
        self.wait()
        return load_building(self.get("export/json/").body()).floors[0]

    def history(self):
        return [revision["description"] for revision in reversed(self.get("revisions/").json())]
