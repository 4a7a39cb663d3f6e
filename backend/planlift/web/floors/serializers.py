from functools import cached_property
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from planlift.web.drawings.floors import ever_edited
from planlift.web.drawings.serializers import SheetSerializer
from planlift.web.floors.models import Floor, Revision, Shape


@extend_schema_field({"$ref": "#/components/schemas/EditOperation"})
class OperationField(serializers.DictField):
    """Its fields are checked by the editing package."""


@extend_schema_field(
    {
        "type": "object",
        "required": ["type", "geometry", "properties"],
        "properties": {
            "type": {"const": "Feature"},
            "id": {"type": "string"},
            "geometry": {"type": "object", "description": "GeoJSON."},
            "properties": {"type": "object", "description": "Its `kind`, and what that kind of element has."},
        },
    }
)
class FeatureField(serializers.JSONField):
    pass


class FloorSerializer(serializers.ModelSerializer[Floor]):
    project = serializers.UUIDField(source="building.project_id", read_only=True)
    sheet = serializers.SerializerMethodField(
        help_text="Null until it is tiled, or if its upload is deleted."
    )
    edited = serializers.SerializerMethodField(help_text="Whether a person has ever changed it.")

    class Meta:
        model = Floor
        read_only_fields = ("building", "revision", "checked", "scale_source", "room_count", "area_m2")
        fields = ("id", "name", "project", "created", "sheet", "edited", *read_only_fields)

    def get_edited(self, floor: Floor) -> bool:
        return ever_edited(floor)

    @extend_schema_field(SheetSerializer(allow_null=True))
    def get_sheet(self, floor: Floor) -> Any:
        pages = (crop.page for crop in floor.crops.all() if crop.page.tiled)
        return next(map(self._sheets.to_representation, pages), None)

    @cached_property
    def _sheets(self) -> SheetSerializer:
        """One for a whole list, since making it takes far longer than using it."""
        return SheetSerializer()


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    author = serializers.CharField(source="author.username", allow_null=True)

    class Meta:
        model = Revision
        fields = ("number", "operation", "description", "operation_id", "weights", "author", "created")


class RevisionQuery(serializers.Serializer[Any]):
    revision = serializers.IntegerField(min_value=1, required=False, help_text="The newest when left out.")


class HistoryQuery(serializers.Serializer[Any]):
    before = serializers.IntegerField(min_value=1, required=False, help_text="Only revisions before this.")
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=100)


class ChangesQuery(serializers.Serializer[Any]):
    since = serializers.IntegerField(
        min_value=1,
        required=False,
        help_text="The revision that you have. Left out, the one before the newest.",
    )


class RoomSerializer(serializers.ModelSerializer[Shape]):
    id = serializers.UUIDField(source="element_id")
    kind = serializers.CharField(source="properties.room_kind")
    name = serializers.CharField(source="properties.name")
    number = serializers.CharField(source="properties.number")
    use = serializers.CharField(source="properties.use")
    department = serializers.CharField(source="properties.department")
    capacity = serializers.IntegerField(source="properties.capacity", allow_null=True)
    own_fields = serializers.DictField(source="properties.fields", child=serializers.CharField())
    area_m2 = serializers.FloatField(source="properties.area_m2")
    scale_source = serializers.CharField(
        source="floor.scale_source", help_text="With `estimate`, the area is an estimate too."
    )

    class Meta:
        model = Shape
        fields = (
            "id",
            "kind",
            "name",
            "number",
            "use",
            "department",
            "capacity",
            "own_fields",
            "area_m2",
            "scale_source",
        )


class PlanSerializer(serializers.Serializer[Any]):
    type = serializers.CharField(help_text="`FeatureCollection`.")
    revision = serializers.IntegerField()
    description = serializers.CharField(help_text="Of the edit that made this revision.")
    author = serializers.CharField(allow_null=True)
    checked = serializers.BooleanField()
    scale_source = serializers.CharField()
    to_sheet = serializers.ListField(
        child=serializers.FloatField(), help_text="[a, b, c, d, e, f]: a pixel is (ax + by + c, dx + ey + f)."
    )
    features = serializers.ListField(
        child=FeatureField(), help_text="GeoJSON features in the floor's metres, y up."
    )


class ChangesSerializer(PlanSerializer):
    """A plan that holds only the features that were added or changed."""

    since = serializers.IntegerField()
    removed = serializers.ListField(child=serializers.UUIDField())
