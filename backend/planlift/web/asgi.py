"""The ASGI application: pages and the API over HTTP, and each project's news over a websocket."""

import os
import warnings
from typing import Any

from planlift.web.handler import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "planlift.web.settings")
# WhiteNoise reads the front end's small files synchronously, which is what this warns of.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")


def _build() -> Any:
    http: Any = get_asgi_application()

    # These import models, which Django allows only once the line above has set it up.
    from channels.auth import AuthMiddlewareStack
    from channels.routing import ProtocolTypeRouter, URLRouter

    from planlift.web.body_limit import limit_body
    from planlift.web.websocket import fallback, routes

    sockets = AuthMiddlewareStack(URLRouter([*routes, fallback]))
    return ProtocolTypeRouter({"http": limit_body(http), "websocket": sockets})


application = _build()
