"""Changing a floor. Each request is answered with what has changed, and can safely be sent again."""

from typing import Any
from uuid import uuid4

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from planlift.editing import InvalidEdit, load_operation
from planlift.web.floors.commit import Step, commit
from planlift.web.floors.models import Floor
from planlift.web.floors.plans import plan_changes
from planlift.web.floors.serializers import ChangesSerializer, OperationField
from planlift.web.floors.steps import Edit, Restore, Undo
from planlift.web.floors.typed import with_metres
from planlift.web.projects.gate import GatedViewSet
from planlift.web.responses import json_response, validated


class CommitSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(default=uuid4, help_text="A request with an ID that has landed does nothing.")
    base_revision = serializers.IntegerField(
        min_value=1, required=False, help_text="The revision that you saw. Left out, nothing can clash."
    )
    client = serializers.UUIDField(
        required=False, help_text="Your requests that share this do not clash with each other."
    )
    since = serializers.IntegerField(
        min_value=1, required=False, help_text="Answer with the changes since this, not since the base."
    )


class EditSerializer(CommitSerializer):
    operation = OperationField(help_text="Its `op` names it, as in `draw_wall`.")


class UndoSerializer(CommitSerializer):
    undo = serializers.UUIDField(help_text="The ID of an edit of your own. That of an undo makes a redo.")


class RestoreSerializer(CommitSerializer):
    revision = serializers.IntegerField(min_value=1)


class CommittedSerializer(ChangesSerializer):
    id = serializers.UUIDField(help_text="What to undo it by.")
    landed_as = serializers.IntegerField(help_text="The revision that it made.")


class FloorEditingViewSet(GatedViewSet[Floor]):
    model = Floor

    @extend_schema(request=EditSerializer, responses=CommittedSerializer)
    @action(detail=True, methods=["post"])
    def edits(self, request: Request, **path: Any) -> HttpResponse:
        """Apply one operation."""
        floor, given = self.get_object(), validated(EditSerializer, request.data)
        return self._commit(floor, given, Edit(load_operation(with_metres(given["operation"]))))

    @extend_schema(request=UndoSerializer, responses=CommittedSerializer)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, **path: Any) -> HttpResponse:
        """Take back an edit of your own, and keep all that were made after it."""
        floor, given = self.get_object(), validated(UndoSerializer, request.data)
        revision = floor.history().filter(operation_id=given["undo"], number__gt=1).first()
        if revision is None:
            raise InvalidEdit("This floor has no such edit to take back.")
        if revision.author_id != request.user.pk:
            raise PermissionDenied("Only the person who made an edit can undo it.")
        return self._commit(floor, given, Undo(revision))

    @extend_schema(request=RestoreSerializer, responses=CommittedSerializer)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, **path: Any) -> HttpResponse:
        """Make a new revision that equals an earlier one."""
        floor, given = self.get_object(), validated(RestoreSerializer, request.data)
        return self._commit(floor, given, Restore(floor.at(given["revision"])))

    def _commit(self, floor: Floor, given: dict[str, Any], step: Step) -> HttpResponse:
        base, author = given.get("base_revision"), self.author
        # Looked up first, so that an edit is never saved and then answered with an error.
        since = floor.at(given["since"]) if "since" in given else None
        made = commit(floor, base, given["id"], step, author, given.get("client"))
        since = since or floor.at(min(base or made.number, max(made.number - 1, 1)))
        changes = plan_changes(since, max(made, since, key=lambda revision: revision.number))
        return json_response(changes | {"id": made.operation_id, "landed_as": made.number})
