from uuid import UUID

from django.conf import settings
from django.db import models, transaction

from planlift.web.accounts.credentials import Credential, CredentialQuerySet
from planlift.web.accounts.models import LABEL_LENGTH, User
from planlift.web.projects.access import InProject, Role

NAME_LENGTH = 255
FIELD_NAME_LENGTH = 60


class Project(InProject):
    TO_PROJECT = ""

    name = models.CharField(max_length=NAME_LENGTH)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("-created",)

    @property
    def first_building(self) -> "Building":
        """The one that new floors go into."""
        return self.buildings.earliest("created")


class Membership(InProject):
    TO_PROJECT = "project__"

    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(choices=Role)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["project", "user"], name="one_role_in_a_project"),)


class Invitation(InProject, Credential):
    """Lets one person join. It is deleted once it is used, and when its author stops being an owner."""

    TO_PROJECT = "project__"

    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.CharField(choices=Role)
    note = models.CharField(max_length=LABEL_LENGTH, blank=True)

    links = CredentialQuerySet["Invitation"].as_manager()

    class Meta:
        default_manager_name = "objects"
        ordering = ("-created",)


class Building(InProject):
    TO_PROJECT = "project__"

    project = models.ForeignKey(Project, models.CASCADE, related_name="buildings")
    name = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="Blank takes the project's name.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("created",)


class RoomField(InProject):
    """Something that the project records about each room, beside what every room has."""

    TO_PROJECT = "project__"

    project = models.ForeignKey(Project, models.CASCADE, related_name="room_fields")
    name = models.CharField(max_length=FIELD_NAME_LENGTH)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("created",)


@transaction.atomic
def start_project(name: str, owner: User) -> Project:
    """A new project, with the building that its first floors go into."""
    project = Project.objects.create(name=name)
    Membership.objects.create(project=project, user=owner, role=Role.OWNER)
    Building.objects.create(project=project)
    return project


def lock_project(project_id: UUID) -> None:
    """Held to the end of the transaction by deletions and finishing jobs, so that they never interleave."""
    Project.objects.select_for_update(no_key=True).filter(id=project_id).first()
