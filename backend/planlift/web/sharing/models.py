import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone

from planlift.web.projects.access import InProject
from planlift.web.projects.models import NAME_LENGTH, Building, Membership

# 128 bits cannot be guessed, and keep a QR code coarse enough to scan from across a corridor.
TOKEN_BYTES = 16


class Publication(InProject):
    """A building as its links show it. It holds nothing private, and publishing again replaces the row."""

    TO_PROJECT = "building__project__"

    building = models.OneToOneField(Building, models.CASCADE, related_name="publication")
    number = models.PositiveIntegerField(help_text="Counts the times that the building was published.")
    draft_version = models.UUIDField(help_text="The version of the building that it was made from.")
    disclosure = models.JSONField()
    document = models.TextField()
    venue = models.JSONField()
    cut_off = models.PositiveIntegerField(help_text="How many rooms are reached only through hidden ones.")
    created = models.DateTimeField(auto_now_add=True)


class Part(InProject):
    """Something made from a publication's document alone, such as a floor's plan, 3D model or export."""

    TO_PROJECT = "publication__building__project__"

    publication = models.ForeignKey(Publication, models.CASCADE, related_name="parts")
    name = models.CharField()
    source = models.CharField(blank=True, help_text="A digest of all that a floor's part was made from.")
    gzipped = models.BinaryField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["publication", "name"], name="one_part_a_name"),)


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


class Link(InProject):
    """Opens whatever is published of its building. It keeps its token, so that an owner can copy it again."""

    TO_PROJECT = "building__project__"

    building = models.ForeignKey(Building, models.CASCADE, related_name="share_links")
    name = models.CharField(max_length=NAME_LENGTH, help_text="Whom it is for. Only owners see it.")
    token = models.CharField(unique=True, default=new_token)
    expires = models.DateTimeField()
    password_hash = models.CharField(blank=True)
    downloads = models.BooleanField(default=False, help_text="Whether it offers the model as files.")
    revoked = models.DateTimeField(null=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-created",)

    @property
    def state(self) -> str:
        """Whoever has lost the project must not see it by a link of their own, so theirs are paused."""
        if self.revoked:
            return "revoked"
        if self.expires <= timezone.now():
            return "expired"
        members = Membership.objects.filter(project__buildings=self.building_id, user__is_active=True)
        return "live" if self.author_id and members.filter(user=self.author_id).exists() else "paused"
