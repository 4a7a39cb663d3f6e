"""The one-time link that creates the first account, so that no default password exists."""

from django.contrib.auth import login
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.views.decorators.http import require_http_methods

from planlift.web.accounts.forms import NewAccountForm
from planlift.web.accounts.models import User, lock_accounts

# Long enough to outlast a weekend; short enough that an old log is harmless.
LINK_LIFE_S = 7 * 24 * 3600
SALT = "planlift.first-admin"
SPENT = "It works once, for a week. Until there is an admin, planlift prints a new link each time it starts."


def first_admin_path() -> str | None:
    """Where to create the admin account, while there is none."""
    if _admin_exists():
        return None
    return reverse("first-admin", args=[signing.dumps(get_random_string(8), salt=SALT).replace(":", ".")])


@require_http_methods(["GET", "HEAD", "POST"])
@transaction.atomic
def create_first_admin(request: HttpRequest, secret: str) -> HttpResponse:
    if not _is_signed(secret) or _admin_exists(lock=request.method == "POST"):
        return render(request, "account/link_spent.html", {"reason": SPENT}, status=410)
    form = NewAccountForm(request.POST or None, instance=User(is_staff=True, is_superuser=True))
    if not form.is_valid():
        return render(request, "account/first_admin.html", {"form": form})
    login(request, form.save())
    return redirect("/")


def _is_signed(secret: str) -> bool:
    try:
        signing.loads(secret.replace(".", ":"), salt=SALT, max_age=LINK_LIFE_S)
    except signing.BadSignature:
        return False
    return True


def _admin_exists(lock: bool = False) -> bool:
    if lock:
        lock_accounts()
    return User.objects.filter(is_superuser=True).exists()
