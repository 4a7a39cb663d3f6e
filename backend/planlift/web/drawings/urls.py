from django.urls import include, path
from rest_framework.routers import SimpleRouter

from planlift.web.drawings.pages_api import PageViewSet
from planlift.web.drawings.uploads_api import ProjectUploadViewSet, UploadViewSet

api = SimpleRouter(use_regex_path=False)
api.register("projects/<uuid:project_id>/uploads", ProjectUploadViewSet, "project-upload")
api.register("uploads", UploadViewSet, "upload")
api.register("pages", PageViewSet, "page")

urlpatterns = [path("api/", include(api.urls))]
