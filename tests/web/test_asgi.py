"""The websocket and the limit on bodies, through the whole ASGI application."""

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from django.test import Client

from planlift.web import body_limit
from planlift.web.accounts.models import User
from planlift.web.accounts.recovery import issue_reset_link
from planlift.web.asgi import application
from tests.web.sockets import HOST, PATIENCE_S, connect, cookie_of, is_accepted
from tests.web.support import PASSWORD, add_upload, member, picture

pytestmark = pytest.mark.django_db(transaction=True)
NEW = "lifts and landings"


def socket_of(project):
    return f"/ws/projects/{project.id}/"


def test_progress_comes_on_connect_then_live_and_each_message_passes_the_gate(api, owner, project):
    upload = add_upload(project, picture())
    upload.jobs.update(state="running", stage="detecting", stage_done=0.5)

    async def listen():
        async with connect(socket_of(project), cookie_of(api)) as receive:
            assert await receive() == "websocket.accept"
            assert (await receive())["uploads"][0]["jobs"][0]["stage_done"] == 0.5

            for done in (0.75, 1):
                await upload.jobs.aupdate(stage_done=done)
                await sync_to_async(upload.announce)()
                assert (await receive())["upload"]["jobs"][0]["stage_done"] == done

            # This sends no signal, so it is as if the word to close had been lost.
            await User.objects.filter(id=owner.id).aupdate(is_active=False)
            await sync_to_async(upload.announce)()
            assert await receive() == "websocket.close"

    async_to_sync(listen)()


def test_whoever_loses_access_loses_their_socket_at_once_and_nobody_else_does(api, owner, project):
    User.objects.filter(id=owner.id).update(is_superuser=True)
    passwords = {f"{prefix}password{n}": NEW for prefix in ("", "new_") for n in (1, 2)}
    passwords["oldpassword"] = PASSWORD

    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    def membership(user):
        return f"/api/projects/{project.id}/members/{user.memberships.get().id}/"

    losses = {
        "signed out": lambda user, own: own.post("/accounts/logout/"),
        "deactivated": lambda user, own: api.patch(
            f"/api/accounts/{user.id}/", {"active": False}, "application/json"
        ),
        "password reset": lambda user, own: Client().post(issue_reset_link(user, owner)[1], passwords),
        "password changed": lambda user, own: signed_in(user).post("/accounts/password/", passwords),
        "removed": lambda user, own: api.delete(membership(user)),
        "left": lambda user, own: own.delete(membership(user)),
    }
    users = {name: member(project, "viewer") for name in losses}
    clients = {name: signed_in(user) for name, user in users.items()}

    async def opened(receive):
        assert await receive() == "websocket.accept"
        assert (await receive())["type"] == "uploads"

    async def listen():
        async with connect(socket_of(project), cookie_of(api)) as bystander:
            await opened(bystander)
            for name, lose in losses.items():
                async with connect(socket_of(project), cookie_of(clients[name])) as receive:
                    await opened(receive)
                    await sync_to_async(lose)(users[name], clients[name])
                    assert await receive() == "websocket.close", name
            # The owner hears of the two who are gone, and is closed out only with the project itself.
            assert [(await bystander())["type"] for _ in range(2)] == ["project", "project"]
            await sync_to_async(api.delete)(f"/api/projects/{project.id}/")
            assert await bystander() == "websocket.close"

    async_to_sync(listen)()


def test_the_socket_is_open_to_the_servers_own_pages_alone(api, project, settings):
    def accepts(origin, host=HOST, path=None):
        return is_accepted(path or socket_of(project), cookie_of(api) | {"Origin": origin, "Host": host})

    assert accepts(f"http://{HOST}")
    for origin in (None, "null", "http://elsewhere.example", "http://localhost:9000", "http://["):
        assert not accepts(origin), origin
    assert not accepts("http://elsewhere.example", "elsewhere.example")
    assert not accepts(f"http://{HOST}", path="/ws/nothing/")

    settings.PUBLIC_ORIGIN, settings.ALLOWED_HOSTS = "https://maps.example", ["maps.example"]
    settings.SESSION_COOKIE_SECURE = True
    assert accepts("https://maps.example", "maps.example")
    assert not accepts("http://maps.example", "maps.example")


@pytest.mark.parametrize("declared", [True, False])
def test_an_oversized_body_is_refused_before_it_ends(monkeypatch, declared):
    monkeypatch.setattr(body_limit, "MAX_BODY_BYTES", 100)
    headers = [(b"host", HOST.encode()), *([(b"content-length", b"5000")] if declared else [])]

    async def send():
        scope = {"type": "http", "method": "POST", "path": "/api/projects/", "headers": headers}
        request = ApplicationCommunicator(application, scope)
        await request.send_input(
            {"type": "http.request", "body": bytes(1 if declared else 101), "more_body": True}
        )
        return (await request.receive_output(PATIENCE_S))["status"]

    assert async_to_sync(send)() == 413
