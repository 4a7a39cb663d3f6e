from django.conf import settings
from django.db import models

from planlift.progress import Stage
from planlift.web.drawings.models import Page, Upload
from planlift.web.floors.models import Floor
from planlift.web.projects.access import InProject


class JobKind(models.TextChoices):
    OPEN = "open"
    """Counts an upload's pages, or reads the floors in a planlift JSON file."""
    THUMBNAILS = "thumbnails"
    """Of a few pages, from the job's own on."""
    RECOGNISE = "recognise"
    TILE = "tile"


class JobState(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    EMPTY = "empty"
    """The page holds no plan, which is no fault."""
    FAILED = "failed"


UNFINISHED = (JobState.WAITING, JobState.RUNNING)


class Job(InProject):
    """What users see of a piece of work. The queue's own row only says that it is due."""

    TO_PROJECT = "upload__project__"

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="jobs")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="jobs")
    floor = models.ForeignKey(Floor, models.CASCADE, null=True, related_name="jobs")
    """The floor that it makes a new revision of. With none, it adds floors."""
    base_revision = models.PositiveIntegerField(default=0, help_text="The floor's, when it was asked for.")
    absorbs = models.ForeignKey(Floor, models.SET_NULL, null=True, related_name="+")
    """The half of a joined floor that was a floor of its own."""
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(choices=JobKind)
    state = models.CharField(choices=JobState, default=JobState.WAITING)
    stage = models.CharField(default=Stage.READING.value)
    stage_done = models.FloatField(default=0, help_text="The share of the stage that is done, from 0 to 1.")
    error = models.TextField(blank=True, help_text="Why it gave no floor, written for the user.")
    hopeless = models.BooleanField(default=False, help_text="Whether the file itself is at fault.")
    attempts = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("created",)
        constraints = (
            models.UniqueConstraint(
                fields=["upload", "page", "kind", "floor"], name="one_job_of_a_kind", nulls_distinct=False
            ),
        )

    @property
    def may_retry(self) -> bool:
        return self.state == JobState.FAILED and not self.hopeless
