"""planlift's own JSON export, coming back in."""

import codecs
import re
from dataclasses import replace
from pathlib import Path

from planlift.errors import LimitExceeded, UnreadableFile
from planlift.model.floor import Building
from planlift.sheets.limits import MAX_PAGES

HEAD_BYTES = 64
# Searched for, not parsed, so that an export that is damaged is still told apart from other JSON.
OWN_FORMAT = re.compile(rb'"format"\s*:\s*"planlift"')


def is_export(path: Path) -> bool:
    """As with drawings, the content decides, not the name. No picture or PDF starts as a JSON object does."""
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES).removeprefix(codecs.BOM_UTF8)
    return b"".join(head.split()).startswith(b'{"')


def read_export(path: Path, name: str) -> Building:
    # Imported here, so that the workers start without the map projections that it loads.
    from planlift.export import json

    data = path.read_bytes()
    if not OWN_FORMAT.search(data):
        raise UnreadableFile(
            f"{name} holds JSON, but not a planlift model. Upload a PDF or a picture of the plan, "
            "or a file that was downloaded as planlift JSON."
        )
    building = json.read(data)
    if len(building.floors) > MAX_PAGES:
        raise LimitExceeded(f"{name} has more than the limit of {MAX_PAGES} floors a file.")
    # PostgreSQL stores no NUL in text.
    if b"\\u0000" in data.replace(b"\\\\", b""):
        raise UnreadableFile(f"{name} holds a control character, which cannot be stored.")
    floors = (replace(floor, name=floor.name.strip() or Path(name).stem) for floor in building.floors)
    return replace(building, floors=tuple(floors))
