"""Hosts, cookies and the content security policy."""

import os
from urllib.parse import urlsplit

from django.utils.csp import CSP

from planlift.web.buildings import base_map
from planlift.web.secret import stored_secret
from planlift.web.settings.places import DATA_FOLDER, PUBLIC_ORIGIN

_public = urlsplit(PUBLIC_ORIGIN)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")

DEBUG = False
SECRET_KEY = os.environ.get("PLANLIFT_SECRET_KEY") or stored_secret(DATA_FOLDER)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = []
if _public.hostname:
    ALLOWED_HOSTS.append(f"[{_public.hostname}]" if ":" in _public.hostname else _public.hostname)
    CSRF_TRUSTED_ORIGINS.append(PUBLIC_ORIGIN)
if _public.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_SSL_HOST = _public.netloc
    # Health checks come from beside the server, past no proxy.
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Entering browsers' preload lists takes months to undo, and is for the domain's owner to choose.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
elif _public.hostname in (None, *_LOOPBACK):
    # These four ask for TLS, which traffic that never leaves the machine can do without.
    SILENCED_SYSTEM_CHECKS = ["security.W004", "security.W008", "security.W012", "security.W016"]
# Cookies are shared by every port of a host, so Django's usual names would clash with other local servers.
SESSION_COOKIE_NAME = "planlift_session"
CSRF_COOKIE_NAME = "planlift_csrf"
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
    "img-src": [CSP.SELF, *base_map.ORIGINS],
    "object-src": [CSP.NONE],
}
