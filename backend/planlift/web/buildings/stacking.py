"""Changing which floors a building has, their order, their heights and their links."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any
from uuid import UUID, uuid4

from django.db.models import Max

from planlift.buildings.copying import copy_floor
from planlift.buildings.levels import levels, reorder
from planlift.buildings.links import add_link
from planlift.errors import PlanliftError
from planlift.model.floor import USUAL_FLOOR_HEIGHT_M, FloorLink
from planlift.web.accounts.models import User
from planlift.web.buildings.importing import distinct
from planlift.web.buildings.models import Layout, Method, Placement
from planlift.web.buildings.pinned import pin
from planlift.web.buildings.saving import changing, save_floor, set_layout
from planlift.web.failures import Conflict
from planlift.web.floors.commit import Operation, commit
from planlift.web.floors.models import Floor
from planlift.web.projects.models import Building
from planlift.web.projects.news import announce


def set_order(building: Building, order: Sequence[UUID], author: User | None) -> None:
    with changing(building) as pinned:
        for content in reorder(pinned.unlinked, order).floors:
            floor = pinned.floors[pinned.index(content.id)]
            save_floor(floor, content, "restack", "Took another place in the building", author)
        _number(building, order)


def set_ground(building: Building, floor_id: UUID, author: User | None) -> None:
    """Elevations count from the ground floor, so those that were stated move with it."""
    with changing(building) as pinned:
        datum_m = levels(pinned.unlinked)[pinned.index(floor_id)].elevation_m
        for floor in pinned.floors:
            if (stated_m := floor.content.elevation_m) is not None:
                content = replace(floor.content, elevation_m=round(stated_m - datum_m, 6))
                save_floor(
                    floor, content, "restack", "Measured its elevation from a new ground floor", author
                )
        set_layout(building, ground_id=floor_id)


def release_ground(row: Floor, author: User | None, heir: Floor | None = None) -> None:
    """Before a floor leaves its building, so that the basements stay basements.

    If it is the ground floor, `heir` takes its place, or else the floor above it becomes the ground floor.
    """
    if not Layout.objects.filter(ground=row).exists():
        return
    with changing(row.building) as pinned:
        above = pinned.floors[pinned.ground + 1 :]
        if pinned.ground == 0:
            set_layout(row.building, ground_id=None)
        elif heir and heir.building_id == row.building_id:
            order = [floor.id for floor in pinned.floors if floor.id != heir.id]
            order.insert(order.index(row.id), heir.id)
            _number(row.building, order)
            set_layout(row.building, ground_id=heir.id)
        elif above:
            set_ground(row.building, above[0].id, author)
        else:
            raise Conflict(
                f"“{row.name}” is the only floor above the basements. Add a floor above it, make another "
                "the ground floor, or delete or move the basements first."
            )


def set_heights(row: Floor, given: dict[str, Any], author: User) -> None:
    """`given` may hold `height_m` and `elevation_m`. None goes back to the assumption."""
    with changing(row.building) as pinned:
        index, floors = pinned.index(row.id), list(pinned.unlinked.floors)
        if "height_m" in given:
            height_m = given["height_m"]
            floors[index] = replace(
                floors[index], height_m=height_m or USUAL_FLOOR_HEIGHT_M, height_assumed=height_m is None
            )
        floors[index] = replace(
            floors[index], elevation_m=given.get("elevation_m", floors[index].elevation_m)
        )
        for lower, upper in pairwise(levels(replace(pinned.unlinked, floors=tuple(floors)))):
            if upper.elevation_m <= lower.elevation_m and row.id in (lower.floor.id, upper.floor.id):
                raise PlanliftError(
                    f"“{upper.name}” would lie no higher than “{lower.name}”. Change their order first, "
                    "or the other floor's elevation."
                )
        save_floor(pinned.floors[index], floors[index], "restack", "Set the height or elevation", author)


def move(row: Floor, to: Building, author: User) -> None:
    """To the top of another building, where it waits to be aligned."""
    with changing(row.building), changing(to):
        release_ground(row, author)
        pinned = pin(row.building)
        floor = pinned.floors[pinned.index(row.id)]
        content = replace(distinct(floor.content, to), id=row.id, elevation_m=None)
        save_floor(floor, content, "restack", "Moved building", author)
        top = to.floors.aggregate(top=Max("position", default=-1))["top"]
        Floor.objects.filter(id=row.id).update(building=to, position=top + 1)
        Placement.objects.filter(floor=row).delete()
        announce(to.project_id, "floor", row.id)


def copy(row: Floor, name: str, author: User) -> Floor:
    """A floor like it, right above it."""
    with changing(row.building) as pinned:
        index = pinned.index(row.id)
        made = Floor.objects.create(building=row.building, name=name)
        content = copy_floor(pinned.floors[index].content, name)
        commit(made, 0, uuid4(), Operation("copy", lambda _: content, f"Copied “{row.name}”"), author)
        order = [floor.id for floor in pinned.floors]
        _number(row.building, [*order[: index + 1], made.id, *order[index + 1 :]])
        if len(order) == 1:
            Placement.objects.get_or_create(floor=row, defaults={"method": Method.ANCHOR})
        if placed := Placement.objects.filter(floor=row).first():
            Placement.objects.create(floor=made, method=Method.AUTOMATIC, doubt=placed.doubt)
        return made


def link(building: Building, first: UUID, second: UUID) -> None:
    with changing(building) as pinned:
        [made] = add_link(pinned.unlinked, first, second).links
        set_layout(
            building,
            added_links=[*_without(pinned.added_links, made), made],
            removed_links=_without(pinned.removed_links, made),
        )


def unlink(building: Building, first: UUID, second: UUID) -> None:
    with changing(building) as pinned:
        [gone] = add_link(pinned.unlinked, first, second).links
        set_layout(
            building,
            added_links=_without(pinned.added_links, gone),
            removed_links=[*_without(pinned.removed_links, gone), gone],
        )


def _without(links: Sequence[FloorLink], link: FloorLink) -> list[FloorLink]:
    return [each for each in links if each != link]


def _number(building: Building, order: Sequence[UUID]) -> None:
    for position, id in enumerate(order):
        if building.floors.filter(id=id).exclude(position=position).update(position=position):
            announce(building.project_id, "floor", id)
