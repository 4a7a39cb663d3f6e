"""Members and invitations."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from planlift.web.accounts.models import User
from planlift.web.projects.models import Invitation, start_project
from tests.web.support import PASSWORD, invite, member

JSON = "application/json"


def newcomer(name):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD}


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def place(project, user):
    return f"/api/projects/{project.id}/members/{project.memberships.get(user=user).id}/"


def roles(project):
    return dict(project.memberships.values_list("user__username", "role"))


def at_once(*requests):
    def send(request):
        try:
            return request().status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        return sorted(pool.map(send, requests))


def test_an_invitation_makes_one_account_with_its_role(api, owner, project, settings):
    settings.PUBLIC_ORIGIN = "https://maps.example"
    invitations = f"/api/projects/{project.id}/invitations/"
    link = api.post(invitations, {"role": "editor", "note": "Caretaker"}, JSON).json()["url"]
    assert link.startswith("https://maps.example/invitations/")
    assert link[-20:-1] not in str(list(Invitation.objects.values())) + api.get(invitations).text

    guest = Client()
    assert "Join School" in guest.get(link).text
    assert "is taken" in guest.post(link, newcomer(owner.username.upper())).text
    assert guest.post(link, newcomer("caretaker")).url == f"/projects/{project.id}"
    assert guest.get(f"/api/projects/{project.id}/").json()["role"] == "editor"
    assert Client().post(link, newcomer("second")).status_code == 410
    assert (User.objects.count(), api.get(invitations).json()) == (2, [])


def test_an_account_joins_after_signing_in_and_only_by_saying_so(client, project):
    user, (_, link) = member(None, None), invite(project)
    assert f"/accounts/login/?next={link}" in client.get(link).text
    page = client.post(
        "/accounts/login/", {"login": user.username, "password": PASSWORD, "next": link}, follow=True
    )
    assert "Join the project" in page.text
    assert user.username not in roles(project)
    client.post(link)
    assert roles(project)[user.username] == "viewer"


def test_an_invitation_raises_a_role_and_never_lowers_one(project):
    editor = member(project, "editor")
    assert "already in" in signed_in(editor).post(invite(project, "viewer")[1]).text
    assert (roles(project)[editor.username], project.invitations.count()) == ("editor", 1)
    signed_in(editor).post(invite(project, "owner")[1])
    assert (roles(project)[editor.username], project.invitations.count()) == ("owner", 1)


@pytest.mark.parametrize("end", ["wrong", "expired", "revoked", "author removed", "author demoted"])
def test_an_invitation_ends(owner, project, end):
    invitation, link = invite(project, "owner", days=-1 if end == "expired" else 1)
    other_owner = signed_in(member(project, "owner"))
    if end == "wrong":
        link = f"/invitations/{invitation.digest}/"
    elif end == "revoked":
        other_owner.delete(f"/api/projects/{project.id}/invitations/{invitation.id}/")
    elif end == "author removed":
        other_owner.delete(place(project, owner))
    elif end == "author demoted":
        other_owner.patch(place(project, owner), {"role": "editor"}, JSON)
    response = Client().post(link, newcomer("late"))
    assert (response.status_code, "School" in response.text) == (410, False)
    assert not User.objects.filter(username="late").exists()


def test_with_sign_up_closed_an_invitation_makes_no_account(client, project, settings):
    settings.SIGN_UP = "closed"
    _, link = invite(project)
    assert "Sign in to join" in client.post(link, newcomer("late")).text
    assert User.objects.count() == 1
    assert signed_in(member(None, None)).post(link).status_code == 302


def test_the_last_owner_stays_and_anyone_else_may_leave(api, owner, project):
    viewer, away = member(project, "viewer"), member(project, "owner")
    User.objects.filter(id=away.id).update(is_active=False)
    assert api.delete(place(project, owner)).status_code == 409
    assert api.patch(place(project, owner), {"role": "editor"}, JSON).status_code == 409
    assert signed_in(viewer).patch(place(project, viewer), {"role": "owner"}, JSON).status_code == 403
    assert signed_in(viewer).delete(place(project, viewer)).status_code == 204

    heir = member(project, "editor")
    assert api.patch(place(project, heir), {"role": "owner"}, JSON).json()["role"] == "owner"
    assert (
        api.delete(place(project, away)).status_code == api.delete(place(project, owner)).status_code == 204
    )
    assert roles(project) == {heir.username: "owner"}


def test_ones_own_project_is_no_way_to_anothers_members_or_invitations(project, owner):
    stranger = member(None, None)
    client, own = signed_in(stranger), start_project("Own", stranger)
    theirs = place(project, owner).replace(str(project.id), str(own.id))
    assert (
        client.patch(theirs, {"role": "viewer"}, JSON).status_code == client.delete(theirs).status_code == 404
    )
    assert client.delete(f"/api/projects/{own.id}/invitations/{invite(project)[0].id}/").status_code == 404


@pytest.mark.django_db(transaction=True)
def test_two_at_once_neither_share_an_invitation_nor_leave_no_owner(owner, project):
    _, link = invite(project)
    assert at_once(*(lambda n=n: Client().post(link, newcomer(f"guest{n}")) for n in range(4))) == [
        302,
        *[410] * 3,
    ]

    owners = [(signed_in(user), place(project, user)) for user in (owner, member(project, "owner"))]
    assert at_once(*(lambda own=own, path=path: own.delete(path) for own, path in owners)) == [204, 409]
    assert sorted(roles(project).values()) == ["owner", "viewer"]
