from typing import Any

from django.db import transaction
from django.db.models import Count, OuterRef, Subquery
from rest_framework import mixins, serializers

from planlift.web.floors.models import Floor
from planlift.web.projects.access import Action, Role
from planlift.web.projects.gate import GatedViewSet
from planlift.web.projects.models import Membership, Project, lock_project, start_project
from planlift.web.projects.news import announce


class ProjectSerializer(serializers.ModelSerializer[Project]):
    role = serializers.ChoiceField(Role.choices, read_only=True, help_text="Your role in it.")
    floor_count = serializers.IntegerField(read_only=True)
    first_floor = serializers.UUIDField(read_only=True, allow_null=True)

    class Meta:
        model = Project
        fields = ("id", "name", "created", "role", "floor_count", "first_floor")


class ProjectViewSet(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    mixins.DestroyModelMixin,
    GatedViewSet[Project],
):
    """The projects that you are a member of. Deleting one deletes its floors, uploads and files."""

    model = Project
    serializer_class = ProjectSerializer
    writing_needs = Action.MANAGE

    def get_queryset(self) -> Any:
        mine = Membership.objects.filter(project=OuterRef("id"), user=self.request.user.pk)
        floors = Floor.objects.filter(building__project=OuterRef("id"))
        projects = super().get_queryset()
        return projects.order_by("-created").annotate(
            role=Subquery(mine.values("role")),
            floor_count=Count("buildings__floors"),
            first_floor=Subquery(floors.values("id")[:1]),
        )

    def perform_create(self, serializer: Any) -> None:
        project = start_project(serializer.validated_data["name"], self.author)
        serializer.instance = self.get_queryset().get(id=project.id)

    def perform_update(self, serializer: Any) -> None:
        project = serializer.save()
        announce(project.id, "project", project.id)

    @transaction.atomic
    def perform_destroy(self, instance: Project) -> None:
        project_id = instance.id
        lock_project(project_id)
        instance.delete()
        announce(project_id, "project", project_id)
