from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver
from django.utils import timezone

from planlift.web.files.discard import discard
from planlift.web.floors.models import Floor
from planlift.web.jobs.models import JobState
from planlift.web.projects.access import InProject
from planlift.web.projects.models import Building

KEPT_FOR = timedelta(days=1)


class Export(InProject):
    """A file that a worker writes, of a building as it was when the file was asked for."""

    TO_PROJECT = "building__project__"

    building = models.ForeignKey(Building, models.CASCADE, related_name="exports")
    floors = models.ManyToManyField(Floor, related_name="exports")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    format = models.CharField()
    filename = models.CharField()
    pinned = models.JSONField()
    version = models.UUIDField(help_text="That of what it holds, as `formats/` gives it.")
    state = models.CharField(choices=JobState, default=JobState.WAITING)
    done = models.FloatField(default=0, help_text="The share of the work that is done, from 0 to 1.")
    error = models.TextField(blank=True)
    size_bytes = models.PositiveBigIntegerField(null=True)
    attempts = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-created",)

    @property
    def path(self) -> str:
        return f"exports/{self.id}"


def delete_expired() -> None:
    Export.objects.filter(created__lt=timezone.now() - KEPT_FOR).delete()


@receiver(post_delete, sender=Export)
def _delete_file(instance: Export, **signal: Any) -> None:
    discard(instance.path)


@receiver(pre_delete, sender=Floor)
def _delete_with_floor(instance: Floor, **signal: Any) -> None:
    """A deleted floor must not live on in a file."""
    Export.objects.filter(floors=instance).delete()
