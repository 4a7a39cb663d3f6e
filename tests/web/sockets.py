"""A websocket through the whole ASGI application."""

import json
from contextlib import asynccontextmanager

from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.conf import settings

from planlift.web.asgi import application

HOST = "localhost:8000"
PATIENCE_S = 10


def cookie_of(client):
    return {"Cookie": f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"}


@asynccontextmanager
async def connect(path, headers):
    """Gives a function that returns the socket's next event. A header that is None is left out."""
    headers = {"Host": HOST, "Origin": f"http://{HOST}"} | headers
    sent = [(name.lower().encode(), value.encode()) for name, value in headers.items() if value is not None]
    socket = ApplicationCommunicator(application, {"type": "websocket", "path": path, "headers": sent})
    await socket.send_input({"type": "websocket.connect"})

    async def receive():
        event = await socket.receive_output(PATIENCE_S)
        return json.loads(event["text"]) if "text" in event else event["type"]

    yield receive
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(PATIENCE_S)


@async_to_sync
async def is_accepted(path, headers):
    async with connect(path, headers) as receive:
        return await receive() == "websocket.accept"
