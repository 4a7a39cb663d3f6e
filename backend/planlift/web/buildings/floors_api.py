"""A floor's place in its building."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from planlift.errors import PlanliftError
from planlift.web.buildings import aligning, described, requests, stacking
from planlift.web.buildings.answers import building_answer
from planlift.web.buildings.models import Method, Placement
from planlift.web.buildings.saving import changing
from planlift.web.floors.models import Floor
from planlift.web.projects.gate import GatedViewSet
from planlift.web.projects.news import announce
from planlift.web.responses import json_response, validated


class FloorLevelViewSet(GatedViewSet[Floor]):
    model = Floor

    @extend_schema(request=requests.LevelSerializer, responses=described.Building)
    @action(detail=True, methods=["patch"])
    def level(self, request: Request, **path: Any) -> HttpResponse:
        """Answers with the building that the floor was in."""
        floor, given = self.get_object(), validated(requests.LevelSerializer, request.data)
        building = floor.building
        with changing(building):
            if "name" in given:
                Floor.objects.filter(id=floor.id).update(name=given["name"])
                announce(building.project_id, "floor", floor.id)
            if given.keys() & {"height_m", "elevation_m"}:
                stacking.set_heights(floor, given, self.author)
            if given.get("aligned"):
                aligning.record(floor.id, Method.BY_HAND)
            elif "aligned" in given:
                Placement.objects.filter(floor=floor).delete()
            if given.get("building", building.id) != building.id:
                other = building.project.buildings.filter(id=given["building"]).first()
                if other is None:
                    raise PlanliftError("A floor can only move to a building of its own project.")
                stacking.move(floor, other, self.author)
        return json_response(building_answer(building))

    @extend_schema(request=requests.NamingSerializer, responses={201: described.CopiedFloor})
    @action(detail=True, methods=["post"])
    def copy(self, request: Request, **path: Any) -> Response:
        """Add a floor like this one, right above it."""
        floor, given = self.get_object(), validated(requests.NamingSerializer, request.data)
        return Response({"id": stacking.copy(floor, given["name"], self.author).id}, status=201)

    @extend_schema(request=requests.PointPairsSerializer, responses=described.Building)
    @action(detail=True, methods=["post"])
    def align(self, request: Request, **path: Any) -> HttpResponse:
        """Lay it over another floor by two pairs of points. Answers with the building."""
        floor, given = self.get_object(), validated(requests.PointPairsSerializer, request.data)
        points, targets = ((complex(*a), complex(*b)) for a, b in (given["points"], given["targets"]))
        aligning.align_by_hand(floor, given["onto"], points, targets, given["keep_scale"], self.author)
        return json_response(building_answer(floor.building))
