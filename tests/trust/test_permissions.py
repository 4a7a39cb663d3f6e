"""Every endpoint and socket against every kind of visitor. endpoints.py says how to add an entry."""

import json

import pytest
from django.core.files.base import ContentFile
from django.db import transaction
from django.http import HttpResponse
from django.test import Client
from django.urls import get_resolver, path

from launcher import frontend
from planlift.web.accounts.models import Token
from planlift.web.projects.models import start_project
from planlift.web.websocket import routes
from tests.sharing.links import link_headers, make_link
from tests.trust.endpoints import API, BODIES, ENDPOINTS, LEAST_RANK, REQUESTS, address, endpoints, furnish
from tests.web.conftest import isolated  # noqa: F401
from tests.web.sockets import cookie_of, is_accepted
from tests.web.support import member

MEMBERS = ["viewer", "editor", "owner"]
SIGNED_IN = ["stranger", "admin", *MEMBERS]
LINKS = ["live link", "expired link", "revoked link"]
VISITORS = ["anonymous", *SIGNED_IN, *LINKS]
ADMITTED = {
    "anyone": VISITORS,
    "link": ["live link"],
    "stranger": SIGNED_IN,
    "admin": ["admin"],
    **{role: MEMBERS[index:] for index, role in enumerate(MEMBERS)},
}


def test_every_endpoint_has_an_entry():
    assert set(ENDPOINTS) == set(LEAST_RANK)


def test_a_new_page_or_socket_is_noticed():
    added = [path("secrets/<uuid:id>/", lambda request, id: HttpResponse())]
    found = endpoints([*get_resolver().url_patterns, *added], [*routes, *added])
    assert found.keys() - ENDPOINTS.keys() == {"GET /secrets/{id}", "SOCKET /secrets/{id}"}


@pytest.fixture
def objects(project, floor):
    frontend.build()
    return furnish(project, floor)


def account_of(visitor, project):
    if visitor not in SIGNED_IN:
        return None
    user = member(project, visitor if visitor in MEMBERS else None)
    user.is_superuser = user.is_staff = visitor == "admin"
    user.save()
    # Owning another project must count for nothing here.
    start_project("Other", user)
    return user


def headers_of(visitor, floor):
    return link_headers(make_link(floor.building, visitor.split()[0])) if visitor in LINKS else {}


def ask(client, entry, objects):
    """Whatever it changes is taken back."""
    method = entry.split()[0]
    with transaction.atomic():
        where = address(entry, objects)
        if entry in BODIES:
            body = json.dumps(BODIES[entry](**objects), default=str)
            response = client.generic(method, where, body, "application/json")
        elif method == "POST":
            response = client.post(where, {"name": "A", "file": ContentFile(b"Number,Name", "a.png")})
        else:
            response = client.generic(method, where, '{"name": "A"}', "application/json")
        transaction.set_rollback(True)
    return response


def outcome(entry, response):
    if response.status_code == 302 and "/accounts/login/?next=" in response.url:
        return 401
    is_page = entry.split()[1].startswith("/")
    return "allowed" if response.status_code < (400 if is_page else 300) else response.status_code


def due(visitor, least):
    if visitor in ADMITTED[least]:
        return "allowed"
    if least == "link":
        return 404
    if visitor not in SIGNED_IN:
        return 401
    # Whoever is not in a project does not learn that it exists.
    return 403 if least == "admin" or visitor in MEMBERS else 404


@pytest.mark.parametrize("visitor", VISITORS)
def test_each_visitor_gets_what_it_should_and_no_shared_cache_may_keep_it(objects, visitor):
    client = Client(headers=headers_of(visitor, objects["floor"]))
    if user := account_of(visitor, objects["project"]):
        client.force_login(user)
    responses = {entry: ask(client, entry, objects | {"user": user}) for entry in REQUESTS}
    got = {entry: outcome(entry, response) for entry, response in responses.items()}
    assert got == {entry: due(visitor, LEAST_RANK[entry]) for entry in REQUESTS}
    assert [
        entry for entry, response in responses.items() if "private" not in response["Cache-Control"]
    ] == []
    policies = {entry: response["Content-Security-Policy"] for entry, response in responses.items()}
    assert [entry for entry in REQUESTS if "default-src 'self'" not in policies[entry]] == []
    assert [entry for entry in REQUESTS if "unsafe" in policies[entry]] == []


@pytest.mark.parametrize(("visitor", "read_only"), [("viewer", False), ("owner", True), ("admin", False)])
def test_a_token_can_do_no_more_than_its_user_and_makes_no_credentials(objects, visitor, read_only):
    user = account_of(visitor, objects["project"])
    _, secret = Token.objects.issue(user=user, name="Script", read_only=read_only)
    client = Client(headers={"Authorization": f"Bearer {secret}"}, enforce_csrf_checks=True)

    def due_to_token(entry):
        method, route = entry.split()
        barred = route.startswith(("tokens", "accounts")) or (read_only and method != "GET")
        return 403 if barred and LEAST_RANK[entry] != "link" else due(visitor, LEAST_RANK[entry])

    got = {entry: outcome(entry, ask(client, entry, objects | {"user": user})) for entry in API}
    assert got == {entry: due_to_token(entry) for entry in API}


def test_no_session_changes_anything_without_its_csrf_token(objects):
    user, client = account_of("admin", objects["project"]), Client(enforce_csrf_checks=True)
    objects["project"].memberships.create(user=user, role="owner")
    client.force_login(user)
    objects |= {"user": user}
    for entry in REQUESTS:
        if entry not in API:
            assert client.post(address(entry, objects)).status_code in (403, 405), entry
        elif not entry.startswith("GET") and LEAST_RANK[entry] != "link":
            assert "CSRF" in ask(client, entry, objects).json()["detail"], entry


@pytest.mark.django_db(transaction=True)
def test_each_visitor_gets_the_sockets_that_it_should(project, floor):
    got, expected = {}, {}
    for visitor in VISITORS:
        client, headers = Client(), headers_of(visitor, floor)
        if user := account_of(visitor, project):
            client.force_login(user)
            headers |= cookie_of(client)
        for entry in LEAST_RANK.keys() - REQUESTS:
            got[visitor, entry] = is_accepted(address(entry, {"project": project, "floor": floor}), headers)
            expected[visitor, entry] = visitor in ADMITTED[LEAST_RANK[entry]]
    assert got == expected


def test_lists_hold_only_ones_own_projects(client, project, floor):
    client.force_login(member(project, None))
    assert client.get("/api/projects/").json() == []
    client.force_login(member(project, "viewer"))
    [listed] = client.get("/api/projects/").json()
    assert (listed["role"], listed["floor_count"]) == ("viewer", 1)
