"""The building endpoints' answers, for the OpenAPI schema. tests/trust holds the real answers to it."""

from dataclasses import fields
from enum import StrEnum
from typing import Any

from drf_spectacular.utils import extend_schema_field, inline_serializer
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DictField,
    FloatField,
    IntegerField,
    JSONField,
    ListField,
    UUIDField,
)

from planlift.buildings.areas import Areas
from planlift.model.elements import RoomKind
from planlift.model.floor import ScaleSource
from planlift.web.buildings.models import Method


def record(title: str, /, **parts: Any) -> type[Any]:
    """A serializer that only describes. Its fields may have any name, as `fields` and `data`."""
    return type(inline_serializer(title, parts))


@extend_schema_field({"type": ["string", "number", "null"]})
class Cell(JSONField):
    pass


def _one_of(kind: type[StrEnum]) -> ChoiceField:
    return ChoiceField([each.value for each in kind])


def _numbers(count: int, meaning: str) -> ListField:
    return ListField(child=FloatField(), min_length=count, max_length=count, help_text=meaning)


def _spot() -> ListField:
    return _numbers(2, "[x, y] in the building's metres.")


def _estimated() -> BooleanField:
    return BooleanField(help_text="Whether any floor's scale, and so every total, is an estimate.")


def _room() -> dict[str, Any]:
    return {
        "id": UUIDField(),
        "floor": UUIDField(),
        "kind": _one_of(RoomKind),
        **{name: CharField() for name in ("number", "name", "use", "department")},
        "capacity": IntegerField(allow_null=True),
        "fields": DictField(child=CharField(), help_text="The values of the project's own fields."),
        "area_m2": FloatField(),
        "scale_source": _one_of(ScaleSource),
    }


def _areas() -> dict[str, Any]:
    return {field.name: FloatField() for field in fields(Areas)}


def _element() -> dict[str, Any]:
    return {
        "id": UUIDField(),
        "kind": CharField(help_text="Its other properties follow, as in the floor's plan."),
    }


Georeference = record(
    "Georeference",
    latitude=FloatField(help_text="Of the building's origin, in WGS 84."),
    longitude=FloatField(),
    bearing_deg=FloatField(help_text="Of its y axis, clockwise from true north."),
)
Middle = record(
    "Middle", at=_spot(), latitude=FloatField(allow_null=True), longitude=FloatField(allow_null=True)
)
Level = record(
    "Level",
    id=UUIDField(),
    revision=IntegerField(),
    name=CharField(),
    ordinal=IntegerField(help_text="0 for the ground floor."),
    mezzanine=BooleanField(),
    elevation_m=FloatField(),
    elevation_stated=BooleanField(),
    elevation_assumed=BooleanField(),
    height_m=FloatField(),
    height_assumed=BooleanField(),
    scale_source=_one_of(ScaleSource),
    room_count=IntegerField(),
    to_building=_numbers(6, "[a, b, c, d, e, f]: the floor's (x, y) lies at (ax + by + c, dx + ey + f)."),
    alignment=ChoiceField([*Method.values, "waiting", "none"]),
    doubt=CharField(help_text="Why its alignment should be checked. Empty when it is sure."),
)
Building = record(
    "Building",
    id=UUIDField(),
    project=UUIDField(),
    name=CharField(),
    version=UUIDField(help_text="Changes whenever anything in it does."),
    floors=Level(many=True, help_text="Lowest first."),
    georeference=Georeference(allow_null=True),
    middle=Middle(help_text="Of the ground floor."),
    venue=record("Venue", **{name: CharField() for name in ("street", "town", "country", "language")})(),
    base_map=record("BaseMap", url=CharField(), credit=CharField())(allow_null=True),
)
CornerFit = record(
    "CornerFit",
    georeference=Georeference(),
    middle=Middle(),
    residual_m=FloatField(help_text="How far each corner lands from where it was said to be."),
    scale=FloatField(help_text="What the plan would have to be rescaled by for both to land exactly."),
)
CopiedFloor = record("CopiedFloor", id=UUIDField())

