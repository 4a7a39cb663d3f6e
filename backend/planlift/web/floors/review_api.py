"""The places on a floor that a person should look at."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from planlift.review import Kind, worklist
from planlift.web.floors.models import Floor
from planlift.web.floors.serializers import OperationField
from planlift.web.projects.gate import GatedViewSet
from planlift.web.responses import json_response


class FixSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    operation = OperationField(help_text="Send it to `edits` as it is.")


class ReviewItemSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="What the `dismiss` operation takes.")
    kind = serializers.CharField(help_text=", ".join(f"`{kind}`" for kind in Kind))
    rank = serializers.IntegerField()
    place = serializers.ListField(child=serializers.FloatField())
    message = serializers.CharField()
    elements = serializers.ListField(child=serializers.UUIDField())
    fixes = FixSerializer(many=True, help_text="The likeliest first.")


class WorklistSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField()
    items = ReviewItemSerializer(many=True)
    dismissed = serializers.ListField(child=serializers.CharField())


class FloorReviewViewSet(GatedViewSet[Floor]):
    model = Floor

    @extend_schema(responses=WorklistSerializer)
    @action(detail=True)
    def worklist(self, request: Request, **path: Any) -> HttpResponse:
        """The newest revision's doubtful places, most pressing first, each with its likely fixes."""
        floor = self.get_object()
        revision = floor.at(floor.revision)
        content = revision.content
        # Whoever asks is about to edit.
        revision.snapshot.prepare()
        return json_response(
            {"revision": floor.revision, "items": worklist(content), "dismissed": content.dismissed}
        )
