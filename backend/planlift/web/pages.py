"""The page that holds the front end."""

from pathlib import Path

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

NOT_BUILT = (
    "The front end is not built, so only the API works. Install planlift again with Node.js on PATH, "
    "or start it with ./run."
)


def built_page() -> Path:
    return Path(settings.STATIC_ROOT) / "index.html"


@require_safe
@never_cache
@login_required
@ensure_csrf_cookie
def front_end(request: HttpRequest) -> HttpResponse:
    if not built_page().exists():
        return HttpResponse(NOT_BUILT, content_type="text/plain", status=503)
    return HttpResponse(built_page().read_bytes())
