from django.db import models
from django.utils import timezone


class Discarded(models.Model):
    """A file or folder to delete. The row stays until that is done, so no fault leaves it behind."""

    id = models.BigAutoField(primary_key=True)
    name = models.CharField()
    due = models.DateTimeField(default=timezone.now)
