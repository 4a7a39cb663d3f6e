"""Choosing a password by a link, which needs no mail server, and shutting an account's doors."""

from datetime import timedelta

from allauth.account.adapter import get_adapter
from django.contrib.auth import SESSION_KEY, login, logout
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from planlift.web.accounts.models import ResetLink, User, lock_accounts
from planlift.web.projects.models import Invitation

# Long enough to outlast a weekend.
LINK_LIFE = timedelta(days=3)
SPENT = "It works once, for three days. Ask the person who runs this server for a new one."


@transaction.atomic
def issue_reset_link(user: User, author: User | None) -> tuple[ResetLink, str]:
    """A link and its path. It takes the place of the account's earlier one."""
    lock_accounts()
    ResetLink.objects.filter(user=user).delete()
    link, secret = ResetLink.objects.issue(user=user, author=author, expires=timezone.now() + LINK_LIFE)
    return link, reverse("reset-password", args=[secret])


def withdraw_credentials(user: User) -> None:
    """Ends every way in but the password, and the links that it gave out: a thief may have made them."""
    user.tokens.all().delete()
    Invitation.objects.filter(author=user).delete()
    ResetLink.objects.filter(user=user).delete()
    ResetLink.objects.filter(author=user).delete()
    for session in Session.objects.filter(expire_date__gt=timezone.now()).iterator():
        if user_id_of(session) == str(user.pk):
            session.delete()


def user_id_of(session: Session) -> str | None:
    return session.get_decoded().get(SESSION_KEY)


@require_http_methods(["GET", "HEAD", "POST"])
@transaction.atomic
def reset_password(request: HttpRequest, secret: str) -> HttpResponse:
    links = ResetLink.objects.opened_by(secret).filter(user__is_active=True).select_related("user")
    if request.method == "POST" and links.exists():
        lock_accounts()
    link = links.first()
    if link is None:
        return render(request, "account/link_spent.html", {"reason": SPENT}, status=410)
    form = SetPasswordForm(link.user, request.POST or None)
    if not form.is_valid():
        return render(request, "account/password_reset.html", {"form": form, "account": link.user})
    logout(request)
    withdraw_credentials(form.save())
    get_adapter().forgive_wrong_passwords(request, link.user)
    login(request, link.user)
    return redirect("/")
