"""IndoorGML 1.0 with thick walls: rooms and doorways are cells, and the graph joins those that lead on."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

import msgspec
import numpy as np
from lxml import etree
from lxml.builder import ElementMaker
from numpy.typing import ArrayLike, NDArray

from planlift.buildings.places import inner_points
from planlift.buildings.text import printable
from planlift.export.earth import projection
from planlift.export.gml import NAMESPACES, Element, bounded_by, gml, gml_id, href, point, positions, solid
from planlift.export.records import Record, opening_record, part_id, room_record, stated
from planlift.export.solids.parts import Prism
from planlift.export.solids.shells import Shell, shells
from planlift.export.solids.storeys import Storey, stack
from planlift.export.solids.walls import opening_heights_m
from planlift.model.affine import Affine
from planlift.model.elements import RoomKind
from planlift.model.floor import Building
from planlift.navigation.adjacency import Passage, passages

_MODULES = {"core": "core", "navi": "navigation"}
_NAMESPACES = NAMESPACES | {
    name: f"http://www.opengis.net/indoorgml/1.0/{path}" for name, path in _MODULES.items()
}
core, navi = (ElementMaker(namespace=_NAMESPACES[name], nsmap=_NAMESPACES) for name in _MODULES)

# Nodes stand this share of the way up their cells.
NODE_HEIGHT = 0.4


@dataclass(frozen=True)
class _Cell:
    id: UUID
    space: str
    """Its class in the navigation module. Empty for a void, which has no node."""
    record: Record
    shell: Shell
    node: NDArray[np.float64]
    storey: Storey


def write(building: Building) -> bytes:
    epsg, to_grid = projection(building)
    found = list(passages(building))
    exits = {each.second: not all(each.way.rooms) for each in found if each.way and each.kind == "doorway"}
    cells = {cell.id: cell for storey in stack(building) for cell in _cells(storey, exits, to_grid)}
    edges = {
        part_id(each.way.element.id if each.way else each.second, f"{each.kind} from {each.first}"): each
        for each in found
        if each.second in cells
    }
    meeting: dict[UUID, list[UUID]] = defaultdict(list)
    for id, edge in edges.items():
        meeting[edge.first].append(id)
        meeting[edge.second].append(id)
    dividers = {id: edge for id, edge in edges.items() if edge.kind == "divider"}
    primal = core.PrimalSpaceFeatures(
        gml_id(building.id, "Spaces"),
        *(
            core.cellSpaceMember(_space(c, [id for id in meeting[c.id] if id in dividers]))
            for c in cells.values()
        ),
        *(
            core.cellSpaceBoundaryMember(_boundary(id, e, cells[e.first], to_grid))
            for id, e in dividers.items()
        ),
    )
    states = (core.stateMember(_state(cell, meeting[cell.id])) for cell in cells.values() if cell.space)
    transitions = (core.transitionMember(_transition(id, edge, cells)) for id, edge in edges.items())
    layer = core.SpaceLayer(
        gml_id(building.id, "Layer"),
        core("class", "TOPOGRAPHIC"),
        core.nodes(gml_id(building.id, "Nodes"), *states),
        core.edges(gml_id(building.id, "Edges"), *transitions),
    )
    layers = core.spaceLayers(gml_id(building.id, "Layers"), core.spaceLayerMember(layer))
    root = core.IndoorFeatures(
        gml_id(building.id),
        gml.name(printable(building.name)),
        *bounded_by(epsg, (cell.shell for cell in cells.values())),
        core.primalSpaceFeatures(primal),
        core.multiLayeredGraph(core.MultiLayeredGraph(gml_id(building.id, "Graph"), layers)),
    )
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8")


def _cells(storey: Storey, exits: dict[UUID, bool], to_grid: Affine) -> Iterator[_Cell]:
    """The storey's rooms, and those of its doorways that are keys of `exits`."""
    floor = storey.floor
    rows = [
        (room.id, "" if room.kind is RoomKind.VOID else "GeneralSpace", room_record(room, storey))
        for room in floor.rooms
    ]
    prisms = [Prism(room.net, 0.0, floor.height_m) for room in floor.rooms]
    for shape in (shape for wall in storey.walls for shape in wall.openings if shape.opening.id in exits):
        opening = shape.opening
        rows.append(
            (opening.id, "AnchorSpace" if exits[opening.id] else "ConnectionSpace", opening_record(opening))
        )
        prisms.append(Prism(shape.gap, *opening_heights_m(opening, floor.height_m)))
    move = floor.to_building.then(to_grid)
    middles = move.points(inner_points([prism.footprint for prism in prisms]))
    for (id, space, record), prism, shell, middle in zip(rows, prisms, shells(prisms), middles, strict=True):
        node = np.array([*middle, storey.elevation_m + NODE_HEIGHT * prism.top_m])
        yield _Cell(id, space, stated(record), shell.moved(move, storey.elevation_m), node, storey)


