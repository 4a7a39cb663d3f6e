from django.urls import include, path
from rest_framework.routers import SimpleRouter

from planlift.web.projects.api import ProjectViewSet
from planlift.web.projects.fields_api import ProjectFieldViewSet
from planlift.web.projects.joining import join
from planlift.web.projects.members_api import InvitationViewSet, MemberViewSet

api = SimpleRouter(use_regex_path=False)
api.register("projects", ProjectViewSet, "project")
api.register("projects/<uuid:project_id>/fields", ProjectFieldViewSet, "project-field")
api.register("projects/<uuid:project_id>/invitations", InvitationViewSet, "project-invitation")
api.register("projects/<uuid:project_id>/members", MemberViewSet, "project-member")

urlpatterns = [
    path("api/", include(api.urls)),
    path("invitations/<str:secret>/", join, name="invitation"),
]
