"""A floor as its sheet's text describes it: scaled, with its rooms joined, parted and named."""

from collections.abc import Sequence
from dataclasses import replace

from planlift.labels.naming import name_rooms
from planlift.labels.scale import find_scale
from planlift.labels.stamps import find_stamps
from planlift.labels.title import floor_title
from planlift.model.elements import Room, RoomKind
from planlift.model.floor import Floor, ScaleSource
from planlift.model.garbage import uncollected
from planlift.model.rescale import rescale
from planlift.sheets.sheet import Sheet
from planlift.sheets.text import TextLine
from planlift.spaces.fittings import open_fittings
from planlift.spaces.joining import join_by_areas, join_lounges
from planlift.spaces.kinds import too_narrow
from planlift.spaces.leaks import close_named_leaks
from planlift.spaces.split import split_open_spaces


@uncollected()
def label_floor(floor: Floor, sheet: Sheet, text: Sequence[TextLine], inside: Sequence[Floor] = ()) -> Floor:
    """The floor with its scale, dividers, room names and title. `inside` holds the sheet's other floors."""
    others = [other for other in inside if other.id != floor.id]
    floor = close_named_leaks(floor, text)
    floor = _scaled(floor, sheet, text, others)
    stamps = find_stamps(floor, text)
    # Against a scale that is only estimated, an area proves nothing.
    by_areas = () if floor.scale_source is ScaleSource.ESTIMATE else (join_by_areas, open_fittings)
    for join in (*by_areas, join_lounges):
        if (joined := join(floor, stamps)) is not floor:
            floor, stamps = joined, find_stamps(joined, text)
    floor = split_open_spaces(floor, stamps)
    floor = name_rooms(floor, [stamp for found in stamps.values() for stamp in found])
    floor = replace(floor, rooms=tuple(map(_unless_sliver, floor.rooms)))
    return replace(floor, name=floor_title(floor, text, others) or floor.name)


def _unless_sliver(room: Room) -> Room:
    """A new divider can cut off a corner that is no room, and the true scale can show a duct for one."""
    is_sliver = (
        room.kind is RoomKind.ROOM
        and not (room.name or room.number or room.printed_area_m2)
        and too_narrow(room)
    )
    return replace(room, kind=RoomKind.VOID) if is_sliver else room


def _scaled(floor: Floor, sheet: Sheet, text: Sequence[TextLine], others: Sequence[Floor]) -> Floor:
    if floor.scale_source is ScaleSource.USER:
        return floor
    own = [(floor, find_stamps(floor, text))]
    scale = find_scale(floor, sheet, text, own)
    if scale is None and others:
        # Floors on one sheet are drawn at one scale, so one with no figures takes its neighbours'.
        scale = find_scale(floor, sheet, text, own + [(other, find_stamps(other, text)) for other in others])
    return rescale(floor, floor.to_sheet.scale / scale.px_per_m, scale.source) if scale else floor
