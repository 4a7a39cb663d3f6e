"""Personal API tokens."""

from datetime import timedelta
from typing import Any, cast

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from planlift.errors import PlanliftError
from planlift.web.accounts.models import LABEL_LENGTH, Token, User
from planlift.web.accounts.permissions import InBrowser
from planlift.web.responses import validated

# More than anyone can keep track of.
MOST_TOKENS = 50
MOST_DAYS = 3650


class TokenSerializer(serializers.ModelSerializer[Token]):
    class Meta:
        model = Token
        fields = read_only_fields = ("id", "name", "read_only", "created", "expires", "last_used")


class IssuedTokenSerializer(TokenSerializer):
    secret = serializers.SerializerMethodField(help_text="Shown only this once.")

    class Meta:
        model = Token
        fields = read_only_fields = (*TokenSerializer.Meta.fields, "secret")

    def get_secret(self, token: Token) -> str:
        return str(self.context["secret"])


class NewTokenSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=LABEL_LENGTH)
    read_only = serializers.BooleanField(default=False)  # type: ignore[assignment]
    days = serializers.IntegerField(
        min_value=1, max_value=MOST_DAYS, default=90, allow_null=True, help_text="Null never expires."
    )


class TokenViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, GenericViewSet[Token]):
    """Your API tokens, newest first. Deleting one revokes it at once. A token cannot manage tokens."""

    queryset = Token.objects.none()
    serializer_class = TokenSerializer
    permission_classes = (InBrowser,)
    lookup_field = "id"
    lookup_value_converter = "uuid"

    def get_queryset(self) -> QuerySet[Token]:
        return Token.objects.filter(user=cast(User, self.request.user))

    @extend_schema(request=NewTokenSerializer, responses={201: IssuedTokenSerializer})
    def create(self, request: Request) -> Response:
        """Make a token, which has your role in each of your projects."""
        given = validated(NewTokenSerializer, request.data)
        if self.get_queryset().count() >= MOST_TOKENS:
            raise PlanliftError(f"You can have at most {MOST_TOKENS} tokens. Revoke one first.")
        days = given.pop("days")
        expires = timezone.now() + timedelta(days=days) if days else None
        token, secret = Token.objects.issue(user=request.user, expires=expires, **given)
        return Response(IssuedTokenSerializer(token, context={"secret": secret}).data, status=201)
