"""Every address that the server answers."""

from allauth.account import views as allauth
from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

from planlift.web import pages
from planlift.web.accounts.api import SessionView
from planlift.web.accounts.first_admin import create_first_admin
from planlift.web.apps import apps_with
from planlift.web.drawings.api import PageViewSet, ProjectUploadViewSet, UploadViewSet
from planlift.web.floors.api import FloorViewSet, ProjectFloorViewSet
from planlift.web.floors.editing_api import FloorEditingViewSet
from planlift.web.floors.review_api import FloorReviewViewSet
from planlift.web.floors.typed import LengthView, UsesView
from planlift.web.projects.api import ProjectViewSet
from planlift.web.projects.fields_api import ProjectFieldViewSet

api = SimpleRouter(use_regex_path=False)
api.register("projects", ProjectViewSet, "project")
api.register("projects/<uuid:project_id>/uploads", ProjectUploadViewSet, "project-upload")
api.register("projects/<uuid:project_id>/floors", ProjectFloorViewSet, "project-floor")
api.register("uploads", UploadViewSet, "upload")
api.register("pages", PageViewSet, "page")
api.register("floors", FloorViewSet, "floor")
api.register("floors", FloorEditingViewSet, "floor-editing")
api.register("floors", FloorReviewViewSet, "floor-review")
api.register("projects/<uuid:project_id>/fields", ProjectFieldViewSet, "project-field")

urlpatterns = [
    path("api/", include(api.urls)),
    *(path("", include(f"{app}.urls")) for app in apps_with("urls")),
    path("api/length/", LengthView.as_view(), name="length"),
    path("api/uses/", UsesView.as_view(), name="uses"),
    path("api/session/", SessionView.as_view(), name="session"),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    # Only the parts of allauth that work with no mail server.
    path("accounts/login/", allauth.login, name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/signup/", allauth.signup, name="account_signup"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path("accounts/password/", allauth.password_change, name="account_change_password"),
    path("accounts/first/<str:token>/", create_first_admin, name="first-admin"),
    path("healthz", pages.health, name="health"),
    re_path(r"^(?:(?:projects|buildings|floors)/.+|(?:jobs|tokens|admin|api/docs)/?)?$", pages.front_end, name="front-end"),
]
