"""The least rank that each endpoint of the sharing app asks for."""

from tests.sharing.links import make_link

LEAST_RANK = {
    "GET buildings/{id}/sharing": "owner",
    "POST buildings/{id}/publication": "owner",
    "DELETE buildings/{id}/publication": "owner",
    "POST buildings/{id}/share-links": "owner",
    "PATCH share-links/{id}": "owner",
    "DELETE share-links/{id}": "owner",
    "GET /shared": "anyone",
    "POST shared/unlock": "link",
    "GET shared/map": "link",
    "GET shared/plan": "link",
    "GET shared/model": "link",
    "GET shared/rooms": "link",
    "GET shared/search": "link",
    "GET shared/route": "link",
    "GET shared/formats": "link",
    "GET shared/export/{name}": "link",
}


def own_link(floor, **others):
    return f"/api/share-links/{make_link(floor.building).id}/"


def new_link(floor, **others):
    make_link(floor.building)
    return {"name": "Contractors"}


def route(floor, **others):
    start, end = floor.at(1).content.rooms
    return f"/api/shared/route/?start={start.id}&end={end.id}"


BODIES = {
    "POST buildings/{id}/publication": lambda **_: {},
    "POST buildings/{id}/share-links": new_link,
    "POST shared/unlock": lambda **_: {"password": "anything"},
}
PATHS = {
    "PATCH share-links/{id}": own_link,
    "DELETE share-links/{id}": own_link,
    "GET shared/plan": lambda floor, **_: f"/api/shared/plan/?floor={floor.id}",
    "GET shared/model": lambda floor, **_: f"/api/shared/model/?floor={floor.id}",
    "GET shared/route": route,
}
