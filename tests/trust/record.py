"""Records what a release stores, for test_stored_formats.py.

./run python -m tests.trust.record NAME [CHECKOUT]
"""

import gzip
import json
import subprocess
import sys
import tarfile
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from launcher import conda, services
from launcher.places import CHECKOUT
from tests.trust.site import Site
from tests.trust.visitor import drawing

STORED = Path(__file__).with_name("stored")
PLACE = {
    "georeference": {"latitude": 56.17, "longitude": 10.2, "bearing_deg": 25},
    "venue": {"street": "1 School Lane", "town": "Aarhus", "country": "DK"},
}


def fill(admin):
    """Something of every kind that people make. Gives the project, and the paths that show all of it."""
    project = admin.new_project("Annex")
    upload = admin.upload(project, drawing(pages=2), "Bâtiment 2.tif")
    broken = admin.upload(project, b"not a drawing", "notes.pdf")
    assert (admin.ended(upload), len(admin.ended(broken))) == ([], 1)
    floors = admin.floors(project)
    lower, building = f"floors/{floors[0]['id']}", floors[0]["building"]
    rooms = [room["id"] for room in admin.get(f"{lower}/rooms")]

    admin.post(f"projects/{project}/fields", name="Floor finish")
    data = {"name": "Salle d'étude", "number": "0.12", "capacity": 24, "fields": {"Floor finish": "Oak"}}
    admin.post(f"{lower}/edits", operation={"op": "edit_rooms", "rooms": rooms[:1], **data})
    mistake = admin.post(f"{lower}/edits", operation={"op": "edit_rooms", "rooms": rooms, "name": "Oops"})
    admin.post(f"{lower}/undo", undo=mistake["id"])
    admin.call("PATCH", f"{lower}/level", json={"name": "Ground", "height_m": 3.4})
    # The sample has stairs, columns and names.
    assert admin.ended(admin.call("POST", f"projects/{project}/uploads/sample")["id"]) == []
    admin.post(f"buildings/{building}/align")
    admin.call("PATCH", f"buildings/{building}", json=PLACE)

    paths = [
        f"projects/{project}",
        *(f"projects/{project}/{part}" for part in ("floors", "uploads", "fields")),
    ]
    paths += [f"buildings/{building}", f"buildings/{building}/export/json", f"uploads/{upload}/file"]
    for floor in admin.floors(project):
        paths += [f"floors/{floor['id']}/{part}" for part in ("plan", "rooms", "revisions")]
        paths += [f"floors/{floor['id']}/export/json?revision={n + 1}" for n in range(floor["revision"])]
        paths += [f"pages/{floor['sheet']['page']}/{part}" for part in ("thumbnail", "tiles/0/0/0")]
    return project, paths


def record(target, checkout):
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        started = stack.enter_context(services.serving(Path(scratch) / "data", throw_away=True))
        site = Site(Path(scratch), stack, started.variables | {"PYTHONPATH": str(checkout / "backend")})
        admin, worker = site.serve(), site.start("worker")
        project, paths = fill(admin)
        building = admin.floors(project)[0]["building"]
        worker.process.terminate()
        worker.process.wait()
        # An upgrade may come while jobs wait.
        waiting = admin.upload(admin.new_project("Queued"), drawing())

        target.mkdir()
        (target / "building.json").write_bytes(admin.ask("GET", f"buildings/{building}/export/json").content)
        answers = {"waiting": waiting, "paths": {path: admin.digest(path) for path in paths}}
        (target / "answers.json.gz").write_bytes(gzip.compress(json.dumps(answers).encode()))
        dump = [conda.SERVICES.install() / "pg_dump", "--format=custom", "--no-owner", site.database_url]
        (target / "database.dump").write_bytes(subprocess.check_output(dump))
        with tarfile.open(target / "files.tar.gz", "w:gz") as archive:
            archive.add(site.files, ".")


if __name__ == "__main__":
    record(STORED / sys.argv[1], Path(sys.argv[2] if sys.argv[2:] else CHECKOUT).resolve())
