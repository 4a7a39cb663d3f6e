"""What a client needs to know before it shows anything."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from planlift.export.registry import FORMATS
from planlift.progress import Stage
from planlift.sheets.limits import MAX_FILE_BYTES


class FormatSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField(source="label")
    suffix = serializers.CharField()


class SessionSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    admin = serializers.BooleanField(help_text="Whether you manage this server's accounts.")
    max_file_bytes = serializers.IntegerField()
    formats = FormatSerializer(many=True)
    stages = serializers.ListField(child=serializers.CharField(), help_text="Recognition's, in order.")


class SessionView(APIView):
    @extend_schema(responses=SessionSerializer)
    def get(self, request: Request) -> Response:
        """Who is signed in, the largest file that may be uploaded, and the formats that floors export to."""
        session = {
            "username": request.user.get_username(),
            "admin": request.user.is_superuser,
            "max_file_bytes": MAX_FILE_BYTES,
            "formats": FORMATS.values(),
            "stages": list(Stage),
        }
        return Response(SessionSerializer(session).data)
