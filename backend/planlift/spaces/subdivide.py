"""From a fitted floor to the plans on its sheet, with their rooms."""

from dataclasses import replace

from planlift.detection.detector import Map
from planlift.detection.evidence import Evidence
from planlift.model.elements import Room, RoomKind
from planlift.model.floor import Floor
from planlift.model.garbage import uncollected
from planlift.model.rooms import form_rooms
from planlift.options import Method, Options
from planlift.spaces.kinds import classify_rooms
from planlift.spaces.leaks import close_leaks
from planlift.spaces.passages import open_up
from planlift.spaces.plans import separate_plans
from planlift.spaces.wells import mark_wells
from planlift.topology.slits import fill_slits


@uncollected()
def subdivide(floor: Floor, evidence: Evidence, options: Options) -> list[Floor]:
    """The paper's method has no map of indoors, so to it every enclosed space is indoors."""
    dense = options.method is Method.COMBINED

    def indoors(room: Room) -> float:
        return evidence.within(Map.INSIDE, room.net) if dense else 1.0

    floor = form_rooms(floor)
    if dense and options.optimize:
        floor = open_up(close_leaks(floor, evidence), indoors)
    floor = classify_rooms(floor, indoors)
    plans = separate_plans(mark_wells(floor, evidence) if dense else floor)
    return [mended(plan) for plan in plans] if options.optimize else plans


@uncollected()
def mended(floor: Floor) -> Floor:
    """Splitting or removing walls changes which ones face each other, and how thick a typical one is."""
    filled = fill_slits(floor)
    if filled is floor:
        return floor
    filled, known = form_rooms(filled), {room.id for room in floor.rooms}
    rooms = tuple(room if room.id in known else replace(room, kind=RoomKind.VOID) for room in filled.rooms)
    return replace(filled, rooms=rooms)
