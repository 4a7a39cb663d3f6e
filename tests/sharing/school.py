"""A building with a marker planted in everything that a link must not reach."""

from dataclasses import replace

from shapely import box

from planlift.buildings.links import link_floors
from planlift.model.affine import Affine
from planlift.model.elements import Column, Pin
from planlift.model.floor import Building, Doubt, DoubtKind, Georeference
from planlift.model.rooms import form_rooms
from tests.buildings.towers import offices, room, tower
from tests.export.buildings import label

MARKER = "zqxj"
HIDDEN = {"name": f"Safe {MARKER}", "number": f"9{MARKER}", "use": f"{MARKER}store", "hidden": True}
PLACE = Georeference(latitude=56.171717, longitude=10.202020, bearing_deg=25)


def school():
    """Two floors of `offices`. On each, the second room is hidden and shares a door with the café."""
    floor = offices()
    floor = replace(floor, columns=(Column(outline=box(7, 5, 7.3, 5.3)),))
    floor = label(form_rooms(floor), 6, 4, **HIDDEN, department=f"{MARKER} hidden", fields={"Phone": MARKER})
    private = {"Phone": "4471", f"Key {MARKER}": f"{MARKER} code"}
    floor = label(floor, 2, 4, department=f"{MARKER} sales", fields=private, printed_area_m2=987.654)
    pins = (
        Pin(x_m=6, y_m=5, kind="Extinguisher", note=f"{MARKER} in the hidden room"),
        Pin(x_m=5, y_m=5, kind=f"{MARKER} alarm"),
        Pin(x_m=1, y_m=5, kind=f"{MARKER} camera"),
        Pin(x_m=10, y_m=1, kind="Extinguisher", note=f"{MARKER} note"),
    )
    floor = replace(
        floor,
        pins=pins,
        openings=tuple(replace(each, locked=True, confidence=0.7654321) for each in floor.openings),
        unplaced_rooms=(replace(room(floor, "Corridor"), id=pins[0].id, name=f"{MARKER} gone"),),
        doubts=(Doubt(kind=DoubtKind.DROPPED_JOINT, x_m=1, y_m=1),),
        weights=f"{MARKER}-weights",
        to_sheet=Affine(47.47474, 0, 20, 0, -47.47474, 400),
    )
    floors = tuple(replace(each, dismissed=(MARKER,)) for each in tower(floor, 2).floors)
    return link_floors(Building(name="School", floors=floors, georeference=PLACE))
