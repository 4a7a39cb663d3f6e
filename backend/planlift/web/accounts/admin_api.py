"""What an admin does to accounts. It gives no sight of any project."""

from typing import Any, cast

from django.db import transaction
from django.db.models.functions import Lower
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from planlift.errors import PlanliftError
from planlift.web.accounts.models import ResetLink, User, lock_accounts
from planlift.web.accounts.permissions import InBrowser, IsAdmin
from planlift.web.accounts.recovery import issue_reset_link, withdraw_credentials
from planlift.web.failures import Conflict
from planlift.web.projects.members import hand_over, owned_alone
from planlift.web.responses import public_url, validated


class AccountSerializer(serializers.ModelSerializer[User]):
    active = serializers.BooleanField(source="is_active")
    admin = serializers.BooleanField(source="is_superuser")
    sole_owner_of = serializers.SerializerMethodField(
        help_text="How many of its projects have no other active owner."
    )

    class Meta:
        model = User
        read_only_fields = ("username", "date_joined", "last_login")
        fields = ("id", "active", "admin", "sole_owner_of", *read_only_fields)

    def get_sole_owner_of(self, user: User) -> int:
        return owned_alone(user).count()


class NewAccountSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=150)

    def validate_username(self, typed: str) -> str:
        username = User.normalize_username(typed)
        User._meta.get_field("username").run_validators(username)
        if User.objects.filter(username__iexact=username).exists():
            raise serializers.ValidationError("That username is taken.")
        return username


class ResetLinkSerializer(serializers.Serializer[Any]):
    account = AccountSerializer()
    url = serializers.CharField(help_text="Where to choose its password. Shown only this once.")
    expires = serializers.DateTimeField()


class HeirSerializer(serializers.Serializer[Any]):
    to = serializers.IntegerField(help_text="The ID of an active account.")


class AccountViewSet(mixins.ListModelMixin, GenericViewSet[User]):
    """Every account on this server, by name. For admins, in a browser."""

    queryset = User.objects.order_by(Lower("username"))
    serializer_class = AccountSerializer
    permission_classes = (IsAdmin, InBrowser)
    lookup_field = "id"
    lookup_value_converter = "int"

    @extend_schema(request=NewAccountSerializer, responses={201: ResetLinkSerializer})
    @transaction.atomic
    def create(self, request: Request) -> Response:
        """Add an account, with a link at which its holder chooses a password."""
        lock_accounts()
        user = User.objects.create_user(**validated(NewAccountSerializer, request.data))
        return Response(self._link(user), status=201)

    @transaction.atomic
    def partial_update(self, request: Request, **path: Any) -> Response:
        """Deactivating ends its sessions, sockets, tokens and invitations. Its roles and work stay."""
        lock_accounts()
        # Two admins may be removing each other.
        if not User.objects.filter(id=self._admin.id, is_active=True, is_superuser=True).exists():
            raise PermissionDenied(IsAdmin.message)
        account = AccountSerializer(self.get_object(), request.data, partial=True)
        account.is_valid(raise_exception=True)
        if account.instance == self._admin and not all(account.validated_data.values()):
            raise Conflict(
                "You cannot deactivate yourself or stop being an admin. Another admin can do that."
            )
        user = account.save()
        if not user.is_active:
            withdraw_credentials(user)
        if not user.is_superuser:
            ResetLink.objects.filter(author=user).delete()
        return Response(account.data)

    @extend_schema(request=None, responses={201: ResetLinkSerializer})
    @action(detail=True, methods=["post"], url_path="reset-link")
    def reset_link(self, request: Request, **path: Any) -> Response:
        """A link that sets its password, once. It replaces any earlier link."""
        user = self.get_object()
        if not user.is_active:
            raise Conflict("This account is deactivated. Reactivate it first.")
        return Response(self._link(user), status=201)

    @extend_schema(request=HeirSerializer, responses=AccountSerializer)
    @action(detail=True, methods=["post"], url_path="hand-over")
    def hand_over(self, request: Request, **path: Any) -> Response:
        """Give a new owner to each project that this deactivated account has left without one."""
        user, given = self.get_object(), validated(HeirSerializer, request.data)
        heir = User.objects.filter(id=given["to"], is_active=True).first()
        if user.is_active:
            raise Conflict("Only a deactivated account's projects can be handed over.")
        if heir is None:
            raise PlanliftError("Choose an active account to take the projects.")
        hand_over(user, heir)
        return Response(AccountSerializer(user).data)

    @property
    def _admin(self) -> User:
        return cast(User, self.request.user)

    def _link(self, user: User) -> Any:
        link, path = issue_reset_link(user, self._admin)
        answer = {"account": user, "url": public_url(self.request, path), "expires": link.expires}
        return ResetLinkSerializer(answer).data
