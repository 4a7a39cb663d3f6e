from typing import Any, cast
from uuid import UUID

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.settings import api_settings

from planlift.samples import SAMPLE_PLAN
from planlift.sheets.join import PointPair
from planlift.web.accounts.models import User
from planlift.web.drawings.accept import accept_upload
from planlift.web.drawings.comparison import ComparisonSerializer, compare
from planlift.web.drawings.files import read, stream
from planlift.web.drawings.models import Page, Start, Upload
from planlift.web.drawings.prepare import decide, realign, recognise_cuts, recognise_pages, trace_by_hand
from planlift.web.drawings.requests import (
    AcceptSerializer,
    AlignSerializer,
    DiscardSerializer,
    NewUploadSerializer,
    PagesSerializer,
    RecogniseSerializer,
)
from planlift.web.drawings.serializers import UploadSerializer
from planlift.web.drawings.tiles import THUMBNAIL, tile_name
from planlift.web.floors.models import Floor
from planlift.web.floors.serializers import FloorSerializer
from planlift.web.jobs.queue import retry, tile
from planlift.web.projects.access import RestrictedQuerySet
from planlift.web.projects.gate import GatedViewSet
from planlift.web.projects.models import Project, lock_project
from planlift.web.responses import answers_with, download_headers, revalidated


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
        form = NewUploadSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        file = form.validated_data["file"]
        return self._accept(project, file.name, file, form.validated_data["start"])

    @extend_schema(request=None, responses={201: UploadSerializer})
    @action(detail=False, methods=["post"], parser_classes=api_settings.DEFAULT_PARSER_CLASSES)
    def sample(self, request: Request, **path: Any) -> Response:
        """Upload the sample plan that comes with planlift."""
        return self._accept(self.get_project(), "Sample plan.png", ContentFile(SAMPLE_PLAN.read_bytes()))

    def _accept(self, project: Project, name: str, content: "File[Any]", start: str = Start.ALL) -> Response:
        upload = accept_upload(project, name, content, cast(User, self.request.user), start)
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
        upload, form = self.get_object(), PagesSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        pages = {page.number: page for page in upload.pages.all() if not page.source_id}
        numbers = sorted(set(form.validated_data.get("pages", pages)))
        if missing := [number for number in numbers if number not in pages]:
            raise ValidationError({"pages": [f"This file has no page {missing[0]}."]})
        with transaction.atomic():
            lock_project(upload.project_id)
            recognise_pages([pages[number] for number in numbers], cast(User, request.user))
            upload.announce()
        return _standing(upload.id, 202)

    @extend_schema(responses=answers_with("application/octet-stream"))
    @action(detail=True)
    def file(self, request: Request, **path: Any) -> StreamingHttpResponse:
        """The file as it was uploaded."""
        upload = self.get_object()
        headers = download_headers(upload.name) | {"Content-Length": str(upload.size_bytes)}
        return StreamingHttpResponse(
            stream(upload.original), content_type="application/octet-stream", headers=headers
        )


