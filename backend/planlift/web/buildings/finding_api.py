"""Finding rooms by their words, and elements by a point."""

from typing import Any

from django.contrib.gis.db.models.functions import Distance
from django.contrib.gis.geos import Point
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request

from planlift.buildings.georeference import from_earth
from planlift.errors import PlanliftError
from planlift.web.buildings import described
from planlift.web.buildings.aligning import UNALIGNED, placements, waiting
from planlift.web.buildings.answers import Answer, room_answer
from planlift.web.buildings.derived import room_index
from planlift.web.buildings.pinned import pin
from planlift.web.buildings.requests import FARTHEST_M, NearQuery, PointQuery, SearchQuery
from planlift.web.buildings.views import BuildingView
from planlift.web.failures import Conflict
from planlift.web.floors.models import LOCAL_SRID, Floor, Shape
from planlift.web.projects.gate import GatedViewSet
from planlift.web.responses import json_response, validated


class ProjectSearchViewSet(BuildingView):
    answers_with_one = True

    @extend_schema(parameters=[SearchQuery], responses=described.Found)
    def list(self, request: Request, **path: Any) -> HttpResponse:
        """The rooms whose number, name, use, department or fields hold every word, best first."""
        buildings = self.get_queryset().filter(project=self.get_project())
        query = validated(SearchQuery, request.query_params)
        buildings = buildings.filter(id=query["building"]) if "building" in query else buildings
        homes = {floor.id: (each, floor) for each in map(pin, buildings) for floor in each.floors}
        found = room_index(tuple(floor.revision_id for _, floor in homes.values())).find(query["q"])
        rooms = [
            room_answer(content, room)
            | {"floor_name": floor.name, "building": building.id, "building_name": building.name}
            for content, room in found[: query["limit"]]
            for building, floor in [homes[content.id]]
        ]
        return json_response({"count": len(found), "rooms": rooms})


class FloorPointViewSet(GatedViewSet[Floor]):
    model = Floor

    @extend_schema(parameters=[PointQuery], responses=described.RoomAt)
    @action(detail=True, url_path="room-at")
    def room_at(self, request: Request, **path: Any) -> HttpResponse:
        """The room that a point is in. It is null in a wall, and outside."""
        floor = self.get_object()
        point = _point(floor, validated(PointQuery, request.query_params))
        room = floor.shapes.filter(kind="room", geometry__intersects=point).defer("geometry").first()
        return json_response({"room": room and _element(room), "scale_source": floor.scale_source})

    @extend_schema(parameters=[NearQuery], responses=described.Near)
    @action(detail=True)
    def near(self, request: Request, **path: Any) -> HttpResponse:
        """The elements within a straight distance of a point, nearest first."""
        floor, query = self.get_object(), validated(NearQuery, request.query_params)
        point, kinds = _point(floor, query), [kind.strip().lower() for kind in query["kind"].split(",")]
        shapes = floor.shapes.filter(kind__in=kinds, geometry__dwithin=(point, query["within_m"]))
        nearest = shapes.defer("geometry").annotate(away=Distance("geometry", point)).order_by("away")
        elements = [_element(shape) | {"distance_m": shape.away.m} for shape in nearest[: query["limit"]]]
        return json_response({"elements": elements, "scale_source": floor.scale_source})


def _element(shape: Shape) -> Answer:
    return {"id": shape.element_id, "kind": shape.kind, **shape.properties}


def _point(floor: Floor, query: dict[str, Any]) -> Point:
    if "x" in query:
        return Point(query["x"], query["y"], srid=LOCAL_SRID)
    pinned = pin(floor.building)
    if pinned.georeference is None:
        raise PlanliftError("Place the building on the map first, or give x and y.")
    if floor.id in waiting(pinned.unlinked, placements(floor.building)):
        raise Conflict(UNALIGNED)
    [in_building] = from_earth(pinned.georeference, [(query["longitude"], query["latitude"])])
    if not abs(in_building).max() < FARTHEST_M:
        raise PlanliftError("That point is far from the building. Are latitude and longitude swapped?")
    x, y = pinned.floors[pinned.index(floor.id)].content.to_building.inverse().points(in_building).tolist()
    return Point(x, y, srid=LOCAL_SRID)
