"""The pages that hold the front end."""

from pathlib import Path

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from planlift.web.accounts.known_browsers import remember_browser

NOT_BUILT = (
    "The front end is not built, so only the API works. Install planlift again with Node.js on PATH, "
    "or start it with ./run."
)


def is_built() -> bool:
    return (Path(settings.STATIC_ROOT) / "index.html").exists()


def built_page(name: str, headers: dict[str, str] | None = None) -> HttpResponse:
    if not is_built():
        return HttpResponse(NOT_BUILT, content_type="text/plain", status=503)
    return HttpResponse((Path(settings.STATIC_ROOT) / name).read_bytes(), headers=headers)


@require_safe
@never_cache
@login_required
@ensure_csrf_cookie
def front_end(request: HttpRequest) -> HttpResponse:
    return remember_browser(request, built_page("index.html"))
