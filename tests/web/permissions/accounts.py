"""The least rank that each endpoint of the accounts app asks for."""

from planlift.web.accounts.first_admin import first_admin_path
from planlift.web.accounts.models import Token, User
from planlift.web.accounts.recovery import issue_reset_link
from tests.web.support import member

LEAST_RANK = {
    "GET session": "stranger",
    "GET tokens": "stranger",
    "POST tokens": "stranger",
    "DELETE tokens/{id}": "stranger",
    "GET accounts": "admin",
    "POST accounts": "admin",
    "PATCH accounts/{id}": "admin",
    "POST accounts/{id}/hand-over": "admin",
    "POST accounts/{id}/reset-link": "admin",
    "GET /accounts/password": "stranger",
    "GET /accounts/inactive": "anyone",
    "GET /accounts/login": "anyone",
    "GET /accounts/logout": "anyone",
    "GET /accounts/signup": "anyone",
    # The secret in the address is the permission. tests/web/test_accounts.py tries wrong and spent ones.
    "GET /accounts/first/{secret}": "anyone",
    "GET /accounts/reset/{secret}": "anyone",
}


def own_token(user, **others):
    return f"/api/tokens/{Token.objects.issue(user=user or member(None, None), name='Script')[0].id}/"


def first_link(**others):
    User.objects.update(is_superuser=False)
    return first_admin_path()


BODIES = {
    "POST accounts": lambda **_: {"username": "newcomer"},
    "POST accounts/{id}/hand-over": lambda **_: {"to": member(None, None).id},
}
PATHS = {
    "DELETE tokens/{id}": own_token,
    "PATCH accounts/{id}": lambda **_: f"/api/accounts/{member(None, None).id}/",
    "POST accounts/{id}/reset-link": lambda **_: f"/api/accounts/{member(None, None).id}/reset-link/",
    "POST accounts/{id}/hand-over": lambda **_: (
        f"/api/accounts/{User.objects.create(username='leaver', is_active=False).id}/hand-over/"
    ),
    "GET /accounts/first/{secret}": first_link,
    "GET /accounts/reset/{secret}": lambda **_: issue_reset_link(member(None, None), None)[1],
}
