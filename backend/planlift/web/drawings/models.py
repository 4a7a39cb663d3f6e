from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import models
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from planlift.model.affine import Affine
from planlift.web.files.discard import discard
from planlift.web.floors.models import Floor, Revision
from planlift.web.projects.access import InProject
from planlift.web.projects.models import NAME_LENGTH, Project
from planlift.web.projects.news import announce


class Start(models.TextChoices):
    """Which pages are recognised without being asked for."""

    ALL = "all"
    SINGLE = "single"
    """The page of a one-page file. A longer file waits for its pages to be chosen."""
    NONE = "none"


class Upload(InProject):
    """A file, kept exactly as it came."""

    TO_PROJECT = "project__"

    project = models.ForeignKey(Project, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=NAME_LENGTH)
    size_bytes = models.PositiveBigIntegerField()
    start = models.CharField(choices=Start, default=Start.ALL)
    imported_floors = models.PositiveIntegerField(default=0, help_text="The floors in a planlift JSON file.")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-created",)

    @property
    def folder(self) -> str:
        """Holds everything stored for this upload. No part of a stored path comes from the user."""
        return _upload_folder(self.id)

    @property
    def original(self) -> str:
        return f"{self.folder}/original"

    def announce(self) -> None:
        announce(self.project_id, "upload", self.id)


class Page(InProject):
    """A page of a file, or a sheet that was cut from one. Neither changes, so their tiles never go stale."""

    TO_PROJECT = "upload__project__"

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="pages")
    index = models.PositiveIntegerField(help_text="From 0.")
    source = models.ForeignKey("self", models.CASCADE, null=True, related_name="sheets")
    second = models.ForeignKey("self", models.CASCADE, null=True, related_name="joins")
    cut = models.JSONField(null=True, help_text="How the sheet is made from its source and second page.")
    to_source = models.JSONField(null=True, help_text="3 x 3, from a cut sheet's pixels to its source's.")
    has_thumbnail = models.BooleanField(default=False)
    width_px = models.PositiveIntegerField(default=0, help_text="0 until the page is tiled.")
    height_px = models.PositiveIntegerField(default=0)
    dpi = models.FloatField(null=True)

    class Meta:
        ordering = ("index",)
        constraints = (
            models.UniqueConstraint(
                fields=["upload", "index"], condition=models.Q(source=None), name="one_page_an_index"
            ),
        )

    @property
    def number(self) -> int:
        return self.index + 1

    @property
    def tiled(self) -> bool:
        return self.width_px > 0

    @property
    def whole_id(self) -> UUID:
        """The page of the file that this is, or was cut from."""
        return self.source_id or self.id

    @property
    def folder(self) -> str:
        return f"{_upload_folder(self.upload_id)}/{self.id}"

    def floors(self) -> models.QuerySet[Floor]:
        """Those that lie on this page, or on a sheet that was made from it."""
        on = models.Q(crops__page=self)
        return Floor.objects.filter(
            on | models.Q(crops__page__source=self) | models.Q(crops__page__second=self)
        )


class Crop(InProject):
    """The sheet that a floor lies on now. A sheet may show several floors."""

    TO_PROJECT = "page__upload__project__"

    page = models.ForeignKey(Page, models.CASCADE, related_name="crops")
    floor = models.ForeignKey(Floor, models.CASCADE, related_name="crops")

    class Meta:
        ordering = ("floor__position",)
        constraints = (models.UniqueConstraint(fields=["floor"], name="one_sheet_a_floor"),)


class Placing(InProject):
    """The sheet that a floor's `to_sheet` refers to, so that restoring a revision restores its drawing."""

    TO_PROJECT = "floor__building__project__"

    floor = models.ForeignKey(Floor, models.CASCADE, related_name="placings")
    to_sheet = models.CharField()
    page = models.ForeignKey(Page, models.SET_NULL, null=True, related_name="placings")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["floor", "to_sheet"], name="one_sheet_a_placing"),)


class Proposal(InProject):
    """What a sheet would make of a floor, until someone accepts or discards it."""

    TO_PROJECT = "page__upload__project__"

    page = models.ForeignKey(Page, models.CASCADE, related_name="proposals")
    floor = models.OneToOneField(Floor, models.CASCADE, related_name="proposal")
    document = models.TextField(help_text="The floor as it was recognised.")
    to_old_sheet = models.JSONField(help_text="3 x 3, from the page's pixels to those of the floor's sheet.")
    doubt = models.TextField(blank=True, help_text="Why the alignment should be checked.")


def placing_key(to_sheet: Affine) -> str:
    return " ".join(str(value + 0.0) for value in to_sheet.matrix[:2].ravel().tolist())


def _upload_folder(upload_id: UUID) -> str:
    return f"uploads/{upload_id}"


@receiver(post_delete, sender=Upload)
def _delete_files(instance: Upload, **details: Any) -> None:
    discard(instance.folder)
    instance.announce()


@receiver(post_delete, sender=Page)
def _delete_tiles(instance: Page, **details: Any) -> None:
    if instance.source_id:
        discard(instance.folder)


@receiver(post_save, sender=Revision)
def _follow_sheet(instance: Revision, **details: Any) -> None:
    """A revision that goes back to an earlier `to_sheet` goes back to the sheet that it was made for."""
    if "to_sheet" not in instance.touched:
        return
    floor = instance.floor
    now = Page.objects.filter(crops__floor=floor).first()
    placing, _ = floor.placings.get_or_create(
        to_sheet=placing_key(instance.content.to_sheet), defaults={"page": now}
    )
    if placing.page != now:
        lay_on(floor, placing.page)


def lay_on(floor: Floor, page: Page | None) -> None:
    """Change the sheet beneath a floor. What was proposed for it was aligned to the old one, and goes."""
    uploads = set(Upload.objects.filter(pages__crops__floor=floor))
    uploads.update(Upload.objects.filter(pages__proposals__floor=floor))
    Crop.objects.filter(floor=floor).delete()
    Proposal.objects.filter(floor=floor).delete()
    if page:
        Crop.objects.create(floor=floor, page=page)
        uploads.add(page.upload)
    for upload in uploads:
        upload.announce()