Shaft = record(
    "Shaft",
    id=UUIDField(),
    floor=UUIDField(),
    kind=ChoiceField(["stair", "lift"]),
    room=CharField(allow_null=True, help_text="The title of the room that it is in."),
    at=_spot(),
)
Links = record(
    "Links",
    shafts=Shaft(many=True),
    links=record("FloorLink", lower=UUIDField(), upper=UUIDField())(many=True),
)
Pin = record(
    "Pin",
    id=UUIDField(),
    floor=UUIDField(),
    room=UUIDField(allow_null=True),
    kind=CharField(),
    note=CharField(),
    at=_spot(),
)
Contents = record("Contents", rooms=record("BuildingRoom", **_room())(many=True), pins=Pin(many=True))
FoundRoom = record(
    "FoundRoom", **_room(), floor_name=CharField(), building=UUIDField(), building_name=CharField()
)
Found = record("Found", count=IntegerField(help_text="Before the limit."), rooms=FoundRoom(many=True))
RoomAt = record(
    "RoomAt", room=record("Element", **_element())(allow_null=True), scale_source=_one_of(ScaleSource)
)
Near = record(
    "Near",
    elements=record("NearElement", **_element(), distance_m=FloatField())(many=True),
    scale_source=_one_of(ScaleSource),
)

Group = record("AreaGroup", name=CharField(), rooms=IntegerField(), net_m2=FloatField())
AreaReport = record(
    "AreaReport",
    definitions=record("AreaDefinition", key=CharField(), title=CharField(), meaning=CharField())(many=True),
    floors=record("FloorAreas", id=UUIDField(), **_areas())(many=True),
    total=record("Areas", **_areas())(),
    by_use=Group(many=True),
    by_department=Group(many=True),
    scale_estimated=_estimated(),
)
Table = record(
    "Table",
    title=CharField(),
    headings=ListField(child=CharField()),
    rows=ListField(child=ListField(child=Cell())),
)
Openings = record("Openings", doors=Table(), windows=Table())

Leg = record(
    "Leg",
    floor=UUIDField(),
    elevation_m=FloatField(),
    points=ListField(child=_spot()),
    then=CharField(help_text="`stair` or `lift` to the next leg. Empty for the last."),
)
Route = record("Route", legs=Leg(many=True), length_m=FloatField(), scale_estimated=_estimated())
Exits = record(
    "Exits",
    exits=DictField(
        child=record("Exit", opening=UUIDField(), distance_m=FloatField())(), help_text="By room."
    ),
    unreachable=ListField(child=UUIDField()),
    notice=CharField(),
    scale_estimated=_estimated(),
)

RoomChange = record(
    "RoomChange",
    line=IntegerField(),
    floor=UUIDField(),
    room=UUIDField(),
    column=CharField(),
    is_field=BooleanField(help_text="Whether the column is one of the project's own fields."),
    before=CharField(),
    after=CharField(),
)
RoomDataPreview = record(
    "RoomDataPreview",
    changes=RoomChange(many=True),
    problems=record("RowProblem", line=IntegerField(), message=CharField())(many=True),
    matched=IntegerField(help_text="How many rows found their room."),
    ignored=ListField(child=CharField(), help_text="The headings that name nothing that can be set."),
    key=CharField(),
    applied=BooleanField(),
)

Need = record("Need", need=CharField(), fix=CharField(), page=CharField(help_text="Where to do it."))
OfferedFormat = record(
    "OfferedFormat",
    name=CharField(),
    title=CharField(),
    suffix=CharField(),
    needs=Need(many=True, help_text="What it is refused without."),
    advice=Need(many=True, help_text="What it is the poorer without."),
    slow=BooleanField(help_text="Whether it is better ordered as a job."),
)
Formats = record("Formats", formats=OfferedFormat(many=True), version=UUIDField())
