from django.urls import include, path
from rest_framework.routers import SimpleRouter

from planlift.web.sharing.api import BuildingSharingViewSet, ShareLinkViewSet
from planlift.web.sharing.page import shared_map
from planlift.web.sharing.visitor_api import SharedMapViewSet

api = SimpleRouter(use_regex_path=False)
api.register("buildings", BuildingSharingViewSet, "building-sharing")
api.register("share-links", ShareLinkViewSet, "share-link")
api.register("shared", SharedMapViewSet, "shared")

urlpatterns = [path("api/", include(api.urls)), path("shared/", shared_map, name="shared-page")]
