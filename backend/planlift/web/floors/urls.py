from django.urls import include, path
from rest_framework.routers import SimpleRouter

from planlift.web.floors.api import FloorViewSet, ProjectFloorViewSet
from planlift.web.floors.editing_api import FloorEditingViewSet
from planlift.web.floors.review_api import FloorReviewViewSet
from planlift.web.floors.typed import LengthView, UsesView

api = SimpleRouter(use_regex_path=False)
api.register("projects/<uuid:project_id>/floors", ProjectFloorViewSet, "project-floor")
api.register("floors", FloorViewSet, "floor")
api.register("floors", FloorEditingViewSet, "floor-editing")
api.register("floors", FloorReviewViewSet, "floor-review")

urlpatterns = [
    path("api/", include(api.urls)),
    path("api/length/", LengthView.as_view(), name="length"),
    path("api/uses/", UsesView.as_view(), name="uses"),
]
