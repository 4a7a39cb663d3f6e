"""A project's members, and the invitations that are waiting to be taken up."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from planlift.errors import PlanliftError
from planlift.web.accounts.models import LABEL_LENGTH
from planlift.web.projects.access import Action, InProject, Role
from planlift.web.projects.gate import GatedViewSet
from planlift.web.projects.members import set_role
from planlift.web.projects.models import Invitation, Membership, Project, lock_project
from planlift.web.projects.news import announce
from planlift.web.responses import public_url, validated

# Enough for a school's whole staff at once.
MOST_INVITATIONS = 200
# A link that has lain in a mailbox for longer is more likely to be found than used.
MOST_DAYS = 30


class MemberSerializer(serializers.ModelSerializer[Membership]):
    username = serializers.CharField(source="user.username", read_only=True)
    active = serializers.BooleanField(source="user.is_active", read_only=True)

    class Meta:
        model = Membership
        fields = ("id", "username", "role", "active")


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    author = serializers.CharField(source="author.username")

    class Meta:
        model = Invitation
        fields = ("id", "role", "note", "author", "created", "expires")


class IssuedInvitationSerializer(InvitationSerializer):
    url = serializers.SerializerMethodField(help_text="Shown only this once.")

    class Meta:
        model = Invitation
        fields = (*InvitationSerializer.Meta.fields, "url")

    def get_url(self, invitation: Invitation) -> str:
        return str(self.context["url"])


class NewInvitationSerializer(serializers.Serializer[Any]):
    role = serializers.ChoiceField(Role.choices, default=Role.VIEWER)
    note = serializers.CharField(
        max_length=LABEL_LENGTH, allow_blank=True, default="", help_text="Whom it is for. Only owners see it."
    )
    days = serializers.IntegerField(min_value=1, max_value=MOST_DAYS, default=7)


class TeamView[M: InProject](GatedViewSet[M]):
    writing_needs = Action.MANAGE

    def locked_project(self) -> Project:
        """The gate is asked under the lock, because an owner may be being removed at this moment."""
        lock_project(self.get_project().id)
        return self.get_project()


class MemberViewSet(TeamView[Membership]):
    model = Membership
    serializer_class = MemberSerializer

    def list(self, request: Request, **path: Any) -> Response:
        """A project's members, by name."""
        members = self.get_project().memberships.select_related("user").order_by(Lower("user__username"))
        return Response(MemberSerializer(members, many=True).data)

    @transaction.atomic
    def partial_update(self, request: Request, **path: Any) -> Response:
        """Change a member's role. The last owner stays one."""
        project = self.locked_project()
        member: Membership = get_object_or_404(project.memberships.all(), id=path["id"])
        member.role = validated(MemberSerializer, request.data)["role"]
        set_role(project, member.user, member.role)
        return Response(MemberSerializer(member).data)

    @transaction.atomic
    def destroy(self, request: Request, **path: Any) -> Response:
        """Remove a member. Anyone but the last owner may remove themselves."""
        if self.get_queryset().filter(id=path["id"], user=request.user.pk).exists():
            self.writing_needs = Action.VIEW
        project = self.locked_project()
        set_role(project, get_object_or_404(project.memberships.all(), id=path["id"]).user, None)
        return Response(status=204)


class InvitationViewSet(TeamView[Invitation]):
    model = Invitation
    serializer_class = InvitationSerializer
    reading_needs = Action.MANAGE

    def list(self, request: Request, **path: Any) -> Response:
        """The invitations that can still be taken up, newest first."""
        waiting = Invitation.links.live().filter(project=self.get_project()).select_related("author")
        return Response(InvitationSerializer(waiting, many=True).data)

    @extend_schema(request=NewInvitationSerializer, responses={201: IssuedInvitationSerializer})
    @transaction.atomic
    def create(self, request: Request, **path: Any) -> Response:
        """Make a link that lets one person join, with a new account or one that they have."""
        project, given = self.locked_project(), validated(NewInvitationSerializer, request.data)
        project.invitations.filter(expires__lte=timezone.now()).delete()
        if project.invitations.count() >= MOST_INVITATIONS:
            raise PlanliftError(f"At most {MOST_INVITATIONS} invitations can wait at once. Revoke one first.")
        expires = timezone.now() + timedelta(days=given.pop("days"))
        invitation, secret = Invitation.links.issue(
            project=project, author=self.author, expires=expires, **given
        )
        announce(project.id, "project", project.id)
        context = {"url": public_url(request, reverse("invitation", args=[secret]))}
        return Response(IssuedInvitationSerializer(invitation, context=context).data, status=201)

    @transaction.atomic
    def destroy(self, request: Request, **path: Any) -> Response:
        """Revoke an invitation."""
        project = self.locked_project()
        get_object_or_404(project.invitations.all(), id=path["id"]).delete()
        announce(project.id, "project", project.id)
        return Response(status=204)
