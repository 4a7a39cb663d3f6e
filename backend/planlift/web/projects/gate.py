"""The base of every API view, which puts it behind `restrict`.

What a user may not view does not exist for them (404). What they may only view is refused (403).
"""

from typing import Any, cast

from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import get_object_or_404
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.viewsets import GenericViewSet

from planlift.web.accounts.models import User
from planlift.web.projects.access import Action, InProject, RestrictedQuerySet
from planlift.web.projects.models import Project


class GatedViewSet[M: InProject](GenericViewSet[M]):
    # No docstring: the schema would take it as the description of every endpoint that has none.
    model: type[M]
    reading_needs = Action.VIEW
    writing_needs = Action.EDIT
    http_method_names = ["get", "head", "post", "patch", "delete"]  # noqa: RUF012
    lookup_field = "id"
    lookup_value_converter = "uuid"

    @property
    def author(self) -> User:
        """Whoever is asking. Nobody else gets as far as a view."""
        return cast(User, self.request.user)

    def get_queryset(self) -> RestrictedQuerySet[M]:
        return RestrictedQuerySet(self.model).restrict(self.request.user, Action.VIEW)

    def check_object_permissions(self, request: Request, obj: Any) -> None:
        reads = request.method in SAFE_METHODS
        if reads and self.reading_needs is Action.VIEW:
            return
        needs = self.reading_needs if reads else self.writing_needs
        if not RestrictedQuerySet(type(obj)).restrict(request.user, needs).contains(obj):
            raise PermissionDenied("Your role in this project does not allow this.")

    def get_project(self) -> Project:
        """For views whose address names a project."""
        visible = Project.objects.restrict(self.request.user, Action.VIEW)
        project: Project = get_object_or_404(visible, id=self.kwargs["project_id"])
        self.check_object_permissions(self.request, project)
        return project