class PageViewSet(GatedViewSet[Page]):
    model = Page

    def get_queryset(self) -> RestrictedQuerySet[Page]:
        return super().get_queryset().select_related("upload")

    @extend_schema(responses=answers_with("image/jpeg"))
    @action(detail=True, url_path="tiles/<int:level>/<int:column>/<int:row>")
    def tile(self, request: Request, level: int, column: int, row: int, **path: Any) -> HttpResponse:
        """A square of the page, counted from the top left. Level 0 is full size, and each next is half."""
        page = self.get_object()
        return self._picture(page, tile_name(level, column, row), page.tiled)

    @extend_schema(responses=answers_with("image/jpeg"))
    @action(detail=True)
    def thumbnail(self, request: Request, **path: Any) -> HttpResponse:
        """The whole page, small."""
        page = self.get_object()
        return self._picture(page, THUMBNAIL, page.has_thumbnail or page.tiled)

    @extend_schema(request=None, responses={202: UploadSerializer})
    @action(detail=True, methods=["post"])
    def draw(self, request: Request, **path: Any) -> Response:
        """Make the page's tiles, if it has none, so that it can be cropped before it is recognised."""
        page = self.get_object()
        with transaction.atomic():
            lock_project(page.upload.project_id)
            tile(page)
            page.upload.announce()
        return _standing(page.upload_id, 202)

    @extend_schema(request=RecogniseSerializer, responses={202: UploadSerializer})
    @action(detail=True, methods=["post"])
    def recognise(self, request: Request, **path: Any) -> Response:
        """Recognise parts of the page, or the page joined to another: as new floors, or to renew one."""
        page, form = self.get_object(), RecogniseSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        if page.source_id:
            raise ValidationError({"detail": "Crop the page of the file, not a sheet that was cut from it."})
        asked, project_id = form.validated_data, page.upload.project_id
        join = asked.get("join") or {}
        floors = Floor.objects.filter(building__project=project_id)
        second = _among(self.get_queryset().filter(upload__project=project_id, source=None), join.get("page"))
        floor = _among(floors, asked.get("floor"))
        absorbs = _among(second.floors(), join.get("absorbs")) if second else None
        author = cast(User, request.user)
        recognise_cuts(
            page,
            form.cuts(),
            author,
            second,
            floor,
            absorbs if absorbs != floor else None,
            asked["replace_edits"],
        )
        return _standing(page.upload_id, 202)

    @extend_schema(request=None, responses={201: FloorSerializer})
    @action(detail=True, methods=["post"])
    def trace(self, request: Request, **path: Any) -> Response:
        """Make an empty floor over the page, at an estimated scale, to draw on."""
        floor = trace_by_hand(self.get_object(), cast(User, request.user))
        floor.refresh_from_db()
        return Response(FloorSerializer(floor, context={"request": request}).data, status=201)

    @extend_schema(responses=ComparisonSerializer(many=True))
    @action(detail=True)
    def proposals(self, request: Request, **path: Any) -> Response:
        """For each floor that this sheet is a revised drawing of, what accepting it would change."""
        return Response([compare(proposal) for proposal in self.get_object().proposals.all()])

    @extend_schema(request=AlignSerializer, responses=ComparisonSerializer)
    @action(detail=True, methods=["post"])
    def align(self, request: Request, **path: Any) -> Response:
        """Correct how a proposal lies over its floor, by two pairs of points."""
        page, form = self.get_object(), AlignSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        pairs = [PointPair(**pair) for pair in form.validated_data["pairs"]]
        return Response(compare(realign(page, form.validated_data["floor"], pairs)))

    @extend_schema(request=AcceptSerializer, responses=UploadSerializer)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, **path: Any) -> Response:
        """Make the proposed changes a new revision of their floor, over this sheet."""
        return self._decide(AcceptSerializer(data=request.data))

    @extend_schema(request=DiscardSerializer, responses=UploadSerializer)
    @action(detail=True, methods=["post"])
    def discard(self, request: Request, **path: Any) -> Response:
        """Drop the proposed changes, and leave their floor as it is."""
        return self._decide(DiscardSerializer(data=request.data))

    def _decide(self, form: DiscardSerializer) -> Response:
        page = self.get_object()
        form.is_valid(raise_exception=True)
        asked = form.validated_data
        decide(page, asked["floor"], cast(User, self.request.user), asked.get("revision"))
        return _standing(page.upload_id)

    def _picture(self, page: Page, name: str, is_made: bool) -> HttpResponse:
        if not is_made:
            raise NotFound("This page has not been drawn yet.")
        try:
            return revalidated(self.request, page.id, "image/jpeg", lambda: read(f"{page.folder}/{name}"))
        except FileNotFoundError:
            raise NotFound("This page has no such tile.") from None


def _among[M: Model](rows: QuerySet[M], wanted: UUID | None) -> M | None:
    """The row that a body names, if it names one."""
    if wanted is None:
        return None
    if found := rows.filter(pk=wanted).first():
        return found
    raise ValidationError(
        {"detail": f"There is no such {rows.model.__name__.lower()} here. It may have been deleted."}
    )


def _standing(upload_id: UUID, status: int = 200) -> Response:
    upload = Upload.objects.prefetch_related(*UploadSerializer.RELATED).get(id=upload_id)
    return Response(UploadSerializer(upload).data, status=status)
