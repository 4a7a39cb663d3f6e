from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from planlift.web.drawings.models import Upload
from planlift.web.exports.models import Export
from planlift.web.jobs.control import cancel_export, cancel_upload, retry_export
from planlift.web.jobs.overview import STATES, overview
from planlift.web.jobs.presence import a_worker_is_running
from planlift.web.jobs.queue import retry
from planlift.web.projects.access import Action
from planlift.web.projects.gate import GatedViewSet


class WorkSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="That of the upload or the export.")
    kind = serializers.CharField(help_text="`upload` or `export`.")
    name = serializers.CharField()
    project = serializers.UUIDField(source="project.id")
    project_name = serializers.CharField(source="project.name")
    author = serializers.CharField(source="author.username", allow_null=True)
    created = serializers.DateTimeField()
    state = serializers.CharField(help_text=f"One of {', '.join(f'`{state}`' for state in STATES)}.")
    done = serializers.FloatField(help_text="The share of the work that is done, from 0 to 1.")
    pages = serializers.IntegerField(help_text="How many were asked to be recognised.")
    pages_done = serializers.IntegerField()
    reasons = serializers.ListField(source="errors", child=serializers.CharField(), help_text="For failing.")
    may_cancel = serializers.BooleanField()
    may_retry = serializers.BooleanField(help_text="Whether you may, and it can help.")


@extend_schema_serializer(many=False)
class WorkloadSerializer(serializers.Serializer[Any]):
    worker_running = serializers.BooleanField(help_text="Without one, everything waits.")
    jobs = WorkSerializer(many=True)


class JobViewSet(GatedViewSet[Upload]):
    model = Upload

    @extend_schema(responses=WorkloadSerializer)
    def list(self, request: Request, **path: Any) -> Response:
        """The uploads in your projects, and your own exports: up to 200, the unfinished first."""
        jobs = overview(self.author, self.get_queryset(), self._exports())
        return Response(WorkloadSerializer({"worker_running": a_worker_is_running(), "jobs": jobs}).data)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, **path: Any) -> Response:
        """Stop what is unfinished. The upload stays, and so do the floors that it has given."""
        if export := self._exports().filter(id=path["id"]).first():
            cancel_export(export)
        else:
            cancel_upload(self.get_object())
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, **path: Any) -> Response:
        """Run again what failed or was cancelled."""
        if export := self._exports().filter(id=path["id"]).first():
            retry_export(export)
        else:
            retry(self.get_object())
        return Response(status=204)

    def _exports(self) -> QuerySet[Export]:
        exports: QuerySet[Export] = Export.objects.restrict(self.author, Action.VIEW)
        return exports.filter(author=self.author.pk)
