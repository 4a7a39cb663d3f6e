"""How the API learns who is asking."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from planlift.web.accounts.models import Token, User

# So that a busy script does not write a row with every read.
USE_NOTED_EVERY = timedelta(minutes=1)


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        found = super().authenticate(request)
        if found and found[1].read_only and request.method not in SAFE_METHODS:
            raise PermissionDenied("This token can only read.")
        return found

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = Token.objects.opened_by(key).filter(user__is_active=True).select_related("user").first()
        if token is None:
            raise AuthenticationFailed("This token is wrong, has expired or was revoked.")
        now = timezone.now()
        if token.last_used is None or now - token.last_used > USE_NOTED_EVERY:
            Token.objects.filter(id=token.id).update(last_used=now)
        return token.user, token


class BrowserAuthentication(authentication.SessionAuthentication):
    """The session cookie, with a CSRF token for whatever changes something."""


class BrowserScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = f"{__name__}.BrowserAuthentication"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = f"{__name__}.TokenAuthentication"
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A personal API token."}
