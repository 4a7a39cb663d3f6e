from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class BuildingsConfig(AppConfig):
    name = "planlift.web.buildings"

    def ready(self) -> None:
        from planlift.web.buildings.following import follow_revision
        from planlift.web.buildings.mesh_files import drop
        from planlift.web.jobs.ahead import ask_for_meshes

        post_save.connect(follow_revision, "floors.Revision")
        post_save.connect(ask_for_meshes, "floors.Revision")
        post_delete.connect(drop, "floors.Floor")
