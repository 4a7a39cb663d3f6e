"""planlift's choices within django-allauth."""

from typing import Any, ClassVar

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.http import HttpRequest

from planlift.web.accounts.known_browsers import is_known_browser
from planlift.web.accounts.models import User


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages: ClassVar[dict[str, str]] = DefaultAccountAdapter.error_messages | {
        "too_many_login_attempts": "Too many wrong passwords. Wait five minutes, then try again.",
        "username_password_mismatch": "The username or password is wrong.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGN_UP == "open"

    def add_message(self, *args: Any, **kwargs: Any) -> None:
        """The front end has no place for "signed in as" notices."""

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return "/"

    def get_client_ip(self, request: HttpRequest) -> str:
        try:
            return str(super().get_client_ip(request))
        except (ImproperlyConfigured, PermissionDenied):
            # It came past fewer proxies than were declared, so its header proves nothing.
            return str(request.META.get("REMOTE_ADDR", ""))

    def forgive_wrong_passwords(self, request: HttpRequest, user: User) -> None:
        self._delete_login_attempts_cached_email(request, username=user.username)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        key = str(super()._get_login_attempts_cache_key(request, **credentials))
        return f"known:{key}" if is_known_browser(request, credentials.get("username", "")) else key
