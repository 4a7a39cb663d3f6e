"""Browsers that an account has signed in from. Their wrong passwords are counted apart from strangers'.

Otherwise anyone who knew a username could keep its holder out, with one guess a minute.
"""

from datetime import timedelta
from typing import cast

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from planlift.web.accounts.models import User

COOKIE = "planlift_known"
# It outlasts signing out, and each visit renews it.
LIFE = timedelta(days=365)


def remember_browser(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    response.set_cookie(
        COOKIE,
        _mark(cast(User, request.user)),
        max_age=LIFE,
        path="/accounts/",
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def is_known_browser(request: HttpRequest, username: str) -> bool:
    user = User.objects.filter(username__iexact=username).first()
    return user is not None and constant_time_compare(request.COOKIES.get(COOKIE, ""), _mark(user))


def _mark(user: User) -> str:
    """It opens nothing, does not tell the browser's next user whose it is, and ends with the password."""
    return salted_hmac(COOKIE, user.get_session_auth_hash(), algorithm="sha256").hexdigest()
