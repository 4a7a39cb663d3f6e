"""The websocket that tells a browser what is happening in a project."""

from functools import lru_cache
from typing import Any, cast
from uuid import UUID

from asgiref.sync import async_to_sync
from channels.generic.websocket import JsonWebsocketConsumer, WebsocketConsumer
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Exists
from django.http.request import split_domain_port, validate_host
from django.urls import path, re_path
from django.utils import timezone

from planlift.web.accounts.models import User
from planlift.web.drawings.models import Upload
from planlift.web.drawings.serializers import UploadSerializer
from planlift.web.projects.access import Action
from planlift.web.projects.models import Project
from planlift.web.projects.news import group_of, group_of_user

NOT_ALLOWED = 4403
# How far one socket may lag behind another and still share its reading.
RECENT_NEWS = 256


class ProjectSocket(JsonWebsocketConsumer):
    """News says only what changed. What is sent is read from the rows, so it is never out of order."""

    refused = False

    @property
    def project_id(self) -> UUID:
        project_id: UUID = self.scope["url_route"]["kwargs"]["project_id"]
        return project_id

    @property
    def user(self) -> User:
        """Anonymous only on a socket that `connect` refuses."""
        return cast(User, self.scope["user"])

    def connect(self) -> None:
        user = self.user
        if not (self._same_origin() and user.is_authenticated):
            self.close(NOT_ALLOWED)
            return
        # Subscribe before asking the gate and reading, so that no change can fall between.
        self.groups = [group_of(self.project_id), group_of_user(user.pk)]
        for group in self.groups:
            async_to_sync(self.channel_layer.group_add)(group, self.channel_name)
        if self.check_access():
            self.accept()
            self.send_json({"type": "uploads", "uploads": _uploads(self.project_id)})

    def receive(self, text_data: str | None = None, bytes_data: bytes | None = None, **kwargs: Any) -> None:
        """Clients change things through the API, so whatever they send here is ignored."""

    def check_access(self, event: object = None) -> bool:
        """Closes the socket if its user may no longer have it."""
        if not self.refused and not self._is_allowed():
            # One change can bring several messages, and a socket may be closed only once.
            self.refused = True
            self.close(NOT_ALLOWED)
        return not self.refused

    def project_news(self, event: dict[str, Any]) -> None:
        # Asked for every message too, in case the word to check was lost on the way.
        if self.check_access():
            news = event["news"]
            if news["type"] == "upload":
                news = news | {"upload": _upload(self.project_id, news["id"], event["key"])}
            self.send_json(news)

    def _is_allowed(self) -> bool:
        """In one query, since every open socket asks it for every message."""
        user, key = self.user, self.scope["session"].session_key
        signed_in = Session.objects.filter(session_key=key, expire_date__gt=timezone.now())
        unchanged = User.objects.filter(pk=user.pk, is_active=True, password=user.password)
        projects = Project.objects.restrict(user, Action.VIEW)
        return projects.filter(Exists(signed_in), Exists(unchanged), id=self.project_id).exists()

    def _same_origin(self) -> bool:
        """Browsers send cookies with a socket that any site opens, one on another local port included."""
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        origin, host = headers.get(b"origin"), headers.get(b"host", "")
        scheme = "https" if settings.SESSION_COOKIE_SECURE else "http"
        if origin == f"{scheme}://{host}":
            return validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        return bool(origin) and origin == settings.PUBLIC_ORIGIN


def _uploads(project_id: UUID, **only: str) -> list[Any]:
    uploads = Upload.objects.filter(project=project_id, **only).prefetch_related(*UploadSerializer.RELATED)
    return list(UploadSerializer(uploads, many=True).data)


@lru_cache(maxsize=RECENT_NEWS)
def _upload(project_id: UUID, upload_id: str, news_key: str) -> Any:
    """Read once for each piece of news, however many sockets pass it on."""
    return next(iter(_uploads(project_id, id=upload_id)), None)


class NoSuchSocket(WebsocketConsumer):
    def connect(self) -> None:
        self.close(NOT_ALLOWED)


routes: list[Any] = [path("ws/projects/<uuid:project_id>/", cast(Any, ProjectSocket.as_asgi()))]
# The router would raise an error for a path that it does not know.
fallback: Any = re_path("", cast(Any, NoSuchSocket.as_asgi()))
