"""A project's buildings, and each one's stack, links and place."""

from typing import Any

from django.db.models import Count, Q, Sum
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from planlift.buildings.georeference import (
    Corner,
    from_corners,
    latitude_and_longitude,
)
from planlift.export.registry import FORMATS
from planlift.model.floor import ScaleSource
from planlift.web.buildings import described, requests, stacking
from planlift.web.buildings.aligning import align_waiting
from planlift.web.buildings.answers import building_answer, links_answer, middle
from planlift.web.buildings.meshes import model_file
from planlift.web.buildings.placing import origin
from planlift.web.buildings.saving import changing, set_layout
from planlift.web.buildings.views import BuildingView
from planlift.web.failures import Conflict
from planlift.web.projects.models import Building
from planlift.web.projects.news import announce
from planlift.web.responses import answers_with, json_response, revalidated, validated

GLB = FORMATS["glb"].media_type


class ListedBuildingSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.SerializerMethodField()
    floor_count = serializers.IntegerField(default=0)
    area_m2 = serializers.FloatField(default=0)
    scale_estimated = serializers.BooleanField(default=False)

    def get_name(self, building: Building) -> str:
        return building.name or building.project.name


class ProjectBuildingViewSet(BuildingView):
    serializer_class = ListedBuildingSerializer

    def list(self, request: Request, **path: Any) -> Response:
        """New floors go into the first."""
        buildings = self.get_queryset().filter(project=self.get_project()).order_by("created")
        summed = buildings.annotate(
            floor_count=Count("floors"),
            area_m2=Sum("floors__area_m2", default=0),
            scale_estimated=Count("floors", filter=Q(floors__scale_source=ScaleSource.ESTIMATE)),
        )
        return Response(ListedBuildingSerializer(summed, many=True).data)

    @extend_schema(request=requests.NamingSerializer)
    def create(self, request: Request, **path: Any) -> Response:
        """Add an empty building."""
        building = self.get_project().buildings.create(**validated(requests.NamingSerializer, request.data))
        announce(building.project_id, "building", building.id)
        return Response(ListedBuildingSerializer(building).data, status=201)


class BuildingViewSet(BuildingView):
    @extend_schema(responses=described.Building)
    def retrieve(self, request: Request, **path: Any) -> HttpResponse:
        """Its floors from the lowest up, and its place."""
        return json_response(building_answer(self.get_object()))

    @extend_schema(request=requests.BuildingChangeSerializer, responses=described.Building)
    def partial_update(self, request: Request, **path: Any) -> HttpResponse:
        """Change its name, the order of its floors, its ground floor, its place or its address."""
        building, given = self.get_object(), validated(requests.BuildingChangeSerializer, request.data)
        with changing(building):
            if "name" in given:
                building.name = given["name"]
                building.save(update_fields=["name"])
            if "order" in given:
                stacking.set_order(building, given["order"], self.author)
            if "ground" in given:
                stacking.set_ground(building, given["ground"], self.author)
            if "georeference" in given:
                set_layout(building, georeference=given["georeference"] and origin(**given["georeference"]))
            if "venue" in given:
                set_layout(building, venue={name: text for name, text in given["venue"].items() if text})
        return json_response(building_answer(building))

    @extend_schema(request=None, responses={204: None})
    def destroy(self, request: Request, **path: Any) -> Response:
        """Only an empty one, and never a project's last."""
        building = self.get_object()
        with changing(building):
            if building.floors.exists():
                raise Conflict("This building still has floors. Move or delete them first.")
            if building.project.buildings.count() == 1:
                raise Conflict("A project keeps one building, for its new floors to go into.")
            building.delete()
        return Response(status=204)

    @extend_schema(request=None, responses=described.Building)
    @action(detail=True, methods=["post"])
    def align(self, request: Request, **path: Any) -> HttpResponse:
        """Align the floors that wait for it."""
        building = self.get_object()
        align_waiting(building, self.author)
        return json_response(building_answer(building))

    @extend_schema(responses=described.Links)
    @action(detail=True)
    def links(self, request: Request, **path: Any) -> HttpResponse:
        """Its stairs and lifts, and which lead to which."""
        return json_response(links_answer(self.pinned().linked))

    @extend_schema(request=requests.LinkSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def link(self, request: Request, **path: Any) -> Response:
        """Say that two stairs, or two lifts, lead to each other."""
        stacking.link(self.get_object(), **validated(requests.LinkSerializer, request.data))
        return Response(status=204)

    @extend_schema(request=requests.LinkSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def unlink(self, request: Request, **path: Any) -> Response:
        """The link is not found again."""
        stacking.unlink(self.get_object(), **validated(requests.LinkSerializer, request.data))
        return Response(status=204)

    @extend_schema(request=requests.CornersSerializer, responses=described.CornerFit)
    @action(detail=True, methods=["post"])
    def corners(self, request: Request, **path: Any) -> HttpResponse:
        """The georeference that fits two corners best, and how well. Nothing is saved."""
        pinned, given = self.pinned(), validated(requests.CornersSerializer, request.data)
        corners = []
        for each in given["corners"]:
            north, east = each["north"], each["east"]
            if "epsg" in given:
                north, east = latitude_and_longitude(east, north, given["epsg"])
            corners.append(Corner(each["at"][0], each["at"][1], north, east))
        fit = from_corners(*corners)
        return json_response(vars(fit) | {"middle": middle(pinned.unlinked, fit.georeference)})

    @extend_schema(parameters=[requests.FloorQuery], responses=answers_with(GLB))
    @action(detail=True, url_path="model")
    def solids(self, request: Request, **path: Any) -> HttpResponse:
        """The 3D model."""
        pinned, floor = self.pinned(), validated(requests.FloorQuery, request.query_params).get("floor")
        return revalidated(request, pinned.version, GLB, lambda: model_file(pinned, floor))
