"""Separating the plans on a sheet from one another, and from title blocks, legends and key plans."""

from dataclasses import dataclass, replace
from uuid import uuid4

import numpy as np
import shapely
from shapely import Point, Polygon
from shapely.geometry.base import BaseGeometry

from planlift.model.axis import axes
from planlift.model.elements import OpeningKind, Room, RoomKind
from planlift.model.floor import Floor
from planlift.model.outlines import wall_outlines
from planlift.model.parts import keep_edges
from planlift.model.plane import lines, polygon_parts
from planlift.spaces.exposed import rooms_and_exposed

# Walls this close belong to one structure, as a porch post does to its house.
TOGETHER_M = 0.2
# A structure with this share of the largest one's rooms and area is another floor, and not an outbuilding.
FLOOR_SHARE = 0.3
# An outbuilding further than this from every floor is a key plan or a detail.
OUTBUILDING_M = 8.0
# Columns this near a building carry its porch or canopy.
PORCH_M = 3.0
# Fewer square metres of room than this are no plan.
LEAST_PLAN_M2 = 3.0
# Real walls are seen this surely on the whole. Ruled tables are not.
LEAST_CONFIDENCE = 0.6
# Nothing but a plan shows this many swinging doors, however faint its walls.
TELLING_DOORS = 3


@dataclass(frozen=True)
class _Structure:
    footprint: Polygon
    floor: Floor

    @property
    def rooms(self) -> list[Room]:
        return [room for room in self.floor.rooms if room.kind is RoomKind.ROOM]

    @property
    def area_m2(self) -> float:
        return sum(room.area_m2 for room in self.rooms)

    @property
    def built(self) -> bool:
        """Whether it has rooms, sure walls, and a way in or a window."""
        axis_of = axes(self.floor)
        lengths_m = [axis_of[wall.id].length_m for wall in self.floor.walls]
        if self.area_m2 < LEAST_PLAN_M2 or not lengths_m:
            return False
        sure = np.average([wall.confidence for wall in self.floor.walls], weights=lengths_m)
        doors = sum(opening.is_hinged_door for opening in self.floor.openings)
        believed = sure >= LEAST_CONFIDENCE or doors >= TELLING_DOORS
        return believed and (bool(self.floor.openings) or len(self.rooms) > 1)

    @property
    def entered(self) -> bool:
        return any(opening.kind is not OpeningKind.PASSAGE for opening in self.floor.openings)


def separate_plans(floor: Floor) -> list[Floor]:
    """A floor for each plan, in reading order. Whatever belongs to none is left out."""
    structures = sorted((one for one in _structures(floor) if one.built), key=lambda one: -one.area_m2)
    plans: list[list[_Structure]] = []
    outbuildings = []
    for structure in structures:
        largest = structures[0]
        size = min(structure.area_m2 / largest.area_m2, len(structure.rooms) / len(largest.rooms))
        if structure is largest or (size >= FLOOR_SHARE and structure.entered and len(structure.rooms) > 2):
            plans.append([structure])
        elif structure.entered:
            outbuildings.append(structure)
    _attach(plans, outbuildings)
    footprints = [shapely.union_all([structure.footprint for structure in plan]) for plan in plans]
    row_m = max((footprint.bounds[3] - footprint.bounds[1] for footprint in footprints), default=1)
    top_m = max((footprint.centroid.y for footprint in footprints), default=0)
    footprints.sort(
        key=lambda footprint: (round((top_m - footprint.centroid.y) / row_m), footprint.centroid.x)
    )
    floors = [replace(_within(floor, footprint), id=uuid4(), columns=()) for footprint in footprints]
    for column in floor.columns if floors else ():
        distances_m = shapely.distance(footprints, column.outline)
        if distances_m.min() < PORCH_M:
            index = int(distances_m.argmin())
            floors[index] = replace(floors[index], columns=(*floors[index].columns, column))
    return floors


def _attach(plans: list[list[_Structure]], outbuildings: list[_Structure]) -> None:
    """Nearest first, since a wing may be near its floor only by way of another wing."""
    while outbuildings:
        distance_m, plan, index = min(
            (member.footprint.distance(outbuilding.footprint), plan, index)
            for plan, members in enumerate(plans)
            for member in members
            for index, outbuilding in enumerate(outbuildings)
        )
        if distance_m >= OUTBUILDING_M:
            return
        plans[plan].append(outbuildings.pop(index))


def _structures(floor: Floor) -> list[_Structure]:
    edges = lines([axis.line(0, axis.length_m) for axis in axes(floor).values()])
    rooms, exposed = rooms_and_exposed(floor, [*wall_outlines(floor).values(), *edges])
    merged = shapely.union(rooms, shapely.union_all(shapely.buffer(exposed, TOGETHER_M / 2, quad_segs=1)))
    filled = shapely.union_all([Polygon(part.exterior) for part in polygon_parts(merged)])
    roomy = (footprint for footprint in polygon_parts(filled, LEAST_PLAN_M2) if footprint.intersects(rooms))
    return [_Structure(footprint, _within(floor, footprint)) for footprint in roomy]


def _within(floor: Floor, footprint: BaseGeometry) -> Floor:
    shapely.prepare(footprint)
    axis_of = axes(floor)
    starts = np.array([axis.start for axis in axis_of.values()])
    inside = shapely.contains_xy(footprint, starts.real, starts.imag)
    return replace(
        keep_edges(floor, {edge for edge, kept in zip(axis_of, inside, strict=True) if kept}),
        rooms=tuple(room for room in floor.rooms if footprint.intersects(room.net)),
        stairs=tuple(stair for stair in floor.stairs if footprint.intersects(stair.outline)),
        lifts=tuple(lift for lift in floor.lifts if footprint.intersects(lift.outline)),
        doubts=tuple(doubt for doubt in floor.doubts if footprint.contains(Point(doubt.x_m, doubt.y_m))),
    )
