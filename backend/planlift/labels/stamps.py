"""Room stamps: the name, number, area and size that are printed together in a room."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice

from planlift.labels.figures import possible_lengths_m, possible_sizes_m, take_area
from planlift.labels.numbers import room_numbers, take_number
from planlift.labels.terms import Term, is_note, is_tag, term_in
from planlift.model.floor import Floor
from planlift.model.places import OUTSIDE, rooms_at
from planlift.model.plane import coordinates
from planlift.sheets.text import TextLine

# Lines of one stamp stand at most this many letter heights apart, middle to middle.
LINE_PITCH = 2.3
# A word that is in no list needs this confidence to count as a name.
SURE_WORD = 0.9
# A lone letter needs this confidence, and a height within this factor of another label's.
SURE_LETTER = 0.8
SAME_HEIGHT = 1.5
MOST_NAME_WORDS = 5
# More than this in one space are a table, a legend or numbered desks.
MOST_LINES_IN_ROOM = 80
# An area with its unit left off, for want of space, is within this factor of its room's.
BARE_AREA_FACTOR = 1.8
# With a poor estimate of the scale, or in one piece of a room, a printed area is this much the larger.
MOST_AREA_FACTOR = 10
# "2H+K" or "3-Zimmer-Wohnung" heads a stamp that stands in one room and is about the whole dwelling.
_DWELLING_TYPE = re.compile(r"\d ?(?:h ?[+,]|rok\b|-?zi\w*[-. ]+w)", re.IGNORECASE)


@dataclass(frozen=True)
class Stamp:
    lines: tuple[TextLine, ...]
    name: str = ""
    number: str = ""
    area_m2: float | None = None
    sizes_m: tuple[tuple[float, float], ...] = ()
    """What its printed size may mean, where no unit is given."""

    @property
    def middle(self) -> complex:
        """In the sheet's pixels."""
        return self.lines[0].middle

    @property
    def term(self) -> Term | None:
        return term_in(self.name)

    @property
    def use(self) -> str:
        return self.term.use if self.term else ""


def room_indices(floor: Floor, places: Sequence[complex]) -> list[int | None]:
    """Which of the floor's rooms each place on its sheet lies in."""
    on_floor = floor.to_sheet.inverse().points(coordinates(places)) @ (1, 1j)
    return [None if index == OUTSIDE else index for index in rooms_at(floor, on_floor).tolist()]


def find_stamps(floor: Floor, text: Sequence[TextLine]) -> dict[int, list[Stamp]]:
    """The stamps in each room that has any, by the room's index."""
    text = _without_stray_letters(text)
    indices = room_indices(floor, [line.middle for line in text])
    placed = {line: index for line, index in zip(text, indices, strict=True) if index is not None}
    numbers = room_numbers(placed, len(floor.rooms), _next_to_names(placed))
    with_areas = (line for line in placed if take_area(line.text)[0] is not None)
    prints_areas = len(list(islice(with_areas, 2))) > 1
    parts: dict[int, list[Stamp]] = defaultdict(list)
    for line, index in placed.items():
        if part := _part(line, line in numbers, MOST_AREA_FACTOR * floor.rooms[index].area_m2):
            parts[index].append(part)
    stamps = {
        index: _gather([stamp for stamp in _stack(found) if not _DWELLING_TYPE.search(stamp.name)])
        for index, found in parts.items()
        if len(found) <= MOST_LINES_IN_ROOM
    }
    for line, index in placed.items():
        if prints_areas and line not in numbers and index in stamps:
            stamps[index] = _with_bare_area(stamps[index], line, floor.rooms[index].area_m2)
    return {index: _without_spare_areas(found, floor.rooms[index].area_m2) for index, found in stamps.items()}


def _without_spare_areas(stamps: list[Stamp], measured_m2: float) -> list[Stamp]:
    """An area with no name that the space has no room for is of a window, or of part of the named room."""
    kept = [stamp for stamp in stamps if stamp.name or stamp.number or not stamp.area_m2]
    named_m2, all_m2 = (sum(stamp.area_m2 or 0 for stamp in some) for some in (kept, stamps))
    return kept if named_m2 and measured_m2 < (named_m2 + all_m2) / 2 else stamps


def _next_to_names(rooms_of_lines: Mapping[TextLine, int]) -> set[TextLine]:
    names: dict[int, list[TextLine]] = defaultdict(list)
    for line, index in rooms_of_lines.items():
        if term_in(line.text):
            names[index].append(line)
    return {
        line
        for line, index in rooms_of_lines.items()
        if take_number(line.text)[0]
        and any(name != line and _pitch(name, line) <= LINE_PITCH for name in names[index])
    }


def _without_stray_letters(text: Sequence[TextLine]) -> list[TextLine]:
    """On a Finnish plan K is the kitchen. Elsewhere a lone letter is a grid line, or a basin misread."""
    terms = {line: term for line in text if (term := term_in(line.text))}
    letters = {line: term for line, term in terms.items() if len(re.findall(r"[^\W\d_]", line.text)) == 1}
    words: dict[str, list[TextLine]] = defaultdict(list)
    for line, term in terms.items():
        if line not in letters:
            words[term.language].append(line)

    def is_label(letter: TextLine, term: Term) -> bool:
        unlike = (
            line for line, other in letters.items() if other != term and other.language == term.language
        )
        return letter.confidence >= SURE_LETTER and any(
            peer.text.isupper() == letter.text.isupper()
            and abs(math.log(peer.height_px / letter.height_px)) < math.log(SAME_HEIGHT)
            for peer in (words.get(term.language, ()) if words else unlike)
        )

    return [line for line in text if line not in letters or is_label(line, letters[line])]


