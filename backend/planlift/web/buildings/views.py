"""The base of the views whose address names a building."""

from planlift.web.buildings.pinned import Pinned, pin
from planlift.web.projects.access import RestrictedQuerySet
from planlift.web.projects.gate import GatedViewSet
from planlift.web.projects.models import Building


class BuildingView(GatedViewSet[Building]):
    model = Building

    def get_queryset(self) -> RestrictedQuerySet[Building]:
        return super().get_queryset().select_related("project")

    def pinned(self) -> Pinned:
        return pin(self.get_object())
