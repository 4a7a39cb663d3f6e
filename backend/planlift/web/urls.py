"""Every address that the server answers."""

from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView

from planlift.web import pages
from planlift.web.apps import apps_with

urlpatterns = [
    *(path("", include(f"{app}.urls")) for app in apps_with("urls")),
    path("api/schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    re_path(
        r"^(?:(?:projects|buildings|floors)/.+|(?:jobs|tokens|admin|api/docs)/?)?$",
        pages.front_end,
        name="front-end",
    ),
]
