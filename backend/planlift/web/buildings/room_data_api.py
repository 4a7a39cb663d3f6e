"""A building's room data as a spreadsheet: out, and back in after a preview."""

from hashlib import sha256
from typing import Any

import msgspec
from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import NotFound
from rest_framework.request import Request

from planlift.buildings.room_data import apply_changes, preview
from planlift.buildings.schedules import room_schedule
from planlift.buildings.tables import MOST_BYTES, write_csv, write_xlsx
from planlift.export.registry import FORMATS
from planlift.web.buildings import described
from planlift.web.buildings.pinned import pin
from planlift.web.buildings.requests import RoomDataSerializer
from planlift.web.buildings.saving import changing, save_floor
from planlift.web.buildings.views import BuildingView
from planlift.web.failures import Conflict
from planlift.web.projects.models import Building
from planlift.web.responses import answers_with, download_headers, json_response, validated

KINDS = ("xlsx", "csv")


class RoomDataViewSet(BuildingView):
    @extend_schema(
        parameters=[OpenApiParameter("name", str, "path", enum=KINDS)],
        responses=answers_with(*(FORMATS[kind].media_type for kind in KINDS)),
    )
    @action(detail=True, url_path="room-data/<str:name>")
    def sheet(self, request: Request, name: str, **path: Any) -> HttpResponse:
        """A row for each room, and a column for each of the project's fields."""
        building = self.get_object()
        if name not in KINDS:
            raise NotFound("Room data comes as xlsx or csv.")
        pinned = pin(building)
        table = room_schedule(pinned.unlinked, _fields(building))
        data = write_csv(table) if name == "csv" else write_xlsx([table])
        headers = download_headers(f"{pinned.name} rooms.{name}")
        return HttpResponse(data, content_type=FORMATS[name].media_type, headers=headers)

    @extend_schema(request={"multipart/form-data": RoomDataSerializer}, responses=described.RoomDataPreview)
    @action(detail=True, methods=["post"], url_path="room-data")
    def bring_back(self, request: Request, **path: Any) -> HttpResponse:
        """What a file would change. Send it again with the answer's `key` to make those changes."""
        building, given = self.get_object(), validated(RoomDataSerializer, request.data)
        found = preview([pin(building).unlinked], given["file"].read(MOST_BYTES + 1), _fields(building))
        key = sha256(msgspec.json.encode(found.changes)).hexdigest()
        if "confirm" in given:
            if given["confirm"] != key:
                raise Conflict("The rooms have changed since the preview. Choose the file again.")
            words = f"Took room data from {given['file'].name}"
            with changing(building) as pinned:
                for floor in pinned.floors:
                    mine = [change for change in found.changes if change.floor == floor.id]
                    save_floor(floor, apply_changes(floor.content, mine), "room_data", words, self.author)
        return json_response(vars(found) | {"key": key, "applied": "confirm" in given})


def _fields(building: Building) -> list[str]:
    return list(building.project.room_fields.values_list("name", flat=True))
