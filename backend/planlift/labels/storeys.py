"""The order of floors, from their titles."""

import re
from collections.abc import Sequence

from planlift.labels.terms import storey_words
from planlift.model.floor import Floor

_FIGURE = re.compile(
    r"(?<![\w.-])(?P<mark>[-\u2212]|[bl](?=\d))?(?P<figure>\d{1,3})(?![.,]?\d)", re.IGNORECASE
)
# A floor with no title is named after its page, whose number is no storey.
_UNTITLED = re.compile(r", page \d+")


def storey(title: str) -> float | None:
    """How high a title puts its floor: 0 for the ground floor, and less for basements.

    Only the order means anything, since countries differ over where the first floor is.
    """
    if _UNTITLED.search(title):
        return None
    kinds, counts = storey_words(title)
    figures = list(_FIGURE.finditer(title))
    counts = counts or [int(match["figure"]) for match in figures]
    if len(set(counts)) > 1:
        return None
    count = counts[0] if counts else None
    if "below" in kinds or any(match["mark"] in ("-", "\u2212", "b", "B") for match in figures):
        return -(count or 1)
    if "mezzanine" in kinds:
        return (count or 0) + 0.5
    # A figure beside these is the drawing's number.
    if fixed := kinds & {"ground", "top"}:
        return 0 if "ground" in fixed else 1000
    return 1 if count is None and "above" in kinds else count


def lowest_first(floors: Sequence[Floor]) -> tuple[Floor, ...]:
    """In the order of their titles, if each names a storey of its own. Otherwise as they come."""
    storeys = {height: floor for floor in floors if (height := storey(floor.name)) is not None}
    return (
        tuple(storeys[height] for height in sorted(storeys)) if len(storeys) == len(floors) else tuple(floors)
    )


def ground_index(floors: Sequence[Floor]) -> int:
    """Which of the floors, lowest first, is the first that is no basement."""
    return next((index for index, floor in enumerate(floors) if (storey(floor.name) or 0) >= 0), 0)
