import base64
import re
import stat
from datetime import timedelta

import pytest
from click.testing import CliRunner
from django.db.models import F
from django.test import Client

from planlift.cli import main
from planlift.web.accounts.first_admin import first_admin_path
from planlift.web.accounts.models import ResetLink, Token, User
from planlift.web.accounts.recovery import issue_reset_link
from planlift.web.projects.models import start_project
from planlift.web.secret import stored_secret
from tests.web.support import PASSWORD, invite, member

pytestmark = pytest.mark.django_db
JSON = "application/json"
NEW = "lifts and landings"
NEW_PASSWORD = {"new_password1": NEW, "new_password2": NEW}


def account(name, password=PASSWORD):
    return {"username": name, "password1": password, "password2": password}


def test_the_admin_link_works_once(client):
    link = first_admin_path()
    assert client.post(link[:-3] + "xx/", account("forger")).status_code == 410
    assert "too short" in client.post(link, account("weak", "abc")).text
    assert client.post(link, account("first")).status_code == 302
    assert client.get("/api/session/").json()["username"] == "first"
    assert Client().post(link, account("second")).status_code == 410
    assert list(User.objects.values_list("username", "is_superuser")) == [("first", True)]
    assert first_admin_path() is None


def test_an_admin_with_capitals_in_the_name_can_sign_in(client):
    client.post(first_admin_path(), account("Søren"))
    assert Client().post("/accounts/login/", {"login": "Søren", "password": PASSWORD}).status_code == 302


def test_sign_up_is_closed(client):
    assert "Sign-up is closed" in client.post("/accounts/signup/", account("walk-in")).text
    assert not User.objects.exists()


def test_a_password_can_be_changed(api, owner):
    assert api.get("/accounts/password/").status_code == 200
    api.post("/accounts/password/", {"oldpassword": PASSWORD} | account("", "lifts and landings"))
    owner.refresh_from_db()
    assert owner.check_password("lifts and landings")


def sign_in(name, password, browser=None, **headers):
    form = {"login": name, "password": password}
    response = (browser or Client()).post("/accounts/login/", form, headers=headers)
    return "in" if response.status_code == 302 else "limited" if "Too many" in response.text else "wrong"


