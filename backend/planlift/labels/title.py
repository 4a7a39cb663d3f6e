"""A floor's name, from the titles on its sheet."""

import re
from collections.abc import Sequence
from statistics import median

import shapely

from planlift.labels.figures import stated_ratio, take_area
from planlift.labels.search import plan_outline
from planlift.labels.stamps import room_indices
from planlift.labels.terms import names_a_floor
from planlift.model.floor import Floor
from planlift.sheets.text import TextLine

# Longer lines are notes and addresses.
MOST_TITLE_WORDS = 7
# "Plan du Rez de Chaussée" and "Ground Floor Plan" are titles of drawings. The rest names the floor.
_DRAWING_WORDS = re.compile(
    r"^(?:(?:vue en )?plan (?:du |des |de l['\u2019] ?|de |of (?:the )?)|grundriss |plano de )| plan$",
    re.IGNORECASE,
)
# A title often ends with its scale: "M 1:100", "(1:50 @ A3)" or "scale 1/8" = 1'-0"".
_SCALE_NOTE = re.compile(
    r"[\s,(\u2013\u2014-]*"
    r"(?:\b(?:scale|[eé]ch(?:elle)?|esc(?:ala)?|ma(?:ß|ss)stab|skala|mål|mk|m)[.: ]*)?"
    r"(?<!\d)(?:1 ?[:/] ?\d{2,4}|\d[\d/]* ?[\"\u201d\u2033] ?=).*",
    re.IGNORECASE,
)
# Titles within this share of the largest one's height are its equals.
SAME_SIZE = 0.85


def floor_title(floor: Floor, text: Sequence[TextLine], others: Sequence[Floor]) -> str:
    """The largest title that names a floor and is nearer to this one than to the others. Else empty."""
    titles = [line for line in text if is_title(line.text)]
    outline, rivals = plan_outline(floor), [plan_outline(other) for other in others]
    rooms = room_indices(floor, [line.middle for line in titles])
    usual_px = median([line.height_px for line in text] or [0])
    own = []
    for line, room in zip(titles, rooms, strict=True):
        place = shapely.Point(line.x_px, line.y_px)
        # Among the rooms, "attic" in ordinary letters is a label.
        stands_out = not place.within(outline) or line.height_px * SAME_SIZE > usual_px
        is_nearest = all(place.distance(outline) <= place.distance(rival) for rival in rivals)
        if room is None and stands_out and is_nearest:
            own.append((place.distance(outline), line))
    if not own:
        return ""
    largest_px = max(line.height_px for _, line in own)
    _, title = min(
        (pair for pair in own if pair[1].height_px >= SAME_SIZE * largest_px), key=lambda pair: pair[0]
    )
    return " ".join(_DRAWING_WORDS.sub("", _without_scale(title.text)).replace(":", " ").split())


def _without_scale(text: str) -> str:
    note = _SCALE_NOTE.search(text)
    return (text[: note.start()] if note and note.start() and stated_ratio(note[0]) else text).strip()


def is_title(text: str) -> bool:
    text = _without_scale(text)
    is_bare_heading = re.fullmatch(r"(?i)floor ?plan|(?:level|floor|etage):?", text.strip())
    is_short = len(text.split()) <= MOST_TITLE_WORDS
    return names_a_floor(text) and is_short and not is_bare_heading and take_area(text)[0] is None
