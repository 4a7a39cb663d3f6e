"""A floor as one shape for each element. The editor, the preview and the PostGIS rows all come from this."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from uuid import UUID

import msgspec
import shapely
from shapely import LineString, MultiPolygon, Point, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from planlift.model.axis import Axis, axes
from planlift.model.elements import Column, Divider, Element, Junction, Lift, Pin, Room, Stair, Wall
from planlift.model.floor import Floor
from planlift.model.plane import coordinates
from planlift.model.shapes import OpeningShape, WallShape, wall_shapes

# A label need only be near the roomiest spot.
LABEL_TOLERANCE_M = 0.1
ROOMY_SHARE = 0.7
# Door swings are only looked at, and are most of a plan's numbers.
SWEEP_DECIMALS = 4


@dataclass(frozen=True)
class Feature:
    id: UUID
    kind: str
    geometry: BaseGeometry
    properties: dict[str, Any]
    source: tuple[object, ...] = field(compare=False, repr=False)
    """All that it was made from, which tells whether a later floor can keep it."""

    @cached_property
    def geojson(self) -> msgspec.Raw:
        return geojson(self.id, self.kind, shapely.to_geojson(self.geometry), self.properties)


def geojson(element_id: UUID, kind: str, geometry: str, properties: dict[str, Any]) -> msgspec.Raw:
    feature = {
        "type": "Feature",
        "id": element_id,
        "geometry": msgspec.Raw(geometry),
        "properties": {"kind": kind} | properties,
    }
    # NumPy's floats are the only other type that a floor may hold.
    return msgspec.Raw(msgspec.json.encode(feature, enc_hook=float))


type Features = Mapping[int, Feature]
"""By the number in each ID, which is much quicker to look up. In drawing order, lowest first."""
type _Drawn = tuple[str, BaseGeometry, dict[str, Any]]
type _Recipe = tuple[Element, Callable[..., _Drawn], *tuple[object, ...]]


def features(floor: Floor, earlier: Features | None = None) -> Features:
    """What an edit left alone is taken from `earlier`, the features of another state of the floor."""
    found, known = {}, earlier or {}
    for recipe in _recipes(floor):
        element, draw, *more = recipe
        feature = known.get(element.id.int)
        if feature is None or feature.source != recipe:
            kind, geometry, properties = draw(element, *more)
            properties["confidence"] = float(element.confidence)
            feature = Feature(element.id, kind, geometry, properties, recipe)
        found[element.id.int] = feature
    return found


def _recipes(floor: Floor) -> Iterator[_Recipe]:
    axis_of, shape_of = axes(floor), {shape.wall.id.int: shape for shape in wall_shapes(floor)}
    yield from ((room, _room) for room in floor.rooms)
    yield from ((footprint, _footprint) for footprint in (*floor.stairs, *floor.lifts))
    for wall in floor.walls:
        # A wall that lies wholly inside others has no shape, but can still be edited.
        shape = shape_of.get(wall.id.int)
        yield wall, _wall, shape.axis if shape else axis_of[wall.id], shape
        if shape:
            yield from ((cut.opening, _opening, cut, shape) for cut in shape.openings)
    yield from ((column, _footprint) for column in floor.columns)
    yield from ((divider, _divider, axis_of[divider.id]) for divider in floor.dividers)
    yield from ((junction, _junction) for junction in floor.junctions)
    yield from ((pin, _pin) for pin in floor.pins)


def _room(room: Room) -> _Drawn:
    label = _label_point(room.net)
    properties = {
        "room_kind": room.kind.value,
        "name": room.name,
        "number": room.number,
        "use": room.use,
        "department": room.department,
        "capacity": room.capacity,
        "fields": room.fields,
        "area_m2": room.area_m2,
        "printed_area_m2": room.printed_area_m2,
        "perimeter_m": room.net.exterior.length,
        "label_point": [label.x, label.y],
        "label_radius_m": label.distance(room.net.boundary),
    }
    return "room", room.net, properties | ({"hidden": True} if room.hidden else {})


def _label_point(net: Polygon) -> Point:
    """The middle if there is space there, since a corridor's roomiest spot may be at either end."""
    middle, roomiest = net.centroid, polylabel(net, LABEL_TOLERANCE_M)
    edge = net.boundary
    roomy = middle.distance(edge) > ROOMY_SHARE * roomiest.distance(edge)
    return middle if roomy and net.contains(middle) else roomiest


def _footprint(footprint: Column | Stair | Lift) -> _Drawn:
    return type(footprint).__name__.lower(), footprint.outline, {}


def _edge(edge: Wall | Divider, axis: Axis) -> dict[str, Any]:
    inner = axis.line(0, axis.length_m)[1:-1]
    return {
        "start": str(edge.start),
        "end": str(edge.end),
        "axis": coordinates([axis.start, *inner, axis.end]).tolist(),
        "length_m": float(axis.length_m),
    }


def _wall(wall: Wall, axis: Axis, shape: WallShape | None) -> _Drawn:
    body = {"thickness_m": float(wall.thickness_m), "offset_m": float(wall.offset_m)}
    return "wall", MultiPolygon(shape.solids if shape else ()), _edge(wall, axis) | body


def _divider(divider: Divider, axis: Axis) -> _Drawn:
    properties = _edge(divider, axis)
    return "divider", LineString(properties["axis"]), properties


def _opening(_: Element, cut: OpeningShape, host: WallShape) -> _Drawn:
    opening = cut.opening
    properties = {
        "wall": str(opening.wall),
        "axis": coordinates(host.axis.line(opening.start_m, opening.end_m, host.wall.offset_m)).tolist(),
        "width_m": float(opening.width_m),
        "locked": opening.locked,
        "leaves": opening.swing.hinge.leaves if opening.swing else 0,
        "sweeps": [shapely.get_coordinates(sweep).round(SWEEP_DECIMALS).tolist() for sweep in cut.sweeps],
    }
    return opening.kind.value, cut.gap, properties


def _junction(junction: Junction) -> _Drawn:
    return "junction", Point(junction.x_m, junction.y_m), {}


def _pin(pin: Pin) -> _Drawn:
    return "pin", Point(pin.x_m, pin.y_m), {"pin_kind": pin.kind, "note": pin.note}
