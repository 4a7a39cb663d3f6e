"""Every address that the server answers."""

from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from planlift.web import pages
from planlift.web.apps import apps_with
from planlift.web.drawings.api import PageViewSet, ProjectUploadViewSet, UploadViewSet
from planlift.web.floors.api import FloorViewSet, ProjectFloorViewSet
from planlift.web.floors.editing_api import FloorEditingViewSet
from planlift.web.floors.review_api import FloorReviewViewSet
from planlift.web.floors.typed import LengthView, UsesView

api = SimpleRouter(use_regex_path=False)
api.register("projects/<uuid:project_id>/uploads", ProjectUploadViewSet, "project-upload")
api.register("projects/<uuid:project_id>/floors", ProjectFloorViewSet, "project-floor")
api.register("uploads", UploadViewSet, "upload")
api.register("pages", PageViewSet, "page")
api.register("floors", FloorViewSet, "floor")
api.register("floors", FloorEditingViewSet, "floor-editing")
api.register("floors", FloorReviewViewSet, "floor-review")

urlpatterns = [
    path("api/", include(api.urls)),
    *(path("", include(f"{app}.urls")) for app in apps_with("urls")),
    path("api/length/", LengthView.as_view(), name="length"),
    path("api/uses/", UsesView.as_view(), name="uses"),
    path("api/schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    re_path(
        r"^(?:(?:projects|buildings|floors)/.+|(?:jobs|tokens|admin|api/docs)/?)?$",
        pages.front_end,
        name="front-end",
    ),
]
