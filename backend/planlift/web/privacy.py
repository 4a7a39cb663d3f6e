"""Keeps answers out of shared caches and other sites' pages, unless their view says otherwise."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin


class PrivateByDefault(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.setdefault("Cache-Control", "private, no-store")
        # Cookies go with requests from other ports and subdomains, whose pages could show a plan's tiles.
        response.setdefault("Cross-Origin-Resource-Policy", "same-origin")
        return response
