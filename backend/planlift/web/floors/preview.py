"""A small picture of a floor, for lists."""

import shapely

from planlift.web.floors.models import Revision
from planlift.web.floors.plans import to_picture
from planlift.web.floors.snapshots import Recent, Snapshot

FILLS = {"room": "#e3eeec", "wall": "#27343b", "column": "#27343b", "window": "#6db3dd", "stair": "#ddd8ec"}
# A project's page shows every floor's, and drawing one takes the whole floor's geometry.
_previews = Recent[str](256)


def preview_svg(revision: Revision) -> str:
    return _previews.get(revision.id, lambda: _drawn(revision.snapshot))


def _drawn(floor: Snapshot) -> str:
    """Turned as on its sheet. Holds numbers and colours only, none of the user's text."""
    shown = [one for one in floor.features().values() if one.kind in FILLS and not one.geometry.is_empty]
    shapes = [to_picture(floor.content).geometry(feature.geometry) for feature in shown]
    left, top, right, bottom = shapely.total_bounds(shapes) if shapes else (0, 0, 1, 1)
    paths = "".join(
        f'<path fill="{FILLS[feature.kind]}" d="{_outline(shape)}"/>'
        for feature, shape in zip(shown, shapes, strict=True)
    )
    box = f"{left:.1f} {top:.1f} {right - left:.1f} {bottom - top:.1f}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" fill-rule="evenodd">{paths}</svg>'


def _outline(shape: shapely.Geometry) -> str:
    rings = shapely.get_rings(shapely.get_parts(shape))
    return "".join("M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in ring.coords) + "Z" for ring in rings)
