"""What runs in the child process: a building in, a local file out, and no database."""

from pathlib import Path

from planlift.export.needs import Venue
from planlift.export.registry import FORMATS
from planlift.model.floor import Building
from planlift.progress import Progress, Stage


def write_file(building: Building, venue: Venue, name: str, target: Path, progress: Progress) -> None:
    if name == "zip":
        # Imported here, as every format is, so that an idle process stays small.
        from planlift.export import zip as everything

        data = everything.write(building, venue, lambda done: progress(Stage.READING, done))
    else:
        data = FORMATS[name].write(building, venue)
    target.write_bytes(data)
