"""The shared map's page. It is the same for every link, and the only page that may be framed."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csp import csp_override
from django.views.decorators.http import require_safe

from planlift.web.pages import built_page
from planlift.web.sharing.visits import PRIVATE_HEADERS

# With no frame-ancestors, any page may frame it. It acts on no session, so there is no click to steal.
FRAMEABLE: dict[str, Any] = {
    name: sources for name, sources in settings.SECURE_CSP.items() if name != "frame-ancestors"
}


@require_safe
@xframe_options_exempt
@csp_override(FRAMEABLE)
def shared_map(request: HttpRequest) -> HttpResponse:
    return built_page("shared.html", PRIVATE_HEADERS | {"Cross-Origin-Resource-Policy": "cross-origin"})
