"""Tells a project's open sockets that something changed, once the change is committed."""

from typing import Any
from uuid import UUID, uuid4

from asgiref.sync import async_to_sync
from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.db import transaction


def group_of(project_id: UUID) -> str:
    return f"project.{project_id}"


def group_of_user(user_id: int | str) -> str:
    return f"user.{user_id}"


def announce(project_id: UUID, kind: str, subject_id: UUID, **details: int) -> None:
    news = {"type": kind, "id": str(subject_id), **details}
    _send(group_of(project_id), {"type": "project.news", "news": news, "key": uuid4().hex})


def check_access(user_id: int | str) -> None:
    """Closes those of a user's sockets that the gate no longer allows."""
    _send(group_of_user(user_id), {"type": "check.access"})


def _send(group: str, event: dict[str, Any]) -> None:
    def send() -> None:
        async_to_sync(channel_layers[DEFAULT_CHANNEL_LAYER].group_send)(group, event)

    # The rows are the truth. If Valkey is down, the change stands and clients catch up when they reconnect.
    transaction.on_commit(send, robust=True)