def _space(cell: _Cell, boundaries: list[UUID]) -> Element:
    # The standard has no attributes for these, so they are JSON in the description.
    facts = msgspec.json.encode(
        {"floor": printable(cell.storey.name), "ordinal": cell.storey.ordinal, **cell.record}
    )
    children = [
        gml.description(facts.decode()),
        gml.name(str(cell.record.get("name", ""))),
        core.cellSpaceGeometry(core.Geometry3D(solid(cell.id, cell.shell))),
    ]
    if not cell.space:
        return core.CellSpace(gml_id(cell.id), *children)
    use = str(cell.record.get("use", cell.record["kind"]))
    return navi(
        cell.space,
        gml_id(cell.id),
        *children,
        core.duality(href(cell.id, "State")),
        *(core.partialboundedBy(href(id, "Boundary")) for id in boundaries),
        navi("class", str(cell.record["kind"])),
        navi.function(use),
        navi.usage(use),
    )


def _boundary(id: UUID, edge: Passage, cell: _Cell, to_grid: Affine) -> Element:
    """The upright face between two rooms that only a divider parts."""
    assert edge.way
    floor, bottom_m = cell.storey.floor, cell.storey.elevation_m
    a, b = floor.to_building.then(to_grid).points([(jamb.real, jamb.imag) for jamb in edge.way.jambs])
    top_m = bottom_m + floor.height_m
    ring = gml.LinearRing(_list([(*a, bottom_m), (*b, bottom_m), (*b, top_m), (*a, top_m), (*a, bottom_m)]))
    face = core.geometry3D(gml.Polygon(gml_id(id, "Face"), gml.exterior(ring)))
    return navi.ConnectionBoundary(
        gml_id(id, "Boundary"), core.duality(href(id, "Transition")), core.cellSpaceBoundaryGeometry(face)
    )


def _state(cell: _Cell, edges: list[UUID]) -> Element:
    return core.State(
        gml_id(cell.id, "State"),
        core.duality(href(cell.id)),
        *(core.connects(href(id, "Transition")) for id in edges),
        core.geometry(point(cell.id, cell.node)),
    )


def _transition(id: UUID, edge: Passage, cells: dict[UUID, _Cell]) -> Element:
    ends = [cells[edge.first].node, cells[edge.second].node]
    return core.Transition(
        gml_id(id, "Transition"),
        gml.name(edge.kind),
        core.weight(f"{np.linalg.norm(ends[1] - ends[0]):.3f}"),
        core.connects(href(edge.first, "State")),
        core.connects(href(edge.second, "State")),
        *([core.duality(href(id, "Boundary"))] if edge.kind == "divider" else []),
        core.geometry(gml.LineString(gml_id(id, "Line"), _list(ends))),
    )


def _list(points: ArrayLike) -> Element:
    return gml.posList(" ".join(positions(points)), srsDimension="3")
