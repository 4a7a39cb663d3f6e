"""An invitation's page. Opening it spends nothing, since mail and chat programs open links too."""

from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from planlift.web.accounts.forms import NewAccountForm
from planlift.web.accounts.models import User, lock_accounts
from planlift.web.projects.access import Role
from planlift.web.projects.members import set_role
from planlift.web.projects.models import Invitation, lock_project

SPENT = "It has been used, has expired or was revoked. Ask whoever invited you for a new one."
POWERS = {
    Role.VIEWER: "view and download its plans",
    Role.EDITOR: "upload and edit its plans",
    Role.OWNER: "edit its plans and manage its members",
}


@require_http_methods(["GET", "HEAD", "POST"])
@transaction.atomic
def join(request: HttpRequest, secret: str) -> HttpResponse:
    found, posted = Invitation.links.opened_by(secret), request.method == "POST"
    if posted and (invitation := found.first()):
        lock_accounts()
        lock_project(invitation.project_id)
    invitation = found.first()
    if invitation is None:
        return render(request, "account/link_spent.html", {"reason": SPENT}, status=410)

    user, form = request.user, None
    if isinstance(user, User) and _has_the_role(user, invitation):
        # The link is left for whoever it was meant for. Its author may only be trying it.
        return render(request, "account/member_already.html", {"invitation": invitation})
    if not isinstance(user, User) and settings.SIGN_UP != "closed":
        form = NewAccountForm(request.POST if posted else None)
        if form.is_valid():
            user = form.save()
            login(request, user)
    if posted and isinstance(user, User):
        set_role(invitation.project, user, invitation.role)
        invitation.delete()
        return redirect(f"/projects/{invitation.project_id}")
    context = {"invitation": invitation, "powers": POWERS[Role(invitation.role)], "form": form}
    return render(request, "account/invitation.html", context)


def _has_the_role(user: User, invitation: Invitation) -> bool:
    as_good = Role.values[: Role.values.index(invitation.role) + 1]
    return invitation.project.memberships.filter(user=user, role__in=as_good).exists()
