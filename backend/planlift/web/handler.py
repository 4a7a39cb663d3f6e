"""Django under ASGI, for an application whose views and middleware are all synchronous."""

import django
from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest
from django.http.response import HttpResponseBase


class OneThreadHandler(ASGIHandler):
    """Django's own passes a request between the event loop and a thread for each piece of middleware."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


def get_asgi_application() -> OneThreadHandler:
    django.setup(set_prefix=False)
    return OneThreadHandler()
