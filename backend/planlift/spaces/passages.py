"""Taking away the passages that separate nothing, so that an alcove is part of its room."""

from collections.abc import Collection
from uuid import UUID

from planlift.model.elements import OpeningKind
from planlift.model.floor import Floor
from planlift.model.parts import without_edges
from planlift.model.rooms import form_rooms
from planlift.model.split import EdgeEditor
from planlift.spaces.access import Link, links, links_by_room
from planlift.spaces.kinds import Indoors, too_narrow

# A smaller space with a side that is simply open is an alcove, a wardrobe recess or the end of a corridor.
ALCOVE_M2 = 6.0
# Less wall than this beside an opening is no jamb.
JAMB_M = 0.05


def open_up(floor: Floor, indoors: Indoors) -> Floor:
    """Remove the passages that lead nowhere, or only into an alcove."""
    inside = {room.id for room in floor.rooms if indoors(room) >= 0.5}
    every = links(floor)
    needless = {link.opening.id for link in every if _separates_nothing(link, inside)}
    links_of = links_by_room(floor, every)
    for room in floor.rooms:
        if room.id in inside and (room.area_m2 < ALCOVE_M2 or too_narrow(room)):
            ways = [
                link.opening for link in links_of[room.id] if _open(link) and _sides_in(link, inside) == 2
            ]
            if ways:
                needless.add(max(ways, key=lambda way: way.width_m / (0.1 + way.confidence)).id)
    return without_openings(floor, needless)


def without_openings(floor: Floor, needless: Collection[UUID]) -> Floor:
    """Remove openings with the wall above them, and form the rooms again."""
    if not needless:
        return floor
    editor, gone = EdgeEditor(floor), set[UUID]()
    for opening_id in (opening.id for opening in floor.openings if opening.id in needless):
        opening, wall = editor.opening(opening_id)
        if wall.id in gone:
            continue
        first_m, last_m = editor.clear_span(wall, without=gone)
        if opening.end_m < last_m - JAMB_M:
            wall, _ = editor.split(wall, opening.end_m)
        if opening.start_m > first_m + JAMB_M:
            _, wall = editor.split(wall, opening.start_m)
        gone.add(wall.id)
    return form_rooms(without_edges(editor.floor(), gone))


def _sides_in(link: Link, inside: set[UUID]) -> int:
    return sum(room is not None and room.id in inside for room in (link.left, link.right))


def _separates_nothing(link: Link, inside: set[UUID]) -> bool:
    # With open air on both sides, the lines between two posts are the beam over a porch or terrace.
    beam = not link.opening.is_hinged_door and _sides_in(link, inside) == 0
    return beam or (_open(link) and link.left is link.right)


def _open(link: Link) -> bool:
    return link.opening.kind is OpeningKind.PASSAGE
