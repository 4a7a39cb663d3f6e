from django.urls import include, path
from rest_framework.routers import SimpleRouter

from planlift.web.jobs.api import JobViewSet

api = SimpleRouter(use_regex_path=False)
api.register("jobs", JobViewSet, "job")

urlpatterns = [path("api/", include(api.urls))]
