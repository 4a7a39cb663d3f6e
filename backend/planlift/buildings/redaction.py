"""A building as outsiders may see it.

Everything is built afresh from a list of what is public, so an attribute that the model gains later stays
private until it is named here.
"""

from dataclasses import dataclass, replace

import shapely
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from planlift.buildings.links import shafts
from planlift.model.axis import Axis, axes
from planlift.model.elements import (
    Column,
    Divider,
    Junction,
    Lift,
    Opening,
    Pin,
    Room,
    RoomKind,
    Stair,
    Wall,
)
from planlift.model.floor import Building, Floor
from planlift.model.ids import derived_id
from planlift.model.parts import keep_edges
from planlift.model.plane import coordinates
from planlift.model.rooms import form_rooms

# An axis this near the edge of a hidden area lies on that edge. Arcs are followed to 2 mm.
ON_EDGE_M = 0.01
# A wall across a hidden area has this much of its length in the area's rim, even if it meets it at a slant.
RIM_LENGTH_M = 0.1


@dataclass(frozen=True, kw_only=True)
class Disclosure:
    """What is shown besides the walls and each room's number, name and use. By default, nothing."""

    department: bool = False
    capacity: bool = False
    fields: tuple[str, ...] = ()
    pins: tuple[str, ...] = ()
    """The kinds of pin."""
    pin_notes: bool = False
    locks: bool = False
    """Which doors are locked."""
    place: bool = False
    """Where the building is on the Earth."""


def redact(building: Building, shown: Disclosure) -> Building:
    """Hidden rooms become blank voids with no way in, as shafts are, and neighbouring ones become one."""
    floors = tuple(_public(_without_hidden(floor), shown) for floor in building.floors)
    ends = {shaft.id for floor in floors for shaft in shafts(floor)}
    return Building(
        id=building.id,
        name=building.name,
        floors=floors,
        ground=building.ground,
        links=tuple(link for link in building.links if {link.lower, link.upper} <= ends),
        georeference=building.georeference if shown.place else None,
    )


def _without_hidden(floor: Floor) -> Floor:
    # A hidden room whose walls are open just now is no room, but what is in it is no less private.
    lying_open = [room.centre_line for room in floor.unplaced_rooms if room.hidden]
    hidden = [room.centre_line for room in floor.rooms if room.hidden]
    if not hidden and not lying_open:
        return floor
    area = shapely.union_all(shapely.buffer(hidden, ON_EDGE_M, join_style="mitre"))
    inside, private = area.buffer(-2 * ON_EDGE_M, join_style="mitre"), shapely.union_all([area, *lying_open])
    shapely.prepare([area, inside, private])
    axis_of = axes(floor)
    blanked = replace(
        floor,
        openings=tuple(
            each
            for each in floor.openings
            if not area.intersects(Point(coordinates([axis_of[each.wall].point(each.middle_m)])[0]))
        ),
        columns=_outside(floor.columns, inside),
        stairs=_outside(floor.stairs, area),
        lifts=_outside(floor.lifts, area),
        pins=tuple(pin for pin in floor.pins if not private.intersects(Point(pin.x_m, pin.y_m))),
        rooms=tuple(_blank(floor, room) if room.hidden else room for room in floor.rooms),
        unplaced_rooms=(),
    )
    kept = {id for id, axis in axis_of.items() if not _lies_in(axis, inside)}
    if len(kept) == len(axis_of) and blanked.columns == floor.columns:
        return blanked
    return form_rooms(keep_edges(blanked, kept))


def _outside[E: Column | Stair | Lift](footprints: tuple[E, ...], area: BaseGeometry) -> tuple[E, ...]:
    return tuple(each for each in footprints if not area.contains(each.outline.point_on_surface()))


def _lies_in(axis: Axis, area: BaseGeometry) -> bool:
    line = LineString(coordinates(axis.line(0, axis.length_m)))
    return area.intersects(line) and line.difference(area).length < min(RIM_LENGTH_M, line.length / 2)


def _blank(floor: Floor, room: Room) -> Room:
    point = room.net.representative_point()
    void_id = derived_id(floor.id, "void", complex(point.x, point.y))
    return Room(id=void_id, centre_line=room.centre_line, net=room.net, kind=RoomKind.VOID)


def _public(floor: Floor, shown: Disclosure) -> Floor:
    return Floor(
        id=floor.id,
        name=floor.name,
        height_m=floor.height_m,
        height_assumed=floor.height_assumed,
        elevation_m=floor.elevation_m,
        scale_source=floor.scale_source,
        to_building=floor.to_building,
        junctions=tuple(Junction(id=each.id, x_m=each.x_m, y_m=each.y_m) for each in floor.junctions),
        walls=tuple(map(_wall, floor.walls)),
        openings=tuple(_opening(each, shown) for each in floor.openings),
        dividers=tuple(Divider(id=each.id, start=each.start, end=each.end) for each in floor.dividers),
        columns=tuple(Column(id=each.id, outline=each.outline) for each in floor.columns),
        stairs=tuple(Stair(id=each.id, outline=each.outline) for each in floor.stairs),
        lifts=tuple(Lift(id=each.id, outline=each.outline) for each in floor.lifts),
        pins=tuple(_pin(each, shown) for each in floor.pins if each.kind in shown.pins),
        rooms=tuple(_room(each, shown) for each in floor.rooms),
    )


def _wall(wall: Wall) -> Wall:
    return Wall(
        id=wall.id,
        start=wall.start,
        end=wall.end,
        thickness_m=wall.thickness_m,
        offset_m=wall.offset_m,
        bulge=wall.bulge,
    )


def _opening(opening: Opening, shown: Disclosure) -> Opening:
    return Opening(
        id=opening.id,
        wall=opening.wall,
        kind=opening.kind,
        start_m=opening.start_m,
        end_m=opening.end_m,
        swing=opening.swing,
        locked=opening.locked and shown.locks,
    )


def _pin(pin: Pin, shown: Disclosure) -> Pin:
    return Pin(id=pin.id, x_m=pin.x_m, y_m=pin.y_m, kind=pin.kind, note=pin.note if shown.pin_notes else "")


def _room(room: Room, shown: Disclosure) -> Room:
    return Room(
        id=room.id,
        centre_line=room.centre_line,
        net=room.net,
        kind=room.kind,
        name=room.name,
        number=room.number,
        use=room.use,
        department=room.department if shown.department else "",
        capacity=room.capacity if shown.capacity else None,
        fields={name: value for name, value in room.fields.items() if name in shown.fields},
    )
