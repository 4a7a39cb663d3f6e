"""What a supervisor or a load balancer asks. Neither answer says anything about plans or people."""

import logging
from collections.abc import Callable

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from planlift.web.files.store import the_store
from planlift.web.jobs.presence import a_worker_is_running

log = logging.getLogger(__name__)


@require_safe
@never_cache
def alive(request: HttpRequest) -> HttpResponse:
    """Asks nothing of any service, since restarting this process would not bring one back."""
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    """A missing worker is reported, but plans can be viewed and edited without one."""
    workers: list[bool] = []
    needed = {
        "database": _answers("The database", lambda: workers.append(a_worker_is_running())),
        "valkey": _answers("Valkey", lambda: cache.get("ready")),
        "files": _answers("The file store", the_store.probe),
    }
    return JsonResponse(needed | {"worker": any(workers)}, status=200 if all(needed.values()) else 503)


def _answers(service: str, ask: Callable[[], object]) -> bool:
    try:
        ask()
    except Exception as error:
        log.warning("%s is not ready: %s", service, error)
        return False
    return True
