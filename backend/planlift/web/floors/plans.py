"""A floor as the browser draws it: all of it, or what has changed since a revision."""

from dataclasses import astuple, dataclass
from typing import Any

import msgspec
from django.contrib.gis.db.models.functions import AsGeoJSON

from planlift.model.affine import Affine
from planlift.model.floor import Floor
from planlift.web.floors.features import Feature, geojson
from planlift.web.floors.models import Revision
from planlift.web.floors.snapshots import Recent, Snapshot

# A floor with no drawing is shown as if on a sheet of this resolution.
BLANK_PX_PER_M = 50
# Enough for PostGIS to give back the very numbers that it was given.
EXACT_DECIMALS = 30

# All that a plan needs of its document. Many more floors are looked at than there are snapshots.
_headings = Recent[dict[str, Any]](4096)


@dataclass(frozen=True)
class Redrawing:
    """What turns one state's features into another's."""

    changed: list[Feature]
    removed: list[Feature]


def redrawing(before: Snapshot, after: Snapshot) -> Redrawing:
    old = before.features(like=after)
    new = after.features(like=before)
    changed = [now for key, now in new.items() if (was := old.get(key)) is not now and was != now]
    return Redrawing(changed, [was for key, was in old.items() if key not in new])


def to_picture(floor: Floor) -> Affine:
    """The floor's `to_sheet`. A floor that was never on a sheet has one that does not turn y down yet."""
    sheet = floor.to_sheet
    turns_y_down = sheet.a * sheet.e < sheet.b * sheet.d
    return sheet if turns_y_down else sheet.then(Affine.stretch(BLANK_PX_PER_M, -BLANK_PX_PER_M))


def whole_plan(revision: Revision) -> dict[str, Any]:
    """The newest revision's shapes are stored, and are much quicker to read than to derive."""
    rows = revision.floor.shapes.filter(floor__revision=revision.number).order_by("kind", "element_id")
    geometry = AsGeoJSON("geometry", precision=EXACT_DECIMALS)
    stored = [geojson(*row) for row in rows.values_list("element_id", "kind", geometry, "properties")]
    return _plan(revision, stored or [feature.geojson for feature in revision.snapshot.features().values()])


def plan_changes(since: Revision, newest: Revision) -> dict[str, Any]:
    difference = redrawing(since.snapshot, newest.snapshot)
    changed = [feature.geojson for feature in difference.changed]
    removed = [feature.id for feature in difference.removed]
    return _plan(newest, changed) | {"since": since.number, "removed": removed}


def _plan(revision: Revision, features: list[msgspec.Raw]) -> dict[str, Any]:
    return {
        "type": "FeatureCollection",
        "revision": revision.number,
        "description": revision.description,
        "author": revision.author and revision.author.username,
        **_headings.get(revision.id, lambda: _heading(revision.snapshot.content)),
        "features": features,
    }


def _heading(floor: Floor) -> dict[str, Any]:
    return {
        "checked": floor.checked,
        "scale_source": floor.scale_source,
        "to_sheet": astuple(to_picture(floor)),
    }
