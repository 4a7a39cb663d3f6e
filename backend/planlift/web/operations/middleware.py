"""A log line for each request, and a plain answer while a service is away."""

import logging
import time
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.functional import LazyObject
from redis import exceptions as valkey

from planlift.web.files.store import StoreAway

OUTAGES = (InterfaceError, OperationalError, StoreAway, valkey.ConnectionError, valkey.TimeoutError)
AWAY = "The server cannot reach its storage just now. Try again in a moment."

log = logging.getLogger("planlift.requests")


class Observed:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = self._get_response(request)
        if (match := request.resolver_match) and log.isEnabledFor(logging.INFO):
            # The route and its IDs, never the address itself: links hold their secrets there.
            facts = {
                "method": request.method,
                "route": f"/{match.route}",
                "ids": {name: value for name, value in match.kwargs.items() if not isinstance(value, str)},
                "status": response.status_code,
                "ms": round(1000 * (time.perf_counter() - began)),
                "user": _known_user(request),
            }
            log.info("Request", extra={"facts": facts})
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OUTAGES):
            return None
        log.error("A service is away", exc_info=error, extra={"request": request})
        headers = {"Retry-After": "5"}
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": AWAY}, status=503, headers=headers)
        return HttpResponse(AWAY, "text/plain", 503, headers=headers)


def _known_user(request: HttpRequest) -> object:
    """Their number, if the request has needed it. Finding it now would ask a database that may be away."""
    user = getattr(request, "user", None)
    if issubclass(type(user), LazyObject):
        user = getattr(request, "_cached_user", None)
    return getattr(user, "pk", None)
