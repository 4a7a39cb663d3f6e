"""What a sheet of paper holds, in millimetres with y up."""

from collections.abc import Iterator
from dataclasses import dataclass

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

MARGIN_MM = 12.0
TEXT_MM = 2.8
INK = "#22272b"


@dataclass(frozen=True)
class Style:
    fill: str | None
    stroke: str | None
    width_mm: float = 0.13


@dataclass(frozen=True)
class Mark:
    shape: BaseGeometry
    style: Style
    kind: str = ""
    """Empty for what is not part of the building."""
    id: str = ""


@dataclass(frozen=True)
class Text:
    text: str
    x_mm: float
    y_mm: float
    """Of the baseline."""
    size_mm: float = TEXT_MM
    centred: bool = False


@dataclass(frozen=True)
class Sheet:
    title: str
    width_mm: float
    height_mm: float
    ratio: int
    """100 for 1:100."""
    marks: list[Mark]
    texts: list[Text]


def runs(shape: BaseGeometry) -> Iterator[tuple[list[list[float]], bool]]:
    """The points of each line or ring of a shape, and whether it is closed."""
    for part in getattr(shape, "geoms", [shape]):
        if isinstance(part, Polygon):
            yield from (
                (shapely.get_coordinates(ring)[:-1].tolist(), True) for ring in shapely.get_rings(part)
            )
        elif part.length:
            yield shapely.get_coordinates(part).tolist(), False
