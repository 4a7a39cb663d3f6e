"""Browsers that an account has signed in from. Their wrong passwords are counted apart from strangers'.

Otherwise anyone who knew a username could keep its holder out, with one guess a minute.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

COOKIE = "planlift_known"
# It outlasts signing out, and each visit renews it.
LIFE = timedelta(days=365)


def remember_browser(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    response.set_cookie(
        COOKIE,
        _mark(request.user.get_username()),
        max_age=LIFE,
        path="/accounts/",
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def is_known_browser(request: HttpRequest, username: str) -> bool:
    return constant_time_compare(request.COOKIES.get(COOKIE, ""), _mark(username))


def _mark(username: str) -> str:
    """It opens nothing, and does not tell the browser's next user whose it is."""
    return salted_hmac(COOKIE, username.lower(), algorithm="sha256").hexdigest()
