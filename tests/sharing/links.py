"""Published buildings and links to them, for any test that has Django."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from planlift.buildings.redaction import Disclosure
from planlift.web.sharing.publishing import publication_of, publish


def make_link(building, state="live", password="", downloads=True):
    """A `live`, `expired` or `revoked` link. The building is published first, unless it is already."""
    if publication_of(building) is None:
        publish(building, Disclosure())
    return building.share_links.create(
        name="Visitors",
        author=building.project.memberships.filter(role="owner").earliest("user").user,
        expires=timezone.now() + timedelta(days=-1 if state == "expired" else 1),
        revoked=timezone.now() if state == "revoked" else None,
        password_hash=password and make_password(password),
        downloads=downloads,
    )


def link_headers(link, key=""):
    """As in `client.get(path, headers=link_headers(link))`."""
    return {"Authorization": f"Link {link.token}{key and '.'}{key}"}
