"""Members, invitations, tokens and accounts, as people use them."""

from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.conftest import PASSWORD
from tests.browser.controls import press
from tests.browser.installation import PHONE
from tests.editing.editor import estimated_house


def row(page, name):
    return page.get_by_role("listitem", name=name, exact=True)


def take_secret(page, label, screenshot=None):
    secret = page.get_by_role("textbox", name=label, exact=True).input_value()
    if screenshot:
        screenshot(page, f"secret-{label.lower()}")
    press(page, "Done")
    return secret


def from_menu(page, name):
    press(page, "Account")
    page.get_by_role("link", name=name).click()


def test_a_newcomer_is_invited_promoted_and_removed(installation, browser, screenshot):
    floor, [owner, viewer] = installation.add_floor(estimated_house(), ("owner", "viewer"))
    name = f"caretaker-{uuid4().hex[:4]}"
    with installation.page(browser, owner["session"]) as page, installation.page(browser) as guest:
        page.goto("/")
        page.get_by_role("link", name="Town hall").click()
        expect(page.get_by_role("region", name="Floors")).to_be_visible()
        screenshot(page, "project-with-members")
        page.get_by_role("link", name="Members").click()
        links = {}
        for note in ("Caretaker", "Sent by mistake"):
            press(page, "Invite")
            page.get_by_label("Who is it for?").fill(note)
            screenshot(page, "invite")
            press(page, "Make link")
            links[note] = take_secret(page, "Link", screenshot)
        screenshot(page, "members")
        press(row(page, "Sent by mistake"), "Revoke")
        expect(row(page, "Sent by mistake")).to_have_count(0)
        guest.goto(links["Sent by mistake"])
        expect(guest.get_by_role("heading", name="This link no longer works")).to_be_visible()

        guest.goto(links["Caretaker"])
        screenshot(guest, "invitation")
        guest.get_by_label("Username").fill(name)
        guest.get_by_label("Password", exact=True).fill(PASSWORD)
        guest.get_by_label("Password confirmation").fill(PASSWORD)
        press(guest, "Create account and join")
        expect(guest.get_by_role("region", name="Floors")).to_be_visible()
        expect(guest.locator(".drop")).to_have_count(0)

        # Neither page is reloaded from here on.
        page.get_by_label(f"Role of {name}").select_option("Editor")
        expect(page.get_by_role("region", name="Invitations")).to_have_count(0)
        expect(guest.locator(".drop")).to_be_visible()
        guest.locator(f"a[href='/floors/{floor}']").click()
        expect(guest.get_by_role("region", name="Rooms", exact=True)).to_be_visible()
        page.set_viewport_size(PHONE)
        screenshot(page, "members-phone")
        press(page, f"Remove {name}")
        press(page, "Remove")
        expect(guest.get_by_role("heading", name="This floor could not be opened")).to_be_visible(
            timeout=10_000
        )

        with installation.page(browser, viewer["session"]) as leaver:
            leaver.goto(page.url)
            expect(row(leaver, owner["username"])).to_contain_text("Owner")
            expect(leaver.get_by_role("combobox")).to_have_count(0)
            press(leaver, "Leave the project")
            expect(leaver.get_by_role("dialog")).to_contain_text("stays live until an owner revokes it")
            press(leaver, "Leave")
            expect(leaver.get_by_role("button", name="Try the sample plan")).to_be_visible()
        expect(page.get_by_role("list", name="Members").get_by_role("listitem")).to_have_count(1)


def test_a_token_is_made_used_and_revoked_and_the_reference_reads(installation, browser, screenshot):
    _, [owner] = installation.add_floor(estimated_house())
    with installation.page(browser, owner["session"]) as page:
        page.goto("/")
        from_menu(page, "API tokens")
        press(page, "New token")
        page.get_by_label("Name").fill("Nightly export")
        page.get_by_label("Access").select_option("Read only")
        screenshot(page, "new-token")
        press(page, "Make token")
        headers = {"Authorization": f"Bearer {take_secret(page, 'Token', screenshot)}"}
        assert page.request.get("/api/projects/", headers=headers).json()[0]["name"] == "Town hall"
        assert page.request.post("/api/projects/", headers=headers, data={"name": "A"}).status == 403
        screenshot(page, "tokens")
        press(row(page, "Nightly export"), "Revoke")
        press(page, "Revoke token")
        expect(row(page, "Nightly export")).to_have_count(0)
        assert page.request.get("/api/projects/", headers=headers).status == 401

        page.goto("/api/docs")
        page.get_by_label("Find an endpoint").fill("floors edit")
        page.get_by_text("/api/floors/{id}/edits/").click()
        page.get_by_text("kinds").click()
        page.locator("summary").get_by_text("draw_wall", exact=True).first.click()
        expect(page.get_by_role("listitem").filter(has_text="thickness_m").last).to_contain_text("number or")
        screenshot(page, "reference-operation")
        page.get_by_label("Find an endpoint").fill("")
        page.get_by_text("/api/buildings/{id}/route/").click()
        expect(page.get_by_text("Left out, the nearest exit.")).to_be_visible()
        screenshot(page, "reference")


def test_an_admin_adds_deactivates_and_hands_over(installation, browser, page, screenshot):
    _, [leaver] = installation.add_floor(estimated_house())
    name = f"deputy-{uuid4().hex[:4]}"
    from_menu(page, "Accounts")
    press(page, "Add account")
    page.get_by_label("Username").fill(name)
    press(page, "Add")
    with installation.page(browser) as deputy, installation.page(browser, leaver["session"]) as leaving:
        deputy.goto(take_secret(page, "Link"))
        screenshot(deputy, "choose-password")
        deputy.get_by_label("New password", exact=True).fill(PASSWORD)
        deputy.get_by_label("New password confirmation").fill(PASSWORD)
        press(deputy, "Save and sign in")
        expect(deputy.get_by_role("button", name="Try the sample plan")).to_be_visible()

        leaving.goto("/")
        with leaving.expect_websocket() as opened:
            leaving.get_by_role("link", name="Town hall").click()
        expect(leaving.get_by_role("region", name="Floors")).to_be_visible()
        press(page, f"Actions for {leaver['username']}")
        screenshot(page, "accounts")
        press(page, "Deactivate")
        press(page.get_by_role("dialog"), "Deactivate")
        expect(leaving.get_by_role("heading", name="Sign in")).to_be_visible()
        assert opened.value.is_closed()

        expect(row(page, leaver["username"])).to_contain_text("1 project to hand over")
        press(page, f"Actions for {leaver['username']}")
        press(page, "Hand over projects")
        page.get_by_label("New owner").select_option(label=name)
        screenshot(page, "hand-over")
        press(page.get_by_role("dialog"), "Hand over projects")
        expect(page.get_by_role("dialog")).to_have_count(0)
        deputy.reload()
        expect(deputy.get_by_role("link", name="Town hall")).to_be_visible()
