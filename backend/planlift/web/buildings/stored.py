from collections.abc import Iterator

from planlift.web.buildings.mesh_files import folder_of
from planlift.web.files.claims import Claim
from planlift.web.floors.models import Floor


def claims() -> Iterator[Claim]:
    return (Claim(folder_of(floor_id)) for floor_id in Floor.objects.values_list("id", flat=True))
