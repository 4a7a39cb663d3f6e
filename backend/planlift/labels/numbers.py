"""Telling room numbers from dimensions, door tags and the other figures on a plan.

`2.14` or `310` alone could be either. Room numbers show themselves as a set: they stand in many rooms,
and either start with their floor's figure or count up from room to room.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import product

from planlift.labels.figures import possible_lengths_m, take_area
from planlift.labels.terms import is_note, term_in
from planlift.sheets.text import TextLine

# Its first part is a wing ("B-"), a floor and a wing ("1A", but not "3X12" or "3M50"), or a basement's minus.
_NUMBER = (
    r"(?:[A-Z]{1,2}[-. ]?|\d[A-HJ-LNP-W][-.]?(?=\d\d)|-(?=[1-9]\.))?\d{1,5}(?:[.-]\d{1,3}){0,3}[A-Za-z]?"
)
# Beside a name it needs three figures or a letter and two, since the 2 of "Bedroom 2" is part of the name.
_LONG = r"(?=(?:[^\d\s]*\d){3}|[A-Z]{1,2}[-.]?\d\d)"
_ALONE_OR_BESIDE_NAME = re.compile(
    rf"(?P<alone>{_NUMBER})|{_LONG}(?P<before>{_NUMBER}) (?P<name_after>\D{{3}}.*)"
    rf"|(?P<name_before>.*\D{{2}}) #?{_LONG}(?P<after>{_NUMBER})"
)
_DOOR_OR_WINDOW_TAG = re.compile(r"(?:D|W|DR|WD|DW|F|PF|T|O)[-. ]?\d{1,2}[A-Za-z]?|[DW]\d{3}")
# In centimetres, as printed beside each door.
_DOOR_WIDTH = re.compile(r"0*[6-9][05]")
# A set of numbers stands in this share of the rooms, and is this share of the figures in them.
LEAST_ROOM_SHARE = 0.25
LEAST_FIGURE_SHARE = 0.6
# A figure that is printed this often is a door's width or a type.
MOST_REPEATS = 2
# Keys to a legend are short and may repeat. It takes this many to tell them from symbols misread as figures.
LEAST_KEYS = 6
# The next number in a count stands within this many letter heights: a few rooms away.
COUNT_REACH = 60
# Dimensions follow one another too, by chance. It takes this many that do, and this share of their like.
LEAST_COUNTED = 8
LEAST_COUNTED_SHARE = 0.5


def take_number(text: str) -> tuple[str, str]:
    """What in the text has the form of a room number, and the rest of the text."""
    # A line or a speck beside a number is read as part of it.
    match = _ALONE_OR_BESIDE_NAME.fullmatch(re.sub(r"^[l|\[](?=\d{3})|(?<=\d{3})[.,|\]]$", "", text.strip()))
    if match is None or (match["alone"] and term_in(text)):
        return "", text
    number = match["alone"] or match["before"] or match["after"]
    if re.search(r"\dm$", number):
        return "", text
    return number, match["name_after"] or match["name_before"] or ""


def room_numbers(
    rooms_of_lines: Mapping[TextLine, int], room_count: int, by_names: Collection[TextLine]
) -> set[TextLine]:
    """The lines that hold a room's number, given the room that each stands in and those next to a name."""
    taken = {line: take_number(take_area(line.text)[1]) for line in rooms_of_lines if not is_note(line.text)}
    tags = {line for line, (number, _) in taken.items() if _DOOR_OR_WINDOW_TAG.fullmatch(number)}
    plain = {line: parts for line, parts in taken.items() if line not in tags}
    # Where there are no other numbers, "F01" under each name is the first floor's and not a window's.
    in_stamps = {
        line: (number, name)
        for line, (number, name) in taken.items()
        if line in tags and re.search(r"\d\d", number) and (name or line in by_names)
    }
    return (
        _set_of(plain, rooms_of_lines, room_count)
        or _set_of(in_stamps, rooms_of_lines, room_count)
        or _count_of(_numbers_in(plain), rooms_of_lines, room_count)
    )


def _numbers_in(taken: Mapping[TextLine, tuple[str, str]]) -> dict[TextLine, str]:
    # Beside an unknown word, a figure is more often an amount of it.
    return {line: number for line, (number, name) in taken.items() if number and (not name or term_in(name))}


def _count_of(
    numbers: Mapping[TextLine, str], rooms_of_lines: Mapping[TextLine, int], room_count: int
) -> set[TextLine]:
    """A large floor's numbers run through several hundreds, and so share no first figure."""
    lines_at = defaultdict(list)
    for line, number in numbers.items():
        if len(figures := re.sub(r"\D", "", number)) > 2:
            lines_at[_shape(number), int(figures)].append(line)
    counted = {
        each
        for (shape, value), lines in lines_at.items()
        for line, following in product(lines, lines_at.get((shape, value + 1), ()))
        if rooms_of_lines[line] != rooms_of_lines[following]
        and abs(line.middle - following.middle) < COUNT_REACH * line.height_px
        for each in (line, following)
    }
    rooms, shapes = {rooms_of_lines[line] for line in counted}, {_shape(numbers[line]) for line in counted}
    alike = [lines for (shape, _), lines in lines_at.items() if shape in shapes]
    stand_widely = len(rooms) >= max(LEAST_COUNTED, LEAST_ROOM_SHARE * room_count)
    if not stand_widely or len(counted) < LEAST_COUNTED_SHARE * sum(map(len, alike)):
        return set()
    return counted | {line for line, *repeats in alike if not repeats and rooms_of_lines[line] not in rooms}


def _set_of(
    taken: Mapping[TextLine, tuple[str, str]], rooms_of_lines: Mapping[TextLine, int], room_count: int
) -> set[TextLine]:
    numbers = _numbers_in(taken)
    if not numbers:
        return set()
    repeats = Counter(numbers.values())
    family, count = Counter(map(_family, numbers.values())).most_common(1)[0]
    members = [line for line, number in numbers.items() if _family(number) == family]
    figure_count = sum(line in numbers or bool(possible_lengths_m(line.text)) for line in taken)
    rooms = {rooms_of_lines[line] for line in members}
    are_keys = family == "00"
    least_distinct = LEAST_KEYS if are_keys else max(2, count / MOST_REPEATS)
    is_set = (
        count >= LEAST_FIGURE_SHARE * figure_count
        and len({numbers[line] for line in members}) >= least_distinct
        and len(rooms) >= max(2, LEAST_ROOM_SHARE * room_count)
        and not all(_DOOR_WIDTH.fullmatch(numbers[line]) for line in members)
        and not (are_keys and len(rooms) < LEAST_FIGURE_SHARE * figure_count)
    )

    def belongs(number: str) -> bool:
        if _shape(number) == _shape(numbers[members[0]]):
            return are_keys or repeats[number] <= MOST_REPEATS
        # No dimension has a letter or a leading zero.
        return bool(re.match(r"0\d\d|.*\d\d[A-Za-z]$|[A-Z].*\d\d", number)) and repeats[number] == 1

    return {line for line, number in numbers.items() if is_set and belongs(number)}


def _shape(number: str) -> str:
    shape = re.sub(r"\d", "0", re.sub(r"(?<=\d)[A-Za-z]$| ", "", number))
    return "00" if shape == "0" else shape


def _family(number: str) -> str:
    shape = _shape(number)
    return shape + re.sub(r"\D", "", number)[0] if shape.count("0") > 2 else shape
