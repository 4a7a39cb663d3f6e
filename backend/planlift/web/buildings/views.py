"""The base of the views whose address names a building."""

from typing import cast

from planlift.web.accounts.models import User
from planlift.web.buildings.pinned import Pinned, pin
from planlift.web.projects.access import InProject, RestrictedQuerySet
from planlift.web.projects.gate import GatedViewSet
from planlift.web.projects.models import Building


class AuthoredView[M: InProject](GatedViewSet[M]):
    @property
    def author(self) -> User:
        return cast(User, self.request.user)


class BuildingView(AuthoredView[Building]):
    model = Building

    def get_queryset(self) -> RestrictedQuerySet[Building]:
        return super().get_queryset().select_related("project")

    def pinned(self) -> Pinned:
        return pin(self.get_object())
