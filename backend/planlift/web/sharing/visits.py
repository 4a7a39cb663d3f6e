"""The gate for people with no account: a live link, and its password if it has one.

The token is the fragment of the map's address, which browsers send to no server, and comes here in the
Authorization header. So it is in no access log and no referrer, and no cookie is needed inside a frame.
"""

import re
from contextlib import suppress
from typing import Any, cast

from django.contrib.auth.hashers import check_password
from django.core.cache import cache
from django.http import HttpResponseBase
from django.utils.crypto import constant_time_compare, salted_hmac
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from redis import RedisError
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import APIException, NotFound, PermissionDenied, Throttled
from rest_framework.request import Request
from rest_framework.viewsets import ViewSet

from planlift.web.sharing.models import Link, Publication

CREDENTIALS = re.compile(r"Link ([\w-]+)(?:\.(\w+))?", re.ASCII)
# One answer for all, so that a dead link does not tell whether it ever worked.
DEAD = "This link has expired or been withdrawn, or is incomplete. Ask whoever sent it for a new one."
PRIVATE_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex, nofollow, noarchive",
}
# Wrong passwords for one link: from one address, and from all. One guesser alone cannot lock others out.
MOST_GUESSES, MOST_GUESSES_IN_ALL, GUESSING_WINDOW_S = 10, 100, 15 * 60


class Unavailable(APIException):
    status_code = 503
    default_detail = "Passwords cannot be checked just now. Try again in a minute."


class LinkAuthentication(BaseAuthentication):
    """Finds a live link or refuses. Being signed in counts for nothing here."""

    def authenticate(self, request: Request) -> tuple[None, tuple[Link, str]]:
        given = CREDENTIALS.fullmatch(request.headers.get("Authorization", ""))
        link = given and Link.objects.filter(token=given[1]).first()
        if not given or not link or link.state != "live":
            raise NotFound(DEAD)
        return None, (link, given[2] or "")


class LinkScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = f"{__name__}.LinkAuthentication"
    name = "shareLink"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        how = "`Link TOKEN`, or `Link TOKEN.KEY` with the key that the link's password gives."
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": how}


class VisitorView(ViewSet):
    authentication_classes = (LinkAuthentication,)
    permission_classes = ()
    http_method_names = ["get", "head", "post"]  # noqa: RUF012
    link: Link
    publication: Publication

    def check_permissions(self, request: Request) -> None:
        self.link, key = cast(tuple[Link, str], request.auth)
        found = Publication.objects.filter(building=self.link.building_id).defer("document").first()
        if found is None:
            raise NotFound(DEAD)
        unlocked = not self.link.password_hash or constant_time_compare(key, key_of(self.link))
        if not unlocked and self.action != "unlock":
            raise PermissionDenied("This map needs its password.")
        self.publication = found

    def dispatch(self, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(*args, **kwargs)
        for name, value in PRIVATE_HEADERS.items():
            response[name] = value
        return response


def key_of(link: Link) -> str:
    """Stands for the password, which is slow to check on purpose. It ends when the password changes."""
    return salted_hmac(__name__, f"{link.id} {link.password_hash}", algorithm="sha256").hexdigest()


def unlock(link: Link, password: str, address: str) -> str:
    """A guess is counted before it is checked, so that guesses sent at once cannot pass the limit."""
    prefix = f"link-guesses:{link.id}:{link.password_hash[-12:]}"
    limits = {f"{prefix}:{address}": MOST_GUESSES, prefix: MOST_GUESSES_IN_ALL}
    try:
        for counter, most in limits.items():
            if _count(counter) > most:
                minutes = GUESSING_WINDOW_S // 60
                raise Throttled(detail=f"Too many wrong passwords. Try again in {minutes} minutes.")
        if link.password_hash and not check_password(password, link.password_hash):
            raise PermissionDenied("That is not the password.")
        for counter in limits:
            with suppress(ValueError):
                cache.decr(counter)
    except RedisError as error:
        raise Unavailable from error
    return key_of(link)


def _count(counter: str) -> int:
    cache.add(counter, 0, GUESSING_WINDOW_S)
    try:
        return cache.incr(counter)
    except ValueError:
        # Its window ended between the two calls.
        return _count(counter)
