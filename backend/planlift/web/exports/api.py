"""Downloads. Whoever may view a building may export it, and sees only their own jobs."""

from typing import Any

import msgspec
from django.http import HttpResponse, StreamingHttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from planlift.export.registry import FORMATS
from planlift.web.buildings import described
from planlift.web.buildings.requests import FloorQuery
from planlift.web.buildings.saving import changing
from planlift.web.buildings.views import BuildingView
from planlift.web.exports.models import Export
from planlift.web.exports.subject import subject
from planlift.web.failures import Conflict
from planlift.web.files.moving import stream
from planlift.web.jobs.control import queue_export
from planlift.web.jobs.models import UNFINISHED, JobState
from planlift.web.projects.access import Action, RestrictedQuerySet
from planlift.web.projects.gate import GatedViewSet
from planlift.web.responses import answers_with, download_headers, json_response, validated

# Enough to ask for every format at once.
MOST_UNFINISHED = 20
ANY_FILE = answers_with(*(format.media_type for format in FORMATS.values()))
FORMAT_NAME = OpenApiParameter("name", str, "path", enum=list(FORMATS))


class SubjectQuery(FloorQuery):
    revision = serializers.IntegerField(min_value=1, required=False, help_text="Of that floor.")


class ExportOrderSerializer(SubjectQuery):
    format = serializers.ChoiceField(list(FORMATS))


class ExportSerializer(serializers.ModelSerializer[Export]):
    state = serializers.CharField(help_text="`waiting`, `running`, `done` or `failed`.")
    revisions = serializers.SerializerMethodField(help_text="The revision that it holds of each floor.")

    class Meta:
        model = Export
        fields = (
            "id",
            "format",
            "filename",
            "state",
            "done",
            "error",
            "size_bytes",
            "version",
            "revisions",
            "created",
        )

    def get_revisions(self, export: Export) -> dict[str, int]:
        return {floor["id"]: floor["revision"] for floor in export.pinned["floors"]}


class BuildingExportViewSet(BuildingView):
    writing_needs = Action.VIEW

    @extend_schema(parameters=[SubjectQuery], responses=described.Formats)
    @action(detail=True)
    def formats(self, request: Request, **path: Any) -> HttpResponse:
        """Every format, with what it is refused without and what it is the poorer without."""
        chosen = subject(self.get_object(), **validated(SubjectQuery, request.query_params))
        return json_response({"formats": chosen.formats(), "version": chosen.pinned.version})

    @extend_schema(parameters=[SubjectQuery, FORMAT_NAME], responses=ANY_FILE)
    @action(detail=True, url_path="export/<str:name>")
    def export(self, request: Request, name: str, **path: Any) -> HttpResponse:
        """The building as a file, written while you wait."""
        return subject(self.get_object(), **validated(SubjectQuery, request.query_params)).file(name)

    @extend_schema(responses=ExportSerializer(many=True))
    @action(detail=True)
    def exports(self, request: Request, **path: Any) -> Response:
        """Your jobs of the last day, newest first."""
        return Response(
            ExportSerializer(self.get_object().exports.filter(author=self.author), many=True).data
        )

    @extend_schema(request=ExportOrderSerializer, responses={202: ExportSerializer})
    @exports.mapping.post
    def order(self, request: Request, **path: Any) -> Response:
        """Have a worker write the file, from the floors as they are now. Asking again gives the same job."""
        building, given = self.get_object(), validated(ExportOrderSerializer, request.data)
        name, mine = given.pop("format"), Export.objects.filter(author=self.author)
        with changing(building):
            chosen = subject(building, **given)
            what = {
                "format": name,
                "filename": chosen.name + chosen.writable(name).suffix,
                "version": chosen.pinned.version,
            }
            mine.filter(state=JobState.FAILED, **what).delete()
            export = mine.filter(**what).first()
            if export is None:
                ahead = mine.filter(state__in=UNFINISHED).count()
                if ahead >= MOST_UNFINISHED:
                    raise Throttled(detail=f"You have {ahead} files being written. Wait, or cancel some.")
                pinned = msgspec.to_builtins(chosen.pinned)
                export = building.exports.create(author=self.author, pinned=pinned, **what)
                export.floors.set(building.floors.filter(id__in=[each.id for each in chosen.pinned.floors]))
                queue_export(export)
        return Response(ExportSerializer(export).data, status=202)


class ExportViewSet(mixins.RetrieveModelMixin, mixins.DestroyModelMixin, GatedViewSet[Export]):
    """One job. Deleting it cancels it, or deletes its file."""

    model = Export
    serializer_class = ExportSerializer
    writing_needs = Action.VIEW

    def get_queryset(self) -> RestrictedQuerySet[Export]:
        return super().get_queryset().filter(author=self.request.user.pk)

    @extend_schema(responses=ANY_FILE)
    @action(detail=True)
    def file(self, request: Request, **path: Any) -> StreamingHttpResponse:
        """The file, once the job is done."""
        export = self.get_object()
        if export.state != JobState.DONE:
            raise Conflict(export.error or "This file is not written yet.")
        headers = download_headers(export.filename) | {"Content-Length": str(export.size_bytes)}
        return StreamingHttpResponse(stream(export.path), FORMATS[export.format].media_type, headers=headers)
