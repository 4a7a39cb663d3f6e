"""Lifts and atria: the spaces that the network marks as going through to other floors."""

from dataclasses import replace

from planlift.detection.detector import Map
from planlift.detection.evidence import Evidence
from planlift.model.elements import Lift, RoomKind
from planlift.model.floor import Floor

# From a platform lift to a bed lift with its counterweight.
LIFT_M2 = (1.0, 14.0)
# Calling a room a void takes its area off the floor, so most of it must look like one.
LEAST_VOID = 0.55


def mark_wells(floor: Floor, evidence: Evidence) -> Floor:
    rooms, lifts = [], []
    for room in floor.rooms:
        if LIFT_M2[0] < room.area_m2 < LIFT_M2[1] and (sure := evidence.within(Map.LIFT, room.net)) > 0.5:
            lifts.append(Lift(outline=room.net, confidence=sure))
            room = replace(room, kind=RoomKind.ROOM, use="lift")
        elif (sure := evidence.within(Map.VOID, room.net)) > LEAST_VOID:
            room = replace(room, kind=RoomKind.VOID, confidence=sure)
        rooms.append(room)
    return replace(floor, rooms=tuple(rooms), lifts=tuple(lifts))
