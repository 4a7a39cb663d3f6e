"""What people type: lengths, in operations and on their own, and the uses of rooms."""

import tomllib
from importlib.resources import files
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from planlift.labels.lengths import parse_length
from planlift.labels.terms import ANY_ROOM
from planlift.web.responses import validated

LENGTHS = ("length_m", "thickness_m", "width_m")


def with_metres(operation: dict[str, Any]) -> dict[str, Any]:
    """An operation whose lengths may be text, such as `11'6"`, with numbers in their place."""
    read = _read_lengths(operation)
    if isinstance(steps := read.get("operations"), list):
        read["operations"] = [_read_lengths(step) if isinstance(step, dict) else step for step in steps]
    return read


def _read_lengths(operation: dict[str, Any]) -> dict[str, Any]:
    typed = [name for name in LENGTHS if isinstance(operation.get(name), str)]
    return operation | {name: parse_length(operation[name]) for name in typed}


class LengthSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(write_only=True, help_text="Such as `3,5 m`, `350 cm` or `11'6\"`.")
    length_m = serializers.FloatField(read_only=True)


class LengthView(APIView):
    @extend_schema(request=LengthSerializer, responses=LengthSerializer)
    def post(self, request: Request) -> Response:
        """A typed length, in metres."""
        return Response({"length_m": parse_length(validated(LengthSerializer, request.data)["text"])})


class UsesView(APIView):
    @extend_schema(responses={200: {"type": "array", "items": {"type": "string"}}})
    def get(self, request: Request) -> Response:
        """The uses of rooms that routes and exports know. A room may have any other as well."""
        terms = tomllib.loads(files("planlift.labels").joinpath("terms.toml").read_text("utf-8"))
        return Response(sorted(terms["uses"].keys() - {ANY_ROOM}))
