"""The figures that plans print: areas, room sizes, dimensions and scale ratios."""

import re

from planlift.labels.lengths import FOOT_M, NUMBER, length_with_unit, parse_number, plain_text

# OCR often reads a raised 2 as a quote or a question mark, or drops it.
_SQUARE_METRES = r"m ?\^?22?|m[?*°'\"z]|sq\.? ?m(?:et(?:er|re)s?)?\.?|qm|kvm|mq"
_SQUARE_FEET = r"s\.?f\.?|sq\.? ?f(?:ee)?t\.?|ft ?\^?2|square feet"
_AREA = re.compile(
    r"(?:\b(?:a|s|f|area|ngf|nf|bf|wfl|sup|surface|fl[aä]che)\.? ?[:=] ?|\b(?:ca|approx)\.? ?)?"
    r"(?<![\d.,])(?=\d)(?!0\d)"
    # After a word, "1 120" is more often a room's figure and its area than one number.
    rf"(?P<number>\d+(?:[.,]\d+)*|(?<!\w ){NUMBER}) ?"
    # A speck, or a line that crosses the label, is read as a mark between the figure and its unit.
    rf"(?:(?:['`|.,:_] ?)?(?P<metric>{_SQUARE_METRES})|{_SQUARE_FEET})(?![a-z\d])",
    re.IGNORECASE,
)
# Swiss and German plans often mark a floor area by its letters alone.
_MARKED_AREA = re.compile(r"\b(?:BF|NF|NGF|WFL|Wfl)\.? ?[:=]? ?(\d{1,4}[.,]\d\d?)$")
_RATIO = re.compile(r"(?<![\d.,/])1 ?[:/] ?(\d{2,4})(?![\d/]|[.,]\d)")
_EQUALITY = re.compile(r"(\d[\d /-]*(?:\"|in)|\d+ ?cm) ?= ?(\d+ ?(?:'|ft|m)(?:[ -]*\d+\"?)?)")
_SLOPE = re.compile(r"\b(?:ramp|slope|fall|gradient|pente|gefälle|pendiente|luiska)")
# Other fractions on a sheet are dates, slopes and sheet numbers.
USUAL_RATIOS = frozenset({20, 25, 48, 50, 75, 96, 100, 125, 150, 192, 200, 250, 300, 400, 500, 750, 1000})
# A figure with no unit is metres, centimetres or millimetres.
BARE_UNITS_M = (1.0, 0.01, 0.001)


def take_area(text: str, most_m2: float = 0.0) -> tuple[float | None, str]:
    """The area in square metres that the text states, and the rest of the text.

    `1,250 m²` has a thousands mark if the room can be that large, and otherwise three decimals.
    """
    plain = re.sub(r"(?<=\d)([.,]) (?=\d\d? ?m)", r"\1", plain_text(text))
    plain = _MARKED_AREA.sub(r"\1 m2", plain)
    match = _AREA.search(plain)
    if match is None:
        return None, text
    number = parse_number(match["number"], has_thousands=True)
    if match["metric"] and number and number > most_m2:
        number = parse_number(match["number"])
    rest = f"{plain[: match.start()]} {plain[match.end() :]}".replace("()", "").replace("( )", "")
    return (number * (1 if match["metric"] else FOOT_M**2) if number else None), rest.strip(" :=-,")


def possible_lengths_m(text: str) -> list[float]:
    """What a dimension may mean, in metres. Empty if the text is no dimension."""
    # A dimension line that runs up to its figure is read as dashes. A level has one in front.
    plain = re.sub(r"^-(?=\d{3})|^-(.*)-$|-$", r"\1", plain_text(text).lower()).strip(" .")
    if length_m := length_with_unit(plain):
        return [length_m]
    if not re.fullmatch(NUMBER, plain) or re.match(r"0\d", plain) or not (number := parse_number(plain)):
        return []
    return [number * unit_m for unit_m in (BARE_UNITS_M[:1] if re.search("[.,]", plain) else BARE_UNITS_M)]


def possible_sizes_m(text: str) -> list[tuple[float, float]]:
    """What a room size such as `12'4" x 11'` or `3.5 x 4.2 m` may mean, the shorter side first."""
    sides = re.split(" ?x ?", plain_text(text).lower().strip("()"))
    if len(sides) != 2:
        return []
    if re.fullmatch(NUMBER, sides[0]) and (unit := re.search("[a-z]+$", sides[1])):
        sides[0] += unit[0]
    return [(min(pair), max(pair)) for pair in zip(*map(possible_lengths_m, sides), strict=False)]


def stated_ratio(text: str) -> float | None:
    """How many times larger the building is than its drawing, from `1:200` or `1/8" = 1'-0"`."""
    plain = plain_text(text).lower()
    if _SLOPE.search(plain):
        return None
    if match := _EQUALITY.search(plain):
        on_paper_m, built_m = length_with_unit(match[1]), length_with_unit(match[2])
        return built_m / on_paper_m if on_paper_m and built_m else None
    return next((float(found) for found in _RATIO.findall(plain) if int(found) in USUAL_RATIOS), None)
