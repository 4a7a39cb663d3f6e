"""Who may use the endpoints that belong to no project."""

from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.views import APIView

from planlift.web.accounts.models import User


class InBrowser(IsAuthenticated):
    """For what makes credentials. A token that leaked must not be able to outlive its revocation."""

    message = "A token cannot do this. Sign in with a browser."

    def has_permission(self, request: Request, view: APIView) -> bool:
        return super().has_permission(request, view) and request.auth is None


class IsAdmin(IsAuthenticated):
    message = "Only an admin can do this."

    def has_permission(self, request: Request, view: APIView) -> bool:
        return isinstance(request.user, User) and request.user.is_superuser
