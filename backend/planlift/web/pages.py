"""The page that holds the front end."""

from pathlib import Path

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe


@require_safe
@never_cache
@login_required
@ensure_csrf_cookie
def front_end(request: HttpRequest) -> HttpResponse:
    page = Path(settings.STATIC_ROOT) / "index.html"
    if not page.exists():
        message = "The front end is not built. Run `npm ci && npm run build` in frontend/, then restart."
        return HttpResponse(message, content_type="text/plain", status=503)
    return HttpResponse(page.read_bytes())
