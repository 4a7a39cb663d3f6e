"""Whatever can take access away has the user's open sockets ask the gate again, in every web process."""

from typing import Any

from allauth.account.signals import password_changed
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from planlift.web.accounts.models import ResetLink, User
from planlift.web.accounts.recovery import user_id_of
from planlift.web.projects.models import Membership
from planlift.web.projects.news import check_access


@receiver([post_save, post_delete], sender=User)
def _account_changed(instance: User, created: bool = False, update_fields: Any = None, **_: Any) -> None:
    if not created and update_fields != {"last_login"}:
        check_access(instance.pk)


@receiver(post_delete, sender=Membership)
def _membership_ended(instance: Membership, **_: Any) -> None:
    check_access(instance.user_id)


@receiver(post_delete, sender=Session)
def _session_ended(instance: Session, **_: Any) -> None:
    if user_id := user_id_of(instance):
        check_access(user_id)


@receiver(password_changed)
def _password_remembered(user: User, **_: Any) -> None:
    ResetLink.objects.filter(user=user).delete()
