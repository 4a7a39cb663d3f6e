"""An owner who publishes and makes links through a real server."""

from dataclasses import dataclass


@dataclass
class Owner:
    page: object
    token: str
    building_id: str

    def send(self, method, path, **body):
        return self.page.request.fetch(
            f"/api/{path}/",
            method=method,
            data=body or None,
            headers={"Authorization": f"Bearer {self.token}"},
            timeout=600_000,
            fail_on_status_code=True,
        )

    def publish(self, **shown):
        return self.send("POST", f"buildings/{self.building_id}/publication", **shown).json()

    def link(self, **terms):
        return self.send("POST", f"buildings/{self.building_id}/share-links", name="Visitors", **terms).json()
