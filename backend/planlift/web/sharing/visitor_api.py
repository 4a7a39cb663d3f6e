"""All that a link can ask for. Nothing here reads a draft: every answer comes from the publication."""

import gzip
from dataclasses import astuple
from uuid import UUID

from allauth.core.internal.ratelimit import get_ip
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from planlift.buildings.levels import levels
from planlift.export.registry import FORMATS
from planlift.navigation.routes import NoRoute
from planlift.web.buildings import described
from planlift.web.buildings.answers import room_answer
from planlift.web.buildings.api import GLB
from planlift.web.buildings.requests import FloorQuery, RouteQuery
from planlift.web.buildings.walks import walk_answer
from planlift.web.exports.api import ANY_FILE, FORMAT_NAME
from planlift.web.responses import answers_with, download_headers, json_response, validated
from planlift.web.sharing import parts, serializers
from planlift.web.sharing.downloads import gzipped_file, offered
from planlift.web.sharing.visits import VisitorView, unlock

JSON = "application/json"


class SharedMapViewSet(VisitorView):
    @extend_schema(request=serializers.GuessSerializer, responses=serializers.KeySerializer)
    @action(detail=False, methods=["post"])
    def unlock(self, request: Request) -> HttpResponse:
        """Exchange the link's password for a key."""
        password = validated(serializers.GuessSerializer, request.data)["password"]
        return json_response({"key": unlock(self.link, password, get_ip(request._request))})

    @extend_schema(responses=serializers.SharedMapSerializer)
    @action(detail=False)
    def map(self, request: Request) -> HttpResponse:
        """The published building's name and floors, lowest first, and what the link allows."""
        publication, building = self.publication, parts.outline(self.publication.id)
        floors = [
            {
                "id": level.floor.id,
                "revision": publication.number,
                "name": level.name,
                "ordinal": level.ordinal,
                "elevation_m": level.elevation_m,
                "height_m": level.floor.height_m,
                "scale_source": level.floor.scale_source,
                "to_building": astuple(level.floor.to_building),
            }
            for level in levels(building)
        ]
        return json_response(
            {
                "id": building.id,
                "name": building.name,
                "version": publication.id,
                "floors": floors,
                "expires": self.link.expires,
                "downloads": self.link.downloads,
                "has_password": bool(self.link.password_hash),
                "shows_locks": publication.disclosure["locks"],
            }
        )

    @extend_schema(parameters=[serializers.SharedFloorQuery], responses=serializers.SharedPlanSerializer)
    @action(detail=False)
    def plan(self, request: Request) -> HttpResponse:
        """One floor as GeoJSON, in its own metres."""
        floor = validated(serializers.SharedFloorQuery, request.query_params)["floor"]
        return self._packed(parts.gzipped(self.publication.id, "plan", floor), JSON)

    @extend_schema(parameters=[serializers.SharedFloorQuery], responses=answers_with(GLB))
    @action(detail=False, url_path="model")
    def solids(self, request: Request) -> HttpResponse:
        """One floor in 3D."""
        floor = validated(serializers.SharedFloorQuery, request.query_params)["floor"]
        return self._packed(parts.gzipped(self.publication.id, "model", floor), GLB)

    @extend_schema(responses=described.Contents)
    @action(detail=False)
    def rooms(self, request: Request) -> HttpResponse:
        """Every room and pin."""
        return self._packed(parts.gzipped(self.publication.id, "rooms"), JSON)

    @extend_schema(parameters=[serializers.SharedSearchQuery], responses=described.Found)
    @action(detail=False)
    def search(self, request: Request) -> HttpResponse:
        """The rooms whose published data hold every word, best first."""
        query = validated(serializers.SharedSearchQuery, request.query_params)
        found = parts.room_index(self.publication.id).find(query["q"])
        building = parts.outline(self.publication.id)
        home = {"building": building.id, "building_name": building.name}
        rooms = [
            room_answer(floor, room) | {"floor_name": floor.name} | home
            for floor, room in found[: query["limit"]]
        ]
        return json_response({"count": len(found), "rooms": rooms})

    @extend_schema(parameters=[RouteQuery], responses=described.Route)
    @action(detail=False)
    def route(self, request: Request) -> HttpResponse:
        """From one room to another, or out. It never passes through a hidden room."""
        given, made = validated(RouteQuery, request.query_params), self.publication.id
        try:
            return json_response(walk_answer(parts.outline(made), parts.navigator(made), **given))
        except NoRoute as error:
            # The model's own advice, to look for a missing door, is for editors.
            kind = "step-free route" if given["step_free"] else "route"
            raise NoRoute(f"This map shows no {kind} between these places.") from error

    @extend_schema(parameters=[FloorQuery], responses=serializers.SharedFormatSerializer(many=True))
    @action(detail=False)
    def formats(self, request: Request) -> HttpResponse:
        """What can be downloaded. A building of over 1,000 rooms is offered only floor by floor."""
        formats = offered(self.publication, self._floor_to_download()).values()
        return json_response([{"name": it.name, "title": it.label, "suffix": it.suffix} for it in formats])

    @extend_schema(parameters=[FloorQuery, FORMAT_NAME], responses=ANY_FILE)
    @action(detail=False, url_path="export/<str:name>")
    def export(self, request: Request, name: str) -> HttpResponse:
        """The published building, or one floor of it, as a file."""
        floor = self._floor_to_download()
        response = self._packed(gzipped_file(self.publication, name, floor), FORMATS[name].media_type)
        for header, value in download_headers(
            parts.outline(self.publication.id).name + FORMATS[name].suffix
        ).items():
            response[header] = value
        return response

    def _floor_to_download(self) -> UUID | None:
        if not self.link.downloads:
            raise PermissionDenied("This link offers no downloads.")
        floor: UUID | None = validated(FloorQuery, self.request.query_params).get("floor")
        return floor

    def _packed(self, gzipped: bytes, media_type: str) -> HttpResponse:
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            return HttpResponse(gzipped, media_type, headers={"Content-Encoding": "gzip"})
        return HttpResponse(gzip.decompress(gzipped), media_type)
