"""Fits a planlift JSON file into a building: its IDs, and what it says beyond its floors."""

from collections.abc import Sequence
from dataclasses import replace

from planlift.buildings.copying import copy_floor
from planlift.buildings.links import link_floors
from planlift.model import floor as model
from planlift.model.affine import Affine
from planlift.web.buildings.models import Layout, Method, Placement
from planlift.web.buildings.saving import set_layout
from planlift.web.floors.models import Floor, Shape
from planlift.web.projects.models import Building


def distinct(floor: model.Floor, building: Building, replacing: Floor | None = None) -> model.Floor:
    """With new IDs if the building has its elements already, since routes and room data go by ID alone."""
    ids = [each.id for each in (*floor.rooms, *floor.walls, *floor.stairs, *floor.lifts, *floor.pins)]
    if (
        not Shape.objects.filter(floor__building=building, element_id__in=ids)
        .exclude(floor=replacing)
        .exists()
    ):
        return floor
    return replace(copy_floor(floor, floor.name), elevation_m=floor.elevation_m, checked=floor.checked)


def adopt(read: model.Building, added: Sequence[Floor]) -> None:
    """`added` are the rows that its floors became. A building with other floors stays as it is."""
    building = added[0].building
    if building.floors.count() > len(added):
        return
    known = Layout.objects.filter(building=building).first()
    set_layout(
        building,
        ground_id=added[read.ground].id if read.ground else None,
        georeference=read.georeference or (known and known.georeference),
    )
    if read.links or any(floor.to_building != Affine() for floor in read.floors):
        Placement.objects.bulk_create(Placement(floor=row, method=Method.BY_HAND) for row in added)
        cut = [link for link in link_floors(read).links if link not in read.links]
        set_layout(building, added_links=read.links, removed_links=cut)
