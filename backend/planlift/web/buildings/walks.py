"""A route as the building's page and the shared map both draw it."""

from typing import Any
from uuid import UUID

from planlift.model.floor import Building, ScaleSource
from planlift.navigation.routes import Navigator, RouteOptions


def walk_answer(
    building: Building, ways: Navigator, start: UUID, end: UUID | None = None, **options: bool
) -> dict[str, Any]:
    """With no `end`, to the nearest exit. Points are in the building's metres."""
    walking = RouteOptions(**options)
    route = ways.route(start, end, walking) if end else ways.route_out(start, walking)
    placing = {floor.id: floor.to_building for floor in building.floors}
    return {
        "legs": [
            vars(leg) | {"points": placing[leg.floor].points(leg.points).tolist()} for leg in route.legs
        ],
        "length_m": route.length_m,
        "scale_estimated": any(floor.scale_source is ScaleSource.ESTIMATE for floor in building.floors),
    }
