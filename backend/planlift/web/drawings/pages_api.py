"""A file's pages: their pictures, and making floors of them."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from planlift.sheets.join import PointPair
from planlift.web.drawings.comparison import ComparisonSerializer, compare
from planlift.web.drawings.models import Page
from planlift.web.drawings.prepare import decide, realign, recognise_cuts, trace_by_hand
from planlift.web.drawings.requests import (
    AcceptSerializer,
    AlignSerializer,
    DiscardSerializer,
    RecogniseSerializer,
)
from planlift.web.drawings.serializers import UploadSerializer
from planlift.web.drawings.tiles import THUMBNAIL, tile_name
from planlift.web.drawings.uploads_api import upload_answer
from planlift.web.files.moving import read
from planlift.web.floors.models import Floor
from planlift.web.floors.serializers import FloorSerializer
from planlift.web.jobs.queue import tile
from planlift.web.projects.access import RestrictedQuerySet
from planlift.web.projects.gate import GatedViewSet
from planlift.web.projects.models import lock_project
from planlift.web.responses import answers_with, revalidated, validated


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
        return upload_answer(page.upload_id, 202)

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
        recognise_cuts(
            page,
            form.cuts(),
            self.author,
            second,
            floor,
            absorbs if absorbs != floor else None,
            asked["replace_edits"],
        )
        return upload_answer(page.upload_id, 202)

    @extend_schema(request=None, responses={201: FloorSerializer})
    @action(detail=True, methods=["post"])
    def trace(self, request: Request, **path: Any) -> Response:
        """Make an empty floor over the page, at an estimated scale, to draw on."""
        floor = trace_by_hand(self.get_object(), self.author)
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
        page, given = self.get_object(), validated(AlignSerializer, request.data)
        pairs = [PointPair(**pair) for pair in given["pairs"]]
        return Response(compare(realign(page, given["floor"], pairs)))

    @extend_schema(request=AcceptSerializer, responses=UploadSerializer)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, **path: Any) -> Response:
        """Make the proposed changes a new revision of their floor, over this sheet."""
        return self._decide(AcceptSerializer)

    @extend_schema(request=DiscardSerializer, responses=UploadSerializer)
    @action(detail=True, methods=["post"])
    def discard(self, request: Request, **path: Any) -> Response:
        """Drop the proposed changes, and leave their floor as it is."""
        return self._decide(DiscardSerializer)

    def _decide(self, body: type[DiscardSerializer]) -> Response:
        page, asked = self.get_object(), validated(body, self.request.data)
        decide(page, asked["floor"], self.author, asked.get("revision"))
        return upload_answer(page.upload_id)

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
