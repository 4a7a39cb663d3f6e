"""What is in a building: rooms, pins, openings and areas, and the ways between rooms."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request

from planlift.buildings.schedules import opening_schedules
from planlift.navigation.routes import RouteOptions
from planlift.web.buildings import described
from planlift.web.buildings.aligning import pin_aligned
from planlift.web.buildings.answers import areas_answer, pins_answer, room_answer, scale_answer
from planlift.web.buildings.derived import navigator
from planlift.web.buildings.requests import RouteQuery, WalkingQuery
from planlift.web.buildings.views import BuildingView
from planlift.web.buildings.walks import walk_answer
from planlift.web.responses import json_response, validated

NO_CERTIFICATE = "These are walking distances on the model. They are no fire-code certificate."


class BuildingContentsViewSet(BuildingView):
    @extend_schema(responses=described.Contents)
    @action(detail=True)
    def rooms(self, request: Request, **path: Any) -> HttpResponse:
        """Every room, and every pin with the room that it is in."""
        building = self.pinned().unlinked
        rooms = [room_answer(floor, room) for floor in building.floors for room in floor.rooms]
        return json_response({"rooms": rooms, "pins": pins_answer(building)})

    @extend_schema(responses=described.AreaReport)
    @action(detail=True)
    def areas(self, request: Request, **path: Any) -> HttpResponse:
        """By floor, use and department, with what each area means."""
        return json_response(areas_answer(self.pinned()))

    @extend_schema(responses=described.Openings)
    @action(detail=True)
    def openings(self, request: Request, **path: Any) -> HttpResponse:
        """The tables of doors and of windows."""
        doors, windows = opening_schedules(self.pinned().unlinked)
        return json_response({"doors": doors, "windows": windows})

    @extend_schema(parameters=[RouteQuery], responses=described.Route)
    @action(detail=True)
    def route(self, request: Request, **path: Any) -> HttpResponse:
        """From one room to another, or out. Points are in the building's metres."""
        pinned, given = pin_aligned(self.get_object()), validated(RouteQuery, request.query_params)
        return json_response(walk_answer(pinned.unlinked, navigator(pinned), **given))

    @extend_schema(parameters=[WalkingQuery], responses=described.Exits)
    @action(detail=True)
    def exits(self, request: Request, **path: Any) -> HttpResponse:
        """Each room's nearest exit, and the rooms that cannot be reached."""
        pinned = pin_aligned(self.get_object())
        ways, options = navigator(pinned), RouteOptions(**validated(WalkingQuery, request.query_params))
        found = {"exits": ways.nearest_exits(options), "unreachable": ways.unreachable(options)}
        return json_response(found | {"notice": NO_CERTIFICATE} | scale_answer(pinned))
