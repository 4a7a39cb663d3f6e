from typing import Any

from django.db import transaction
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from planlift.web.buildings.stacking import release_ground
from planlift.web.drawings.floors import was_edited
from planlift.web.drawings.models import Upload
from planlift.web.exports.api import ANY_FILE, FORMAT_NAME
from planlift.web.exports.subject import subject
from planlift.web.floors.models import Floor, Revision
from planlift.web.floors.plans import plan_changes, whole_plan
from planlift.web.floors.preview import preview_svg
from planlift.web.floors.serializers import (
    ChangesQuery,
    ChangesSerializer,
    FloorSerializer,
    HistoryQuery,
    PlanSerializer,
    RevisionQuery,
    RevisionSerializer,
    RoomSerializer,
)
from planlift.web.projects.access import RestrictedQuerySet
from planlift.web.projects.gate import GatedViewSet
from planlift.web.projects.models import lock_project
from planlift.web.projects.news import announce
from planlift.web.responses import answers_with, json_response, revalidated, validated


class FloorsView(GatedViewSet[Floor]):
    model = Floor
    serializer_class = FloorSerializer

    def get_queryset(self) -> RestrictedQuerySet[Floor]:
        return super().get_queryset().select_related("building__project").prefetch_related("crops__page")


class ProjectFloorViewSet(FloorsView):
    def list(self, request: Request, **path: Any) -> Response:
        """A project's floors, lowest first."""
        floors = self.get_queryset().filter(building__project=self.get_project())
        return Response(FloorSerializer(floors.annotate(was_edited=was_edited()), many=True).data)


class FloorViewSet(mixins.RetrieveModelMixin, mixins.UpdateModelMixin, mixins.DestroyModelMixin, FloorsView):
    """One floor. Deleting it deletes its revisions, and keeps the upload that it came from."""

    def perform_update(self, serializer: Any) -> None:
        floor = serializer.instance
        floor.name = serializer.validated_data.get("name", floor.name)
        # The other columns are a commit's to write, and one may have landed since this row was read.
        floor.save(update_fields=["name"])
        announce(floor.building.project_id, "floor", floor.id)

    @transaction.atomic
    def perform_destroy(self, instance: Floor) -> None:
        project_id, floor_id = instance.building.project_id, instance.id
        lock_project(project_id)
        sources = set(Upload.objects.filter(pages__crops__floor=instance))
        release_ground(instance, self.author)
        instance.delete()
        announce(project_id, "floor", floor_id)
        for upload in sources:
            upload.announce()

    @extend_schema(parameters=[RevisionQuery], responses=PlanSerializer)
    @action(detail=True)
    def plan(self, request: Request, **path: Any) -> HttpResponse:
        """What to draw: rooms, walls, openings with their swings, and every other element."""
        return json_response(whole_plan(self._revision()))

    @extend_schema(parameters=[ChangesQuery], responses=ChangesSerializer)
    @action(detail=True)
    def changes(self, request: Request, **path: Any) -> HttpResponse:
        """What turns the plan of an earlier revision into the newest one's."""
        floor = self.get_object()
        since = validated(ChangesQuery, request.query_params).get("since", max(floor.revision - 1, 1))
        return json_response(plan_changes(floor.at(since), floor.at(max(since, floor.revision))))

    @extend_schema(responses=RoomSerializer(many=True))
    @action(detail=True)
    def rooms(self, request: Request, **path: Any) -> Response:
        """The newest revision's rooms, largest first."""
        rooms = self.get_object().shapes.filter(kind="room").defer("geometry")
        return Response(RoomSerializer(rooms.order_by("-properties__area_m2"), many=True).data)

    @extend_schema(parameters=[HistoryQuery], responses=RevisionSerializer(many=True))
    @action(detail=True)
    def revisions(self, request: Request, **path: Any) -> Response:
        """The floor's history, newest first."""
        revisions = self.get_object().history().defer("touched")
        query = validated(HistoryQuery, request.query_params)
        if "before" in query:
            revisions = revisions.filter(number__lt=query["before"])
        return Response(RevisionSerializer(revisions[: query["limit"]], many=True).data)

    @extend_schema(parameters=[RevisionQuery], responses=answers_with("image/svg+xml"))
    @action(detail=True)
    def preview(self, request: Request, **path: Any) -> HttpResponse:
        """A small picture of the floor."""
        revision = self._revision()
        return revalidated(request, revision.id, "image/svg+xml", lambda: preview_svg(revision))

    @extend_schema(parameters=[RevisionQuery, FORMAT_NAME], responses=ANY_FILE)
    @action(detail=True, url_path="export/<str:name>")
    def export(self, request: Request, name: str, **path: Any) -> HttpResponse:
        """The floor as a file."""
        revision = self._revision()
        return subject(revision.floor.building, revision.floor_id, revision.number).file(name)

    def _revision(self) -> Revision:
        floor: Floor = self.get_object()
        return floor.at(validated(RevisionQuery, self.request.query_params).get("revision", floor.revision))