def test_guessing_one_accounts_password_is_limited_until_it_is_reset(owner, settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    guesses = [sign_in(owner.username, "guess", x_forwarded_for=f"192.0.2.{n}") for n in range(6)]
    assert guesses == ["wrong"] * 5 + ["limited"]
    assert sign_in(owner.username.upper(), PASSWORD) == "limited"
    Client().post(issue_reset_link(owner, None)[1], NEW_PASSWORD)
    assert sign_in(owner.username, NEW) == "in"


def test_a_stranger_cannot_lock_an_account_out_of_a_browser_that_it_has_used(owner, settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    own, strangers = Client(), Client()
    for browser, user in ((own, owner), (strangers, member(None, None))):
        browser.force_login(user)
        browser.get("/")
        browser.post("/accounts/logout/")
    guesses = [sign_in(owner.username, "guess", strangers, x_forwarded_for="192.0.2.1") for _ in range(5)]
    assert (guesses, sign_in(owner.username, PASSWORD)) == (["wrong"] * 5, "limited")
    assert sign_in(owner.username.upper(), PASSWORD, own) == "in"
    own.post("/accounts/logout/")
    assert [sign_in(owner.username, "guess", own) for _ in range(6)] == ["wrong"] * 5 + ["limited"]


def test_a_new_password_makes_a_stranger_of_a_browser_that_knew_the_old_one(owner):
    former = Client()
    former.force_login(owner)
    former.get("/")
    owner.set_password("another long password")
    owner.save()
    assert [sign_in(owner.username, "guess", former) for _ in range(5)] == ["wrong"] * 5
    assert sign_in(owner.username, "guess") == "limited"


@pytest.mark.parametrize(("proxies", "neighbour"), [(1, "in"), (0, "limited"), (3, "limited")])
def test_one_address_is_limited_whatever_it_claims_to_be(owner, settings, proxies, neighbour):
    """The proxy adds the last address. With none, or too few, the connection's own counts."""
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    guesses = [sign_in(f"user{n}", "guess", x_forwarded_for=f"198.51.100.{n}, 192.0.2.1") for n in range(11)]
    assert guesses == ["wrong"] * 10 + ["limited"]
    assert sign_in(owner.username, PASSWORD, x_forwarded_for="192.0.2.2") == neighbour


def test_sign_up_can_be_opened_and_makes_no_admin(client, settings):
    assert "Create an account" not in client.get("/accounts/login/").text
    settings.SIGN_UP = "open"
    assert "Create an account" in client.get("/accounts/login/").text
    client.post("/accounts/signup/", account("walk-in"))
    assert client.get("/api/session/").json()["admin"] is False


def bearer(secret):
    return Client(headers={"Authorization": f"Bearer {secret}"})


def test_a_token_is_shown_once_stored_as_a_digest_and_works_until_revoked(api, owner):
    made = api.post("/api/tokens/", {"name": "Nightly"}, JSON).json()
    assert made["secret"][-20:] not in str(list(Token.objects.values())) + api.get("/api/tokens/").text
    assert bearer(made["secret"]).get("/api/session/").json()["username"] == owner.username
    assert api.get("/api/tokens/").json()[0]["last_used"]
    assert bearer(Token.objects.get().digest).get("/api/session/").status_code == 401

    other = Client()
    other.force_login(member(None, None))
    assert other.get("/api/tokens/").json() == []
    assert other.delete(f"/api/tokens/{made['id']}/").status_code == 404
    assert api.delete(f"/api/tokens/{made['id']}/").status_code == 204
    assert bearer(made["secret"]).get("/api/session/").status_code == 401


def test_a_token_expires_unless_it_is_made_not_to(api):
    brief, lasting = (
        api.post("/api/tokens/", {"name": "A", "days": days}, JSON).json() for days in (1, None)
    )
    Token.objects.update(expires=F("expires") - timedelta(days=1))
    assert bearer(brief["secret"]).get("/api/session/").status_code == 401
    assert bearer(lasting["secret"]).get("/api/session/").status_code == 200


def test_the_api_takes_no_password(client, owner):
    basic = base64.b64encode(f"{owner.username}:{PASSWORD}".encode()).decode()
    assert client.get("/api/session/", headers={"Authorization": f"Basic {basic}"}).status_code == 401


@pytest.fixture
def admin(db):
    client = Client()
    client.force_login(User.objects.create_superuser("head"))
    return client


def test_an_admin_adds_an_account_whose_holder_chooses_the_password(admin, client):
    link = admin.post("/api/accounts/", {"username": "Søren"}, JSON).json()["url"]
    assert "taken" in admin.post("/api/accounts/", {"username": "SØREN"}, JSON).text
    assert admin.post("/api/accounts/", {"username": "Siân O'Neill"}, JSON).status_code == 201
    assert "single spaces" in admin.post("/api/accounts/", {"username": "Siân  O'Neill"}, JSON).text
    assert client.post(link, NEW_PASSWORD).status_code == 302
    assert sign_in("søren", NEW) == "in"


def test_a_reset_link_works_once_and_shuts_out_whoever_had_the_account(admin, api, owner, project):
    _, token = Token.objects.issue(user=owner, name="Stolen")
    _, invitation = invite(project)
    earlier, link = (admin.post(f"/api/accounts/{owner.id}/reset-link/").json()["url"] for _ in range(2))
    assert Client().get(earlier).status_code == 410
    assert "too common" in Client().post(link, dict.fromkeys(NEW_PASSWORD, "password")).text
    assert api.get("/api/session/").status_code == 200

    assert Client().post(link, NEW_PASSWORD).status_code == 302
    assert Client().post(link, NEW_PASSWORD).status_code == Client().get(invitation).status_code == 410
    assert api.get("/api/session/").status_code == bearer(token).get("/api/session/").status_code == 401
    assert (sign_in(owner.username, PASSWORD), sign_in(owner.username, NEW)) == ("wrong", "in")


@pytest.mark.parametrize("end", ["time", "its author is no admin", "the password was remembered"])
def test_a_reset_link_ends(admin, api, owner, end):
    author = User.objects.create_superuser("deputy")
    _, link = issue_reset_link(owner, author)
    assert Client().get(link).status_code == 200
    if end == "time":
        ResetLink.objects.update(expires=F("expires") - timedelta(days=3))
    elif end == "its author is no admin":
        admin.patch(f"/api/accounts/{author.id}/", {"admin": False}, JSON)
    else:
        api.post("/accounts/password/", {"oldpassword": PASSWORD} | account("", NEW))
    assert Client().post(link, NEW_PASSWORD).status_code == 410


def test_deactivating_ends_every_way_in_and_reactivating_brings_back_only_the_password(
    admin, api, owner, project
):
    _, token = Token.objects.issue(user=owner, name="Script")
    links = [invite(project)[1], issue_reset_link(owner, None)[1]]
    admin.patch(f"/api/accounts/{owner.id}/", {"active": False}, JSON)
    credentials = {"login": owner.username, "password": PASSWORD}
    assert "deactivated" in Client().post("/accounts/login/", credentials, follow=True).text
    assert admin.post(f"/api/accounts/{owner.id}/reset-link/").status_code == 409

    admin.patch(f"/api/accounts/{owner.id}/", {"active": True}, JSON)
    assert api.get("/api/session/").status_code == bearer(token).get("/api/session/").status_code == 401
    assert [Client().get(link).status_code for link in links] == [410, 410]
    api.post("/accounts/login/", credentials)
    assert len(api.get("/api/projects/").json()) == 1


def test_an_admin_cannot_shut_themselves_out(admin):
    [own] = admin.get("/api/accounts/").json()
    for change in ({"active": False}, {"admin": False}):
        assert admin.patch(f"/api/accounts/{own['id']}/", change, JSON).status_code == 409
    assert admin.get("/api/accounts/").json() == [own]


def test_only_the_projects_that_a_leaver_owned_alone_are_handed_over(admin, owner, project):
    heir, jointly_owned = member(project, "viewer"), start_project("Hall", owner)
    member(jointly_owned, "owner")
    leaver = f"/api/accounts/{owner.id}/"
    assert admin.post(f"{leaver}hand-over/", {"to": heir.id}).status_code == 409
    assert admin.patch(leaver, {"active": False}, JSON).json()["sole_owner_of"] == 1
    assert admin.post(f"{leaver}hand-over/", {"to": owner.id}).status_code == 400
    assert admin.post(f"{leaver}hand-over/", {"to": heir.id}).json()["sole_owner_of"] == 0
    assert list(heir.memberships.values_list("project", "role")) == [(project.id, "owner")]


def test_the_command_line_lets_a_locked_out_admin_back_in(client):
    User.objects.create_superuser("Head", is_active=False)
    run = CliRunner().invoke
    assert "The admins are: Head." in run(main, ["reset-password"]).output
    assert "is deactivated" in run(main, ["reset-password", "head"]).output
    printed = run(main, ["reset-password", "head", "--admin"]).output
    client.post(re.search(r"/accounts/reset/\S+", printed)[0], NEW_PASSWORD)
    assert client.get("/api/accounts/").status_code == 200


def test_pages_may_load_nothing_from_elsewhere(client):
    assert "default-src 'self'" in client.get("/accounts/login/")["Content-Security-Policy"]
    assert client.get("/accounts/login/", headers={"Host": "elsewhere.example"}).status_code == 400


def test_the_secret_is_made_once_and_is_private(tmp_path):
    assert stored_secret(tmp_path) == stored_secret(tmp_path)
    assert len(stored_secret(tmp_path)) >= 50
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600
