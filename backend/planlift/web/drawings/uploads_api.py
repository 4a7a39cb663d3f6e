"""Sending files, and what can be done to a whole one."""

from typing import Any
from uuid import UUID

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.settings import api_settings

from planlift.samples import SAMPLE_PLAN
from planlift.web.drawings.accept import accept_upload
from planlift.web.drawings.models import Start, Upload
from planlift.web.drawings.prepare import recognise_pages
from planlift.web.drawings.requests import (
    NewUploadSerializer,
    PagesSerializer,
)
from planlift.web.drawings.serializers import UploadSerializer
from planlift.web.files.moving import stream
from planlift.web.jobs.queue import retry
from planlift.web.projects.access import RestrictedQuerySet
from planlift.web.projects.gate import GatedViewSet
from planlift.web.projects.models import Project, lock_project
from planlift.web.responses import answers_with, download_headers, validated


class UploadsView(GatedViewSet[Upload]):
    model = Upload
    serializer_class = UploadSerializer

    def get_queryset(self) -> RestrictedQuerySet[Upload]:
        return super().get_queryset().prefetch_related(*UploadSerializer.RELATED)


class ProjectUploadViewSet(UploadsView):
    parser_classes = (MultiPartParser,)

    def list(self, request: Request, **path: Any) -> Response:
        """A project's uploads, newest first."""
        uploads = self.get_queryset().filter(project=self.get_project())
        return Response(UploadSerializer(uploads, many=True).data)

    @extend_schema(request=NewUploadSerializer, responses={201: UploadSerializer})
    def create(self, request: Request, **path: Any) -> Response:
        """Upload one drawing and queue its recognition."""
        project = self.get_project()
        given = validated(NewUploadSerializer, request.data)
        return self._accept(project, given["file"].name, given["file"], given["start"])

    @extend_schema(request=None, responses={201: UploadSerializer})
    @action(detail=False, methods=["post"], parser_classes=api_settings.DEFAULT_PARSER_CLASSES)
    def sample(self, request: Request, **path: Any) -> Response:
        """Upload the sample plan that comes with planlift."""
        return self._accept(self.get_project(), "Sample plan.png", ContentFile(SAMPLE_PLAN.read_bytes()))

    def _accept(self, project: Project, name: str, content: "File[Any]", start: str = Start.ALL) -> Response:
        upload = accept_upload(project, name, content, self.author, start)
        return Response(UploadSerializer(upload).data, status=201)


class UploadViewSet(
    mixins.RetrieveModelMixin, mixins.UpdateModelMixin, mixins.DestroyModelMixin, UploadsView
):
    """One upload. Deleting it stops its jobs and deletes its files. The floors made from it stay."""

    def perform_update(self, serializer: Any) -> None:
        serializer.save().announce()

    @transaction.atomic
    def perform_destroy(self, instance: Upload) -> None:
        lock_project(instance.project_id)
        for joined in Upload.objects.filter(pages__second__upload=instance).exclude(id=instance.id):
            joined.announce()
        instance.delete()

    @extend_schema(request=None, responses=UploadSerializer)
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, **path: Any) -> Response:
        """Run again whatever failed, and recognise again any page whose floors were deleted."""
        retry(self.get_object())
        return Response(UploadSerializer(self.get_object()).data)

    @extend_schema(request=PagesSerializer, responses={202: UploadSerializer})
    @action(detail=True, methods=["post"])
    def recognise(self, request: Request, **path: Any) -> Response:
        """Recognise whole pages. Those that have floors already are passed over."""
        upload, given = self.get_object(), validated(PagesSerializer, request.data)
        pages = {page.number: page for page in upload.pages.all() if not page.source_id}
        numbers = sorted(set(given.get("pages", pages)))
        if missing := [number for number in numbers if number not in pages]:
            raise ValidationError({"pages": [f"This file has no page {missing[0]}."]})
        with transaction.atomic():
            lock_project(upload.project_id)
            recognise_pages([pages[number] for number in numbers], self.author)
            upload.announce()
        return upload_answer(upload.id, 202)

    @extend_schema(responses=answers_with("application/octet-stream"))
    @action(detail=True)
    def file(self, request: Request, **path: Any) -> StreamingHttpResponse:
        """The file as it was uploaded."""
        upload = self.get_object()
        headers = download_headers(upload.name) | {"Content-Length": str(upload.size_bytes)}
        return StreamingHttpResponse(
            stream(upload.original), content_type="application/octet-stream", headers=headers
        )


def upload_answer(upload_id: UUID, status: int = 200) -> Response:
    """The upload as it stands now."""
    upload = Upload.objects.prefetch_related(*UploadSerializer.RELATED).get(id=upload_id)
    return Response(UploadSerializer(upload).data, status=status)