def _part(line: TextLine, has_number: bool, most_m2: float) -> Stamp | None:
    """What one line says of its room."""
    area_m2, rest = take_area(line.text, most_m2)
    # An aside in brackets is no part of a name.
    rest = re.sub(r"\((?![\d.,]+\D{0,8}x)[^)]{6,}\)?", "", rest)
    if is_note(rest):
        return None
    if size := re.search(r"\(?\d[\d\s.,'\"\u2018-\u201d\u2032\u2033/cm-]*[xX\u00d7].*", rest):
        rest = rest[: size.start()]
    number, rest = take_number(rest) if has_number else ("", rest)
    name = re.sub(r"^[^\w(]+|[^\w.)/]+$", "", rest)
    part = Stamp(
        (line,),
        name if _is_name(name, line.confidence) else "",
        number,
        area_m2,
        tuple(possible_sizes_m(size[0])) if size else (),
    )
    return None if part == Stamp((line,)) else part


def _is_name(text: str, confidence: float) -> bool:
    letters = re.findall(r"[^\W\d_]", text)
    if not letters or is_tag(text) or possible_lengths_m(text) or len(text.split()) > MOST_NAME_WORDS:
        return False
    if term_in(text):
        return len(letters) > 1 or len(text) <= 2
    is_ideographic = len(letters) > 1 and all(letter >= "\u4e00" for letter in letters)
    is_word = len(letters) >= max(3, len(text) / 2) and len(set(text.lower())) > 2 and not text[0].isdigit()
    return confidence >= SURE_WORD and (is_word or is_ideographic)


def _stack(parts: list[Stamp]) -> list[Stamp]:
    """Join the lines that stand one under another, the closest first."""
    owner = list(range(len(parts)))
    stamps = dict(enumerate(parts))
    pairs = ((_pitch(a.lines[0], b.lines[0]), i, j) for (i, a), (j, b) in combinations(enumerate(parts), 2))
    groups = {index: [part] for index, part in stamps.items()}
    for _, i, j in sorted(pair for pair in pairs if pair[0] <= LINE_PITCH):
        kept, gone = owner[i], owner[j]
        if kept != gone and _can_join(stamps[kept], stamps[gone]):
            groups[kept] += groups.pop(gone)
            down = parts[kept].lines[0].direction * 1j
            stamps[kept] = _joined(sorted(groups[kept], key=lambda part: (part.middle / down).real))
            del stamps[gone]
            owner = [kept if index == gone else index for index in owner]
    return list(stamps.values())


def _pitch(first: TextLine, second: TextLine) -> float:
    offset = (second.middle - first.middle) / first.direction
    is_above = abs(offset.real) < (first.length_px + second.length_px) / 2
    if not is_above or abs(first.direction - second.direction) > 0.2:
        return float("inf")
    return abs(offset.imag) / max(first.height_px, second.height_px)


def _can_join(first: Stamp, second: Stamp) -> bool:
    is_cupboard_beside_room = bool(first.use and second.use) and (first.use == "closet") != (
        second.use == "closet"
    )
    return not (
        (first.area_m2 and second.area_m2) or (first.number and second.number) or is_cupboard_beside_room
    )


def _joined(parts: Sequence[Stamp]) -> Stamp:
    return Stamp(
        tuple(line for part in sorted(parts, key=lambda part: not part.name) for line in part.lines),
        " ".join(part.name for part in parts if part.name).replace("/ ", "/"),
        next((part.number for part in parts if part.number), ""),
        next((part.area_m2 for part in parts if part.area_m2), None),
        next((part.sizes_m for part in parts if part.sizes_m), ()),
    )


def _gather(stamps: list[Stamp]) -> list[Stamp]:
    """Give each area, size or number that stands alone to the nearest name that lacks one."""
    named = [stamp for stamp in stamps if stamp.name]
    strays = [stamp for stamp in stamps if not stamp.name]
    named = named or [stamp for stamp in strays if stamp.number]
    strays = [stamp for stamp in strays if stamp not in named]
    pairs = sorted(
        (stamp.use in ("", "closet"), abs(stray.middle - stamp.middle), i, j)
        for i, stamp in enumerate(named)
        for j, stray in enumerate(strays)
    )
    left = dict(enumerate(strays))
    for *_, i, j in pairs:
        if j in left and _can_join(named[i], left[j]):
            named[i] = _joined([named[i], left.pop(j)])
    return [*named, *left.values()]


def _with_bare_area(stamps: list[Stamp], line: TextLine, measured_m2: float) -> list[Stamp]:
    """Take a figure under a name for its area, if the space then comes nearer to what its stamps state."""
    match = re.fullmatch(r"(\d{1,3})[.,](\d\d?) ?\D{0,2}", line.text)
    lacking = (stamp for stamp in stamps if not stamp.area_m2 and _pitch(stamp.lines[0], line) <= LINE_PITCH)
    if match is None or (above := next(lacking, None)) is None:
        return stamps
    area_m2, others_m2 = float(f"{match[1]}.{match[2]}"), sum(stamp.area_m2 or 0 for stamp in stamps)
    is_near = 1 / BARE_AREA_FACTOR < (area_m2 + others_m2) / measured_m2 < BARE_AREA_FACTOR
    if not is_near or (others_m2 and measured_m2 - others_m2 < area_m2 / 2):
        return stamps
    return [replace(stamp, area_m2=area_m2) if stamp is above else stamp for stamp in stamps]
