"""Reading the lines that were found, each the right way up."""

import cmath
import math
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
import shapely

from planlift.labels.figures import take_area
from planlift.labels.ink import InkReader
from planlift.labels.ocr import BOX_HEIGHT, LINE_HEIGHT_PX, Reading, read_strips
from planlift.labels.parting import labels_in
from planlift.labels.terms import is_listed, term_in
from planlift.sheets.text import TextLine

# A box up to this much longer than wide may hold one or two letters that run across it.
SQUARISH = 1.7
# So many lines are read every way round, to learn which way up the sheet is.
SAMPLE_LINES = 4
# A reading that scores this is not tried another way round.
SURE = 0.93
# Once so many lines have read surely the way up that was guessed, none is tried upside down, and
# a short mark is tried only the ways that words of so many letters read.
SETTLING_LINES = 100
WORD_LETTERS = 4
# Against the words that run the opposite way. Fewer are some of those, read upside down.
LEAST_TURN_SHARE = 0.2
TURNS = frozenset(range(4))
LEAST_CONFIDENCE = 0.6
# What a reading gains by being a known word or an area: MH upside down is a clear HW.
MEANING_BONUS = 0.25
# What it loses by standing otherwise than the sheet does, by quarter turns clockwise. Text that is
# turned reads upwards by convention, and is hardly ever upside down.
TURN_COSTS = (0.0, 0.12, 0.3, 0.06)
STROKE_PX = 15
# Lines longer than so many letter heights read as well when narrowed, and the time falls with their width.
LEAST_SQUEEZED = 4.5
SQUEEZE = 0.8
SAME_AS_CAPITALS = "ckopsuvwxzöøü"
# Longer lines are sentences, which cost the most to read and name nothing.
MOST_LINE_HEIGHTS = 45


@dataclass(frozen=True)
class _Attempt:
    line: TextLine
    reading: Reading

    @cached_property
    def merit(self) -> float:
        text = self.reading.text.strip()
        if not re.search(r"[A-Za-z\d]|\w\w", text):
            return 0.0
        has_meaning = term_in(text) or take_area(text)[0]
        # A turned word often reads as one sure letter, so longer readings count for more.
        return self.reading.confidence + MEANING_BONUS * bool(has_meaning) - 0.1 * (len(text) == 1)


def read_lines(
    reader: InkReader, found: Sequence[TextLine], up: int, walls: shapely.STRtree
) -> list[TextLine]:
    """The text of the lines that hold any. `up` is from `way_up`, and `walls` holds outlines on the sheet."""
    boxes = [box for box in found if box.length_px < MOST_LINE_HEIGHTS * box.height_px]
    ways = [sorted(_ways(box), key=lambda way: _turn_cost(way, up)) for box in boxes]
    attempts = [[first] for first in _attempt(reader, [way[0] for way in ways])]
    unsure = [i for i, (first,) in enumerate(attempts) if _is_unsure(first, len(ways[i]))]

    def try_too(lines: Sequence[tuple[int, TextLine]]) -> None:
        for (i, _), attempt in zip(lines, _attempt(reader, [line for _, line in lines]), strict=True):
            attempts[i].append(attempt)

    def other_ways(indices: Iterable[int], turns: Container[int]) -> list[tuple[int, TextLine]]:
        return [(i, way) for i in indices for way in ways[i][1:] if _quarters(way) in turns]

    def best() -> Iterator[_Attempt]:
        return (max(tried, key=lambda a: a.merit - _turn_cost(a.line, up)) for tried in attempts)

    longer = [(i, _longer(first.line)) for i, (first,) in enumerate(attempts) if _may_be_clipped(first)]
    if len(attempts) - len(unsure) < SETTLING_LINES:
        try_too(other_ways(unsure, TURNS) + longer)
    else:
        turns = TURNS - {(up + 2) % 4}
        # The reader makes out a known word even upside down, though less surely.
        doubted = (
            i for i, (first,) in enumerate(attempts) if min(first.merit, first.reading.confidence) < SURE
        )
        try_too(other_ways((i for i in doubted if len(ways[i]) == 2), turns) + longer)
        try_too(other_ways((i for i in unsure if len(ways[i]) > 2), turns & _turns_of_words(best())))
    legible = (a for a in best() if a.merit and a.reading.confidence >= LEAST_CONFIDENCE)
    return _mend_words(
        [
            label
            for a in legible
            for label in labels_in(a.line, a.reading, _zoom(a.line) * _squeeze(a.line), walls)
        ]
    )


def _turns_of_words(attempts: Iterable[_Attempt]) -> set[int]:
    counts = Counter(
        _quarters(a.line) for a in attempts if a.merit >= SURE and len(a.reading.text) >= WORD_LETTERS
    )
    return {turn for turn, count in counts.items() if count >= LEAST_TURN_SHARE * counts[(turn + 2) % 4]}


def read_upright(reader: InkReader, boxes: Sequence[TextLine]) -> list[TextLine]:
    """The text of lines whose way up is known."""
    return [
        replace(attempt.line, text=attempt.reading.text.strip(), confidence=attempt.reading.confidence)
        for attempt in _attempt(reader, boxes)
        if attempt.reading.confidence >= LEAST_CONFIDENCE
    ]


