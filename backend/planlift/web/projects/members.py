"""Changing who is in a project. A project always keeps an owner."""

from django.db import transaction
from django.db.models import QuerySet

from planlift.web.accounts.models import User
from planlift.web.failures import Conflict
from planlift.web.projects.access import Role
from planlift.web.projects.models import Invitation, Membership, Project, lock_project
from planlift.web.projects.news import announce


def owned_alone(user: User) -> QuerySet[Project]:
    """The projects that `user` owns with no other owner who can sign in."""
    others = Membership.objects.filter(role=Role.OWNER, user__is_active=True).exclude(user=user)
    owned = Project.objects.filter(memberships__user=user, memberships__role=Role.OWNER)
    return owned.exclude(id__in=others.values("project"))


@transaction.atomic
def set_role(project: Project, user: User, role: str | None) -> None:
    """With no role, `user` is out."""
    lock_project(project.id)
    if role != Role.OWNER:
        if user.is_active and owned_alone(user).contains(project):
            raise Conflict(
                "A project needs an owner. Make someone else an owner first, or delete the project."
            )
        # Or they could come back by a link of their own.
        Invitation.objects.filter(project=project, author=user).delete()
    if role:
        project.memberships.update_or_create(user=user, defaults={"role": role})
    else:
        project.memberships.filter(user=user).delete()
    announce(project.id, "project", project.id)


@transaction.atomic
def hand_over(leaver: User, heir: User) -> None:
    for project in owned_alone(leaver).order_by("id"):
        set_role(project, heir, Role.OWNER)
