"""Reading requests, and answers that no serializer writes."""

import re
from collections.abc import Callable
from typing import Any
from uuid import UUID

import msgspec
from django.conf import settings
from django.http import HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request
from rest_framework.serializers import Serializer


def validated(kind: type[Serializer[Any]], data: object) -> dict[str, Any]:
    serializer = kind(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def public_url(request: Request, path: str) -> str:
    """A link to hand to someone else, who may not reach the server by the address that this request used."""
    return f"{settings.PUBLIC_ORIGIN}{path}" if settings.PUBLIC_ORIGIN else request.build_absolute_uri(path)


def json_response(content: object) -> HttpResponse:
    """For answers that are large, or hold parts that are already encoded."""
    return HttpResponse(msgspec.json.encode(content, enc_hook=float), content_type="application/json")


def answers_with(*media_types: str) -> dict[tuple[int, str], Any]:
    """Describes a file in the OpenAPI schema."""
    document = {"description": "A document in the format that was asked for."}
    return {(200, each): document if each.endswith("json") else OpenApiTypes.BINARY for each in media_types}


def download_headers(filename: str) -> dict[str, str]:
    plain = re.sub(r"[\x00-\x1f\x7f/\\]", "_", filename)
    return {"Content-Disposition": content_disposition_header(True, plain) or "attachment"}


def revalidated(
    request: Request, version: UUID, media_type: str, content: Callable[[], bytes | str]
) -> HttpResponse:
    """A picture that browsers may keep but must ask for each time, so that it always passes the gate."""
    tag = f'"{version}"'
    response = get_conditional_response(request._request, tag) or HttpResponse(content(), media_type)
    response["ETag"] = tag
    response["Cache-Control"] = "private, no-cache"
    return response
