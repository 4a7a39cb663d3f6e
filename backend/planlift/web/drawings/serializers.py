from collections.abc import Iterable
from typing import Any

from django.db.models import Prefetch
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from planlift.progress import Stage
from planlift.web.drawings.models import Page, Proposal, Upload
from planlift.web.drawings.tiles import TILE_PX, level_count
from planlift.web.jobs.models import Job, JobKind, JobState

CHOOSING = "choosing"
"""The state of an upload that waits for its pages to be chosen or cropped."""


class SheetSerializer(serializers.ModelSerializer[Page]):
    """A page's picture, as tiles."""

    page = serializers.UUIDField(source="id")
    tile_px = serializers.IntegerField(default=TILE_PX)
    levels = serializers.SerializerMethodField()

    class Meta:
        model = Page
        fields: tuple[str, ...] = ("page", "width_px", "height_px", "tile_px", "levels")

    def get_levels(self, page: Page) -> int:
        return level_count(page.width_px, page.height_px)


class JobSerializer(serializers.ModelSerializer[Job]):
    page_number = serializers.IntegerField(source="page.number", allow_null=True, help_text="From 1.")
    page = serializers.UUIDField(source="page_id", allow_null=True)
    floor = serializers.UUIDField(source="floor_id", allow_null=True, help_text="The floor that it renews.")
    stage = serializers.ChoiceField([stage.value for stage in Stage])
    may_retry = serializers.BooleanField(help_text="Whether it failed, and running it again can help.")

    class Meta:
        model = Job
        fields = (
            "id",
            "kind",
            "page",
            "page_number",
            "floor",
            "state",
            "stage",
            "stage_done",
            "error",
            "may_retry",
        )


class PageSerializer(SheetSerializer):
    """A page of the file, or a sheet that was cut from one."""

    number = serializers.IntegerField(help_text="From 1.")
    tiled = serializers.BooleanField()
    cut_from = serializers.UUIDField(source="source_id", allow_null=True)
    second = serializers.UUIDField(source="second_id", allow_null=True)
    cut = serializers.DictField(allow_null=True, help_text="The `crop` and `join` that made it, if any did.")
    floors = serializers.SerializerMethodField(help_text="On it, or on a sheet that was made from it.")
    proposals = serializers.SerializerMethodField(help_text="The floors that it has changes waiting for.")

    class Meta:
        model = Page
        fields = (
            *("id", "number", "has_thumbnail", "tiled", "floors", "proposals", "cut_from", "second", "cut"),
            *SheetSerializer.Meta.fields,
        )

    def get_floors(self, page: Page) -> list[str]:
        sheets = (page, *page.sheets.all(), *page.joins.all())
        return list(dict.fromkeys(str(crop.floor_id) for sheet in sheets for crop in sheet.crops.all()))

    def get_proposals(self, page: Page) -> list[str]:
        return [str(proposal.floor_id) for proposal in page.proposals.all()]


class UploadSerializer(serializers.ModelSerializer[Upload]):
    # Jobs are read first, so that one is never shown as done without what it made.
    RELATED = (
        "jobs__page",
        "pages__crops",
        "pages__sheets__crops",
        "pages__joins__crops",
        Prefetch("pages__proposals", Proposal.objects.only("page", "floor")),
    )

    project = serializers.UUIDField(source="project_id", read_only=True)
    state = serializers.SerializerMethodField(help_text="How recognition stands. Tiles are not waited for.")
    pages = serializers.SerializerMethodField()
    sheets = serializers.SerializerMethodField(help_text="Those that were cropped or joined from its pages.")
    jobs = JobSerializer(many=True, read_only=True)

    class Meta:
        model = Upload
        read_only_fields = ("size_bytes", "imported_floors")
        fields = ("id", "project", "name", "created", "state", "pages", "sheets", "jobs", *read_only_fields)

    @extend_schema_field(serializers.ChoiceField([CHOOSING, *JobState.values]))
    def get_state(self, upload: Upload) -> str:
        jobs = upload.jobs.all()
        states = {job.state for job in jobs if job.kind in (JobKind.OPEN, JobKind.RECOGNISE)}
        for state in (JobState.RUNNING, JobState.WAITING, JobState.FAILED):
            if state in states:
                return state.value
        pages = upload.pages.all()
        if not pages or any(page.crops.all() or page.joins.all() for page in pages):
            return JobState.DONE.value
        asked = {job.state for job in jobs if job.kind == JobKind.RECOGNISE}
        return CHOOSING if not asked else (JobState.DONE if JobState.DONE in asked else JobState.EMPTY).value

    @extend_schema_field(PageSerializer(many=True))
    def get_pages(self, upload: Upload) -> Any:
        return _plain(page for page in upload.pages.all() if not page.source_id)

    @extend_schema_field(PageSerializer(many=True))
    def get_sheets(self, upload: Upload) -> Any:
        return _plain(page for page in upload.pages.all() if page.source_id)


def _plain(pages: Iterable[Page]) -> Any:
    return PageSerializer(list(pages), many=True).data
