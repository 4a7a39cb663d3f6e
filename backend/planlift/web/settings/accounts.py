"""Signing in."""

import os

from django.core.exceptions import ImproperlyConfigured

from planlift.web.settings.places import PUBLIC_ORIGIN

SIGN_UP = (os.environ.get("PLANLIFT_SIGN_UP") or "invited").strip().lower()
if SIGN_UP not in ("invited", "open", "closed"):
    raise ImproperlyConfigured(f"PLANLIFT_SIGN_UP must be invited, open or closed, but is {SIGN_UP}.")

# planlift speaks no TLS, so an https address means a proxy, whose one address must not stand for everyone.
_proxies = os.environ.get("PLANLIFT_PROXIES", "").strip() or str(int(PUBLIC_ORIGIN.startswith("https:")))
if not _proxies.isdecimal():
    raise ImproperlyConfigured(f"PLANLIFT_PROXIES must be a number of proxies, but is {_proxies}.")
ALLAUTH_TRUSTED_PROXY_COUNT = int(_proxies)

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
ACCOUNT_ADAPTER = "planlift.web.accounts.adapter.Adapter"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGOUT_REDIRECT_URL = LOGIN_URL = "/accounts/login/"
# A whole school may share one address, so signing in is allowed often, and only wrong passwords are scarce.
ACCOUNT_RATE_LIMITS = {"login": "120/m/ip", "login_failed": "10/m/ip,5/5m/key"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*"]
LOGIN_REDIRECT_URL = "/"
