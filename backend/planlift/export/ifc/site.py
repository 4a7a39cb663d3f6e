"""The site, and the building's place on the Earth."""

import math

from planlift.export.ifc.file import Entity, IfcFile
from planlift.export.ifc.shapes import Shapes
from planlift.model.floor import Georeference


def add_site(file: IfcFile, shapes: Shapes, place: Georeference | None) -> Entity:
    site = file.root(
        "IfcSite",
        file.derived_id("site"),
        Name="Site",
        ObjectPlacement=shapes.placement(None),
        CompositionType="ELEMENT",
    )
    if place is None:
        return site
    # Imported on use, since pyproj is slow to load and most buildings have no place yet.
    from planlift.buildings.georeference import grid

    site.RefLatitude, site.RefLongitude = _compound(place.latitude), _compound(place.longitude)
    bearing = math.radians(place.bearing_deg)
    shapes.context.TrueNorth = file.add("IfcDirection", (-math.sin(bearing), math.cos(bearing)))
    system = grid(place)
    move = system.from_building
    conversion = {
        "Eastings": move.c,
        "Northings": move.f,
        "OrthogonalHeight": 0.0,
        "XAxisAbscissa": move.a / move.scale,
        "XAxisOrdinate": move.d / move.scale,
        # Both are in metres, so this is the projection's own scale, which moves a wall 4 cm in 100 m.
        "Scale": move.scale,
    }
    if file.ifc4:
        metre = file.add("IfcSIUnit", UnitType="LENGTHUNIT", Name="METRE")
        target = file.add("IfcProjectedCRS", f"EPSG:{system.epsg}", system.name, "WGS84", MapUnit=metre)
        file.add("IfcMapConversion", shapes.context, target, **conversion)
    else:
        # IFC2X3 has neither entity, and property sets of these names stand in for them.
        file.describe(site, "ePSet_ProjectedCRS", Name=f"EPSG:{system.epsg}")
        file.describe(site, "ePSet_MapConversion", **{k: float(v) for k, v in conversion.items()})
    return site


def _compound(angle_deg: float) -> list[int]:
    """Degrees, minutes, seconds and millionths of a second, all with the angle's sign."""
    seconds, millionths = divmod(round(abs(angle_deg) * 3600e6), 10**6)
    parts = (seconds // 3600, seconds // 60 % 60, seconds % 60, millionths)
    return [-part if angle_deg < 0 else part for part in parts]
