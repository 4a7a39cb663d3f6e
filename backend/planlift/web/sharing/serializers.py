"""What the sharing endpoints take and give."""

from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.hashers import make_password
from django.utils import timezone
from rest_framework import serializers

from planlift.editing.limits import MOST_CHARACTERS
from planlift.web.buildings.requests import SearchQuery
from planlift.web.floors.serializers import FeatureField
from planlift.web.sharing.models import Link

USUAL_LIFE = timedelta(days=30)
# Long enough for a sign on a wall.
LONGEST_YEARS = 5
SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 200
MOST_NAMES = 1000


def _names(**options: Any) -> serializers.ListField:
    name = serializers.CharField(max_length=MOST_CHARACTERS, allow_blank=True, trim_whitespace=False)
    return serializers.ListField(child=name, max_length=MOST_NAMES, default=list, **options)


class DisclosureSerializer(serializers.Serializer[Any]):
    """What is shown besides each room's number, name and use. What is left out stays private."""

    department = serializers.BooleanField(default=False)
    capacity = serializers.BooleanField(default=False)
    room_fields = _names(source="fields", help_text="The project's own fields, by name.")
    pins = _names(help_text="The kinds of pin.")
    pin_notes = serializers.BooleanField(default=False)
    locks = serializers.BooleanField(default=False, help_text="Which doors are locked.")
    place = serializers.BooleanField(default=False, help_text="Its position and address, in downloads.")


class PublicationSerializer(serializers.Serializer[Any]):
    created = serializers.DateTimeField()
    draft_version = serializers.UUIDField(help_text="The building's `version` when it was published.")
    disclosure = DisclosureSerializer()
    cut_off = serializers.IntegerField(help_text="How many rooms are reached only through hidden ones.")


class ShareLinkSerializer(serializers.ModelSerializer[Link]):
    url = serializers.SerializerMethodField(help_text="Null once it is revoked.")
    state = serializers.CharField(
        read_only=True,
        help_text="`live`, `expired`, `revoked`, or `paused` since its author lost the project.",
    )
    author = serializers.CharField(
        source="author.username",
        read_only=True,
        allow_null=True,
        help_text="Who made it, or last changed it.",
    )
    expires = serializers.DateTimeField(required=False, help_text="Left out, in 30 days.")
    password = serializers.CharField(
        write_only=True,
        required=False,
        allow_blank=True,
        max_length=LONGEST_PASSWORD,
        help_text="Empty text removes it.",
    )
    has_password = serializers.SerializerMethodField()

    class Meta:
        model = Link
        fields = (
            "id",
            "name",
            "url",
            "state",
            "expires",
            "password",
            "has_password",
            "downloads",
            "author",
            "created",
        )

    def get_url(self, link: Link) -> str | None:
        return None if link.revoked else f"{self.context['page']}#{link.token}"

    def get_has_password(self, link: Link) -> bool:
        return bool(link.password_hash)

    def validate_expires(self, expires: datetime) -> datetime:
        if not timezone.now() < expires <= timezone.now() + timedelta(days=366 * LONGEST_YEARS):
            raise serializers.ValidationError(f"Choose an expiry within the next {LONGEST_YEARS} years.")
        return expires

    def validate_password(self, password: str) -> str:
        if 0 < len(password) < SHORTEST_PASSWORD:
            raise serializers.ValidationError(f"A password needs at least {SHORTEST_PASSWORD} characters.")
        return password

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if (password := given.pop("password", None)) is not None:
            given["password_hash"] = password and make_password(password)
        return given if self.instance else {"expires": timezone.now() + USUAL_LIFE} | given


class ShareableSerializer(serializers.Serializer[Any]):
    """What the draft holds."""

    room_fields = _names()
    pins = _names()
    hidden_rooms = serializers.IntegerField()


class SharingSerializer(serializers.Serializer[Any]):
    publication = PublicationSerializer(allow_null=True)
    outdated = serializers.BooleanField(help_text="Whether the draft has changed since it was published.")
    draft = ShareableSerializer()
    links = ShareLinkSerializer(many=True)


class GuessSerializer(serializers.Serializer[Any]):
    password = serializers.CharField(max_length=LONGEST_PASSWORD)


class KeySerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="Send it after the token and a full stop.")


class SharedFloorQuery(serializers.Serializer[Any]):
    floor = serializers.UUIDField()


class SharedSearchQuery(SearchQuery):
    building = None  # type: ignore[assignment]


class SharedLevelSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    revision = serializers.IntegerField(help_text="Counts publications, not edits.")
    name = serializers.CharField()
    ordinal = serializers.IntegerField()
    elevation_m = serializers.FloatField()
    height_m = serializers.FloatField()
    scale_source = serializers.CharField()
    to_building = serializers.ListField(child=serializers.FloatField())


class SharedMapSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    version = serializers.UUIDField(help_text="Changes with each publication.")
    floors = SharedLevelSerializer(many=True)
    expires = serializers.DateTimeField()
    downloads = serializers.BooleanField()
    has_password = serializers.BooleanField()
    shows_locks = serializers.BooleanField()


class SharedPlanSerializer(serializers.Serializer[Any]):
    type = serializers.CharField(help_text="`FeatureCollection`.")
    scale_source = serializers.CharField()
    features = serializers.ListField(child=FeatureField())


class SharedFormatSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    suffix = serializers.CharField()
