"""Making a project in the browser, and dropping files on it."""

import io

from playwright.sync_api import expect

from tests.browser.controls import button, region


def row(page, name):
    return region(page, "Drawings").get_by_role("listitem").filter(has_text=name)


def new_project(page, name):
    button(page, "New project").click()
    page.get_by_label("Name").fill(name)
    button(page, "Create").click()
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def encoded(image, format):
    buffer = io.BytesIO()
    image.convert("RGB").save(buffer, format)
    return buffer.getvalue()


def drop(page, contents):
    transfer = page.evaluate_handle(
        """(files) => {
            const transfer = new DataTransfer();
            for (const [name, hex] of files) {
                const bytes = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
                transfer.items.add(new File([bytes], name));
            }
            return transfer;
        }""",
        [[name, content.hex()] for name, content in contents.items()],
    )
    page.get_by_text("Drop floor plans here").dispatch_event("drop", {"dataTransfer": transfer})
