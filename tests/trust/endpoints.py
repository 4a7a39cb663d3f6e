"""Every route of the URL table and every socket, with what is needed to call it.

Each app has a file in tests/web/permissions/ with its LEAST_RANK table. An entry is a method and a route: the
API's without `/api/`, and any other from its first slash. A page that is not part of the API has one entry,
for GET. Where an endpoint needs a JSON body of its own, or something set up first, the file's BODIES gives a
function that takes the objects by name and returns the body. Its PATHS does the same for an address.
"""

import re
from importlib import import_module
from pathlib import Path

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.urls import URLResolver, get_resolver

from planlift.web.websocket import routes
from tests.web.support import add_upload, picture

APPS = [
    import_module(f"tests.web.permissions.{file.stem}")
    for file in sorted((Path(__file__).parents[1] / "web/permissions").glob("*.py"))
]
LEAST_RANK = {entry: least for app in APPS for entry, least in app.LEAST_RANK.items()}
BODIES = {entry: body for app in APPS for entry, body in getattr(app, "BODIES", {}).items()}
PATHS = {entry: path for app in APPS for entry, path in getattr(app, "PATHS", {}).items()}


def walk(patterns, before="/"):
    for each in patterns:
        route = before + ("<page>" if str(each.pattern).startswith("^") else str(each.pattern))
        if isinstance(each, URLResolver):
            yield from walk(each.url_patterns, route)
        else:
            yield re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route), each.callback


def endpoints(patterns, sockets):
    """Each one's entry, and the template of its address."""
    found = [(f"SOCKET {route.rstrip('/')}", route) for route, _ in walk(sockets)]
    for route, view in walk(patterns):
        methods = ["get"]
        if kind := getattr(view, "cls", None):
            offered = getattr(view, "actions", None) or dir(kind)
            methods = [name for name in kind.http_method_names if name in offered]
        name = route.removeprefix("/api/").rstrip("/")
        found += [
            (f"{method.upper()} {name}", route) for method in methods if method not in ("head", "options")
        ]
    assert len(dict(found)) == len(found), "two routes would share one entry"
    return dict(found)


ENDPOINTS = endpoints(get_resolver().url_patterns, routes)


REQUESTS = [entry for entry in LEAST_RANK if not entry.startswith("SOCKET")]
API = [entry for entry in REQUESTS if ENDPOINTS.get(entry, "").startswith("/api/")]


def furnish(project, floor):
    """The objects that addresses and bodies are made from."""
    upload = add_upload(project, picture())
    page = upload.pages.create(index=0, width_px=10, height_px=10)
    for name in ("0-0-0.jpg", "thumbnail.jpg"):
        default_storage.save(f"{page.folder}/{name}", ContentFile(b"picture"))
    return {"project": project, "upload": upload, "page": page, "floor": floor}


def address(entry, objects):
    if entry in PATHS:
        return PATHS[entry](**objects)
    ids = {f"{name}s": found.id for name, found in objects.items() if found}
    ids["buildings"] = objects["floor"].building_id
    values = {"project_id": objects["project"].id, "level": 0, "column": 0, "row": 0, "name": "json"}
    return ENDPOINTS[entry].format(id=ids.get(entry.split()[1].split("/")[0]), **values)
