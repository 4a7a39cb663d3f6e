"""An IFC file in which every GlobalId follows from the model's IDs."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from importlib.metadata import version
from typing import Any, Literal
from uuid import UUID, uuid5

import ifcopenshell
import ifcopenshell.guid

from planlift.buildings.text import printable

type Entity = Any
"""An IfcOpenShell entity, whose attributes only the schema knows."""
type Schema = Literal["IFC4", "IFC2X3"]

# The attributes that hold the one and the many of each one-to-many relationship.
_ENDS = {
    "IfcRelAggregates": ("RelatingObject", "RelatedObjects"),
    "IfcRelAssociatesMaterial": ("RelatingMaterial", "RelatedObjects"),
    "IfcRelContainedInSpatialStructure": ("RelatingStructure", "RelatedElements"),
    "IfcRelDefinesByProperties": ("RelatingPropertyDefinition", "RelatedObjects"),
    "IfcRelDefinesByType": ("RelatingType", "RelatedObjects"),
}
_VALUE_TYPES = {bool: "IfcBoolean", int: "IfcInteger", float: "IfcReal", str: "IfcText"}
_VIEWS = {"IFC4": "DesignTransferView", "IFC2X3": "CoordinationView, SpaceBoundary1stLevelAddOnView"}
_UNITS = {
    "LENGTHUNIT": "METRE",
    "AREAUNIT": "SQUARE_METRE",
    "VOLUMEUNIT": "CUBIC_METRE",
    "PLANEANGLEUNIT": "RADIAN",
}


def label(text: str) -> str | None:
    """Text as an IfcLabel, which holds 255 characters."""
    return printable(text)[:255] or None


class IfcFile:
    """Makes entities directly: `ifcopenshell.api` gives relationships random IDs, and rewrites them often."""

    def __init__(self, building_id: UUID, name: str, schema: Schema) -> None:
        self.ifc4 = schema == "IFC4"
        self._file: Any = ifcopenshell.file(schema=schema)
        self._file.header.file_description.description = (f"ViewDefinition [{_VIEWS[schema]}]",)
        self._file.header.file_name.name = name
        self._file.header.file_name.originating_system = "planlift"
        self._building_id = building_id
        self._made: dict[Hashable, Any] = {}
        self._ids: dict[int, UUID] = {}
        self._relations: dict[tuple[str, int], list[Entity]] = defaultdict(list)

    def add(self, kind: str, *values: Any, **attributes: Any) -> Entity:
        # `create_entity` takes three times as long, since it looks for an undo log at each attribute.
        entity = self._file.create(kind, -1)
        for index, value in enumerate(values):
            entity.set_attribute_value_py(index, value)
        for name, value in attributes.items():
            entity.set_attribute_value_py(entity.get_argument_index(name), value)
        return entity

    def once[T](self, key: Hashable, make: Callable[[], T]) -> T:
        """What belongs to a key, which is made when it is first asked for."""
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def shared(self, kind: str, *values: Hashable) -> Entity:
        """The one entity with these values."""
        return self.once((kind, *values), lambda: self.add(kind, *values))

    def root(self, kind: str, id: UUID, **attributes: Any) -> Entity:
        if not self.ifc4:
            attributes["OwnerHistory"] = self.once("history", self._history)
        entity = self.add(kind, GlobalId=ifcopenshell.guid.compress(id.hex), **attributes)
        self._ids[entity.id()] = id
        return entity

    def in_ifc4(self, **attributes: Any) -> dict[str, Any]:
        """Attributes that IFC2X3 does not have."""
        return attributes if self.ifc4 else {}

    def _history(self) -> Entity:
        """IFC2X3 requires an author and a time, which the model does not record."""
        maker = self.add("IfcOrganization", Name="planlift")
        user = self.add("IfcPersonAndOrganization", self.add("IfcPerson", FamilyName="Unknown"), maker)
        application = self.add("IfcApplication", maker, version("planlift"), "planlift", "planlift")
        return self.add("IfcOwnerHistory", user, application, ChangeAction="NOCHANGE", CreationDate=0)

    def derived_id(self, role: str, owner: Entity | None = None) -> UUID:
        """The ID of what plays a role for an entity, or else for the building."""
        return uuid5(self._building_id if owner is None else self._ids[owner.id()], role)

    def units(self) -> Entity:
        units = [self.add("IfcSIUnit", UnitType=kind, Name=name) for kind, name in _UNITS.items()]
        return self.add("IfcUnitAssignment", units)

    def relate(self, kind: str, one: Entity, member: Entity) -> None:
        """Add a member to a one-to-many relationship. `finish` writes it, once it is complete."""
        self._relations[kind, one.id()].append(member)

    def describe(self, product: Entity, set_name: str, /, **values: Any) -> None:
        """Give a product a property set, which it shares with all that have the same values."""
        key = (set_name, *values.items())

        def make() -> Entity:
            properties = [
                self.add(
                    "IfcPropertySingleValue", label(name), None, self.add(_VALUE_TYPES[type(value)], value)
                )
                for name, value in values.items()
            ]
            return self.root(
                "IfcPropertySet", self.derived_id(repr(key)), Name=set_name, HasProperties=properties
            )

        self.relate("IfcRelDefinesByProperties", self.once(key, make), product)

    def finish(self) -> bytes:
        for (kind, number), members in self._relations.items():
            one = self._file.by_id(number)
            # A material has no ID, but what it is given to has only one material.
            id = self.derived_id(kind, one if number in self._ids else members[0])
            self.root(kind, id, **dict(zip(_ENDS[kind], (one, members), strict=True)))
        text: str = self._file.to_string()
        return text.encode()