def _mend_words(lines: list[TextLine]) -> list[TextLine]:
    """Some letters differ from their capitals only in size, which a short word does not show: wC."""
    words = [word for line in lines for word in re.findall(r"[^\W\d_]{2,}", line.text) if len(word) < 5]
    is_in_capitals = 2 * sum(word.isupper() for word in words) >= len(words)

    def mend(match: re.Match[str]) -> str:
        word = match[0]
        # The slash that ends the first line of "KPH/ WC".
        if word.endswith("I") and len(word) > 2 and term_in(word[:-1]) and not term_in(word):
            return f"{word[:-1]}/"
        is_ambiguous = all(letter.isupper() or letter in SAME_AS_CAPITALS for letter in word)
        has_later_capital = word[1:] != word[1:].lower()
        return (
            word.upper()
            if is_ambiguous and (has_later_capital or (is_in_capitals and word.islower()))
            else word
        )

    return [replace(line, text=re.sub(r"\b[^\W\d_]+\b", mend, line.text)) for line in lines]


def _is_unsure(attempt: _Attempt, way_count: int) -> bool:
    is_short_word = way_count > 2 and not attempt.reading.text.isdigit()
    return attempt.merit < SURE + (MEANING_BONUS / 2 if is_short_word else 0)


def way_up(reader: InkReader, boxes: Sequence[TextLine]) -> int:
    """How many quarter turns clockwise most of the sheet's text stands at."""
    # Words of middling length are the cheapest that read one way only.
    sample = sorted(boxes, key=lambda box: abs(box.length_px / box.height_px - 5))[:SAMPLE_LINES]
    ways = [(i, way) for i, box in enumerate(sample) for way in _ways(box)]
    attempts = _attempt(reader, [way for _, way in ways])
    votes = [0.1, 0.0, 0.0, 0.0]
    for index in range(len(sample)):
        *_, second, first = sorted(
            (attempt for (i, _), attempt in zip(ways, attempts, strict=True) if i == index),
            key=lambda a: a.merit,
        )
        if first.reading.confidence > 0.8:
            # Figures alone are mostly dimensions, which run both ways on an upright sheet.
            weight = 1 if re.search("[A-Za-z]", first.reading.text) else 0.3
            votes[_quarters(first.line)] += weight * min(first.merit - second.merit, 0.3)
    return votes.index(max(votes))


def _ways(box: TextLine) -> list[TextLine]:
    ways = [box]
    if box.length_px < SQUARISH * BOX_HEIGHT * box.height_px:
        across = {"length_px": box.height_px * BOX_HEIGHT, "height_px": box.length_px / BOX_HEIGHT}
        ways.append(TextLine("", box.x_px, box.y_px, angle=box.angle + math.pi / 2, **across))
    return [replace(way, angle=cmath.phase(way.direction * sign)) for way in ways for sign in (1, -1)]


def _may_be_clipped(attempt: _Attempt) -> bool:
    """The finder often clips a word that touches a line. Figures are left, since a line reads as a 1."""
    text = attempt.reading.text.strip()
    return text.isalpha() and (len(text) == 1 or attempt.merit < SURE)


def _longer(line: TextLine) -> TextLine:
    return replace(line, length_px=line.length_px + 1.5 * line.height_px)


def _quarters(line: TextLine) -> int:
    return round(line.angle / (math.pi / 2)) % 4


def _turn_cost(line: TextLine, up: int) -> float:
    return TURN_COSTS[(_quarters(line) - up) % 4]


def _zoom(line: TextLine) -> float:
    return LINE_HEIGHT_PX / (BOX_HEIGHT * line.height_px)


def _squeeze(line: TextLine) -> float:
    return SQUEEZE if line.length_px > LEAST_SQUEEZED * line.height_px else 1.0


def _attempt(reader: InkReader, lines: Sequence[TextLine]) -> list[_Attempt]:
    strips = [
        reader.strip(line, (round(line.length_px * _zoom(line)), LINE_HEIGHT_PX), _zoom(line), STROKE_PX)
        for line in lines
    ]
    narrowed = [
        np.asarray(cv2.resize(strip, None, fx=_squeeze(line), fy=1), np.uint8)
        for line, strip in zip(lines, strips, strict=True)
    ]
    return [_Attempt(*pair) for pair in zip(lines, map(respelt, read_strips(narrowed)), strict=True)]


def respelt(reading: Reading) -> Reading:
    """Where the reader wavers over a letter, take the one that makes an unknown word a term."""
    text, places = reading.text, reading.places
    # A last I is kept, since it may be the slash of "WC/".
    for index, letter in (rival for rival in reading.rivals if rival[1] or text[rival[0] :] != "I"):
        for word in re.finditer(r"[^\W_]{3,}", text):
            start, end = word.span()
            other = f"{text[start:index]}{letter}{text[index + 1 : end]}"
            if start <= index < end and other.isalpha() and is_listed(other) and not is_listed(word[0]):
                kept = places if letter else (*places[:index], *places[index + 1 :])
                return Reading(f"{text[:start]}{other}{text[end:]}", reading.confidence, kept)
    return reading
