"""The least rank that each endpoint of the exports app asks for."""

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from planlift.web.accounts.models import User

LEAST_RANK = {
    "GET buildings/{id}/export/{name}": "viewer",
    "GET buildings/{id}/exports": "viewer",
    "POST buildings/{id}/exports": "viewer",
    "GET buildings/{id}/formats": "viewer",
    "GET exports/{id}": "viewer",
    "DELETE exports/{id}": "viewer",
    "GET exports/{id}/file": "viewer",
}


def own_export(floor, **others):
    """By the newest user, who is the one being tested, and who may have left the project since."""
    author = User.objects.latest("date_joined")
    export = floor.building.exports.create(
        author=author, format="json", state="done", pinned={"floors": []}, version=floor.id, size_bytes=2
    )
    default_storage.save(export.path, ContentFile(b"{}"))
    return f"/api/exports/{export.id}/"


BODIES = {"POST buildings/{id}/exports": lambda **_: {"format": "json"}}
PATHS = {
    "GET exports/{id}": own_export,
    "DELETE exports/{id}": own_export,
    "GET exports/{id}/file": lambda **objects: own_export(**objects) + "file/",
}
