"""The jobs page, with a real worker."""

from playwright.sync_api import expect

from tests.browser.installation import PHONE
from tests.known_floors import floor_of, ring
from tests.trust.visitor import Visitor, drawing

MARKUP = "<img src=x onerror=alert(1)>.tif"


def test_jobs_are_listed_cancelled_and_retried(installation, browser, screenshot):
    _, [member] = installation.add_floor(floor_of(ring([0, 4, 4 + 3j, 3j], 0.2)))
    owner = Visitor(installation.url, {"planlift_session": member["session"], "planlift_csrf": "x" * 32})
    [project] = (project["id"] for project in owner.get("projects"))

    with installation.page(browser, member["session"]) as page:
        page.goto("/jobs")
        expect(page.get_by_text("No jobs yet")).to_be_visible()
        owner.upload(project, drawing(pages=2), "East wing.tif")
        owner.upload(project, b"words", "Minutes.pdf")
        owner.upload(project, drawing(), MARKUP)
        owner.post(f"buildings/{owner.floors(project)[0]['building']}/exports", format="csv")
        page.reload()
        expect(page.get_by_text("No worker is running")).to_be_visible()

        def row(section, name):
            return page.get_by_role("region", name=section).get_by_role("listitem").filter(has_text=name)

        page.get_by_role("button", name=f"Cancel {MARKUP}").click()
        expect(row("Finished", MARKUP)).to_contain_text("Cancelled")
        screenshot(page, "jobs-waiting")
        with installation.worker():
            expect(row("Failed", "Minutes.pdf")).to_contain_text("is not a PDF")
            expect(row("Finished", "East wing.tif")).to_contain_text("Done · 2 of 2 pages")
            expect(row("Finished", "Export from").get_by_role("link", name="Download")).to_be_visible()
            screenshot(page, "jobs")
            page.set_viewport_size(PHONE)
            screenshot(page, "jobs-phone")
            page.get_by_role("button", name=f"Retry {MARKUP}").click()
            expect(row("Finished", MARKUP)).to_contain_text("Done")
    assert len(owner.floors(project)) == 4
