"""CityGML 3.0: a building with its storeys, rooms and constructive elements, as LoD3 solids."""

import io
from itertools import chain

from lxml import etree
from lxml.builder import ElementMaker

from planlift.buildings.text import printable
from planlift.export.city import CLASSES, CityObject, city_model
from planlift.export.gml import NAMESPACES, Element, bounded_by, gml, gml_id, href, point, solid
from planlift.export.records import Record, floor_record
from planlift.export.solids.storeys import Storey
from planlift.model.floor import Building

_MODULES = {"core": "", "bldg": "building/", "con": "construction/", "gen": "generics/"}
_NAMESPACES = NAMESPACES | {
    name: f"http://www.opengis.net/citygml/{path}3.0" for name, path in _MODULES.items()
}
core, bldg, con, gen = (ElementMaker(namespace=_NAMESPACES[name], nsmap=_NAMESPACES) for name in _MODULES)

# The schema fixes the order of a building's members, and has another for a storey's.
_IN_BUILDING = ("ConstructiveElement", "Installation", "Room", "Furniture")
_IN_STOREY = ("ConstructiveElement", "Furniture", "Installation", "Room")


def write(building: Building) -> bytes:
    model = city_model(building)
    objects, fillings = model.objects, model.fillings
    counts = [
        bldg.storeysAboveGround(str(max(0, len(building.floors) - building.ground))),
        bldg.storeysBelowGround(str(building.ground)),
    ]
    members = (
        bldg(f"building{name}", _object(each, fillings[each.id]))
        for name in _IN_BUILDING
        for each in _of_class(objects, name)
    )
    storeys = (bldg.buildingSubdivision(_storey(*each)) for each in model.storeys)
    # One member is in memory at a time: a tower's whole tree would take gigabytes.
    file = io.BytesIO()
    with etree.xmlfile(file, encoding="UTF-8") as xml:
        xml.write_declaration()
        with xml.element(core.CityModel().tag, nsmap=_NAMESPACES):
            xml.write(*bounded_by(model.epsg, (each.shell for each in objects)))
            with (
                xml.element(core.cityObjectMember().tag),
                xml.element(bldg.Building().tag, gml_id(building.id)),
            ):
                for element in chain(_name(building.name), counts, members, storeys):
                    xml.write(element)
    return file.getvalue()


def _of_class(objects: list[CityObject], name: str) -> list[CityObject]:
    return [each for each in objects if CLASSES[each.kind] == f"Building{name}"]


def _storey(storey: Storey, objects: list[CityObject]) -> Element:
    """Its members are stored under the building, and linked from here."""
    members = [
        bldg(f"building{name}", href(each.id)) for name in _IN_STOREY for each in _of_class(objects, name)
    ]
    order = bldg.sortKey(str(storey.ordinal))
    return bldg.Storey(gml_id(storey.floor.id), *_described(floor_record(storey)), order, *members)


def _object(found: CityObject, fillings: list[CityObject]) -> Element:
    maker = con if found.wall else bldg
    element = maker(CLASSES[found.kind], gml_id(found.id), *_described(found.record))
    if found.kind == "room":
        area = core.area(str(found.record["area_m2"]), uom="m2")
        element.append(core.area(core.QualifiedArea(area, core.typeOfArea("net"))))
    if found.shell.faces:
        element.append(core.lod3Solid(solid(found.id, found.shell)))
    else:
        element.append(core.lod0Point(point(found.id, found.shell.vertices[0])))
    element.extend([con.filling(_object(each, [])) for each in fillings])
    element.append(maker("class", str(found.record.get("kind", found.kind))))
    if use := found.record.get("use"):
        element.append(bldg.usage(str(use)))
    return element


def _name(name: str) -> list[Element]:
    return [gml.name(printable(name))] if name else []


def _described(record: Record) -> list[Element]:
    attributes = []
    for name, value in record.items():
        kind = {int: "IntAttribute", float: "DoubleAttribute"}.get(type(value), "StringAttribute")
        text = str(value).lower() if isinstance(value, bool) else str(value)
        if name != "name":
            attributes.append(core.genericAttribute(gen(kind, gen.name(name), gen.value(text))))
    return [*_name(str(record.get("name", ""))), *attributes]
