"""Publishing and links. Only owners may even read these, since a link's address lets anyone in."""

from typing import Any

import msgspec
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from planlift.buildings.redaction import Disclosure
from planlift.web.buildings.pinned import pin
from planlift.web.buildings.saving import changing
from planlift.web.failures import Conflict
from planlift.web.projects.access import Action, InProject, RestrictedQuerySet
from planlift.web.projects.gate import GatedViewSet
from planlift.web.projects.models import Building
from planlift.web.responses import public_url, validated
from planlift.web.sharing.models import Link
from planlift.web.sharing.publishing import publication_of, publish, withdraw
from planlift.web.sharing.serializers import DisclosureSerializer, ShareLinkSerializer, SharingSerializer

# More than this can no longer be looked over.
MOST_LINKS = 200


class OwnersView[M: InProject](GatedViewSet[M]):
    def check_object_permissions(self, request: Request, obj: Any) -> None:
        if not RestrictedQuerySet(type(obj)).restrict(request.user, Action.MANAGE).contains(obj):
            raise PermissionDenied("Only an owner of this project can share it.")

    def get_serializer_context(self) -> dict[str, Any]:
        return {"page": public_url(self.request, reverse("shared-page"))}


class BuildingSharingViewSet(OwnersView[Building]):
    model = Building

    @extend_schema(responses=SharingSerializer)
    @action(detail=True)
    def sharing(self, request: Request, **path: Any) -> Response:
        """What is published, whether the draft has moved on, and the links."""
        return self._state(self.get_object())

    @extend_schema(request=DisclosureSerializer, responses=SharingSerializer)
    @action(detail=True, methods=["post"])
    def publication(self, request: Request, **path: Any) -> Response:
        """Publish the building as it is now. Every link then shows this."""
        building = self.get_object()
        publish(building, msgspec.convert(validated(DisclosureSerializer, request.data), Disclosure))
        return self._state(building)

    @extend_schema(request=None, responses={204: None})
    @publication.mapping.delete
    def unpublish(self, request: Request, **path: Any) -> Response:
        """Delete what is published, and revoke every link."""
        withdraw(self.get_object())
        return Response(status=204)

    @extend_schema(request=ShareLinkSerializer, responses={201: ShareLinkSerializer})
    @action(detail=True, methods=["post"], url_path="share-links")
    def add_link(self, request: Request, **path: Any) -> Response:
        """Make a link to a published building."""
        building = self.get_object()
        link = ShareLinkSerializer(data=request.data, context=self.get_serializer_context())
        link.is_valid(raise_exception=True)
        with changing(building):
            if publication_of(building) is None:
                raise Conflict("Publish the building first.")
            if building.share_links.filter(revoked=None).count() >= MOST_LINKS:
                raise Conflict(f"A building can have {MOST_LINKS} links. Revoke some first.")
            link.save(building=building, author=self.author)
        return Response(link.data, status=201)

    def _state(self, building: Building) -> Response:
        pinned, publication = pin(building), publication_of(building)
        floors = pinned.unlinked.floors
        rooms = [room for floor in floors for room in floor.rooms]
        state = {
            "publication": publication,
            "outdated": publication is not None and publication.draft_version != pinned.version,
            "draft": {
                "room_fields": sorted({name for room in rooms for name in room.fields}),
                "pins": sorted({each.kind for floor in floors for each in floor.pins}),
                "hidden_rooms": sum(room.hidden for room in rooms),
            },
            "links": building.share_links.select_related("author"),
        }
        return Response(SharingSerializer(state, context=self.get_serializer_context()).data)


class ShareLinkViewSet(OwnersView[Link]):
    model = Link
    serializer_class = ShareLinkSerializer

    def partial_update(self, request: Request, **path: Any) -> Response:
        """The address stays, so a printed code can be given more time. It resumes a paused link, as yours."""
        link = self.get_object()
        with transaction.atomic():
            # Saving the row as it was first read could undo a revocation.
            current = Link.objects.select_for_update().filter(id=link.id, revoked=None).first()
            if current is None:
                raise Conflict("This link was revoked. Make a new one.")
            changed = self.get_serializer(current, data=request.data, partial=True)
            changed.is_valid(raise_exception=True)
            changed.save(author=self.author)
        return Response(changed.data)

    @extend_schema(request=None, responses={204: None})
    def destroy(self, request: Request, **path: Any) -> Response:
        """Revoke it, at once and for good."""
        Link.objects.filter(id=self.get_object().id, revoked=None).update(revoked=timezone.now())
        return Response(status=204)
