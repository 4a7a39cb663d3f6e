"""Truth from GeoJSON polygons in a drawing's pixels, as the `pixels` format writes them."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import median
from typing import Annotated

import msgspec
import shapely
from shapely.geometry.base import BaseGeometry

from planlift.detection.detector import Map
from planlift.detection.sharpen import GAP_MAPS
from planlift.errors import UnreadableFile
from planlift.model.affine import Affine
from planlift.model.elements import OpeningKind
from planlift.model.plane import polygon_parts
from training.examples.truth import Truth
from training.plans.figures import corners_of

# With no stated scale, the usual door's symbol is taken to be this long.
USUAL_DOOR_SYMBOL_M = 1.0
# Outlines that were traced by eye stand this far from the ones that they should touch.
LOOSE_M = 0.08
LEAST_SWEEP_M2 = 0.08


@dataclass(frozen=True)
class _Properties:
    kind: str


@dataclass(frozen=True)
class _Feature:
    properties: _Properties
    geometry: msgspec.Raw


@dataclass(frozen=True)
class _Collection:
    features: list[_Feature]
    px_per_m: Annotated[float, msgspec.Meta(gt=0)] | None = None


def outlined_truth(data: bytes) -> tuple[Truth, Affine]:
    """The truth, and the transform from its metres to the drawing's pixels."""
    kinds: dict[str, list[BaseGeometry]] = defaultdict(list)
    try:
        collection = msgspec.json.decode(data, type=_Collection)
        for feature in collection.features:
            shape = shapely.make_valid(shapely.from_geojson(bytes(feature.geometry)), method="structure")
            kinds[feature.properties.kind] += [shape] if shape.area else []
    except (msgspec.DecodeError, shapely.errors.GEOSException) as error:
        raise UnreadableFile(f"This is not GeoJSON whose features each have a `kind`: {error}.") from error
    if not (collection.px_per_m or kinds["door"]):
        raise UnreadableFile("It has no doors to tell its scale by. Add `px_per_m` beside `features`.")
    scale = (
        collection.px_per_m or median(abs(_long_side(door)) for door in kinds["door"]) / USUAL_DOOR_SYMBOL_M
    )
    to_sheet = Affine.stretch(scale, -scale)
    in_metres = {kind: [*map(to_sheet.inverse().geometry, shapes)] for kind, shapes in kinds.items()}
    return _truth(defaultdict(list, in_metres)), to_sheet


def _long_side(shape: BaseGeometry) -> complex:
    first, second, *_ = corners_of(shape).tolist()
    return complex(second - first)


def _truth(kinds: dict[str, list[BaseGeometry]]) -> Truth:
    truth = Truth()
    walls, rooms = shapely.union_all(kinds["wall"]), shapely.union_all(kinds["room"])
    if not rooms.is_empty:
        # Grown to about the axes of the walls, which closes the gaps between rooms.
        truth.regions.append(
            (Map.INSIDE, rooms.buffer(0.3, join_style="mitre").buffer(-0.15, join_style="mitre"))
        )
    for stair in kinds["stair"]:
        truth.add_stair(stair)
    for kind in OpeningKind:
        for symbol in kinds[kind.value]:
            gap = _gap(symbol, walls, rooms) if kind in (OpeningKind.DOOR, OpeningKind.WINDOW) else symbol
            rest = symbol.difference(gap).buffer(-LOOSE_M / 2).buffer(LOOSE_M / 2, join_style="mitre")
            sweeps = polygon_parts(rest, LEAST_SWEEP_M2)
            truth.add_gap(GAP_MAPS[kind], gap, _long_side(gap), sweeps)
    for wall in kinds["wall"]:
        truth.lines.append((Map.WALL, wall))
        truth.add_wall_piece(wall, _long_side(wall))
    for column in kinds["column"]:
        truth.add_column(column)
    return truth


def _gap(symbol: BaseGeometry, walls: BaseGeometry, rooms: BaseGeometry) -> BaseGeometry:
    """The part of a symbol that lies in the wall: the band along the side that has wall at both its ends."""
    corners = corners_of(symbol).tolist()
    # A door in a corner may have no such side, and then its gap is what no room covers.
    best, best_m = next(iter(polygon_parts(symbol.difference(rooms))), symbol), 0.0
    for index in range(4):
        start, end, far = corners[index - 2], corners[index - 1], corners[index]
        along = (end - start) / abs(end - start)
        jambs = [
            walls.intersection(shapely.LineString([(p.real, p.imag) for p in (at, at + far - end)]))
            for at in (start - along * LOOSE_M, end + along * LOOSE_M)
        ]
        thinner = min(jambs, key=lambda jamb: jamb.length)
        # Jambs as long as the gap is wide are two walls that the symbol lies between, sideways on.
        if best_m < thinner.length < 0.8 * abs(end - start):
            reach = along * (abs(end - start) + 2 * LOOSE_M)
            points = [
                (x + k * reach.real, y + k * reach.imag)
                for x, y in shapely.get_coordinates(thinner)
                for k in (-1, 1)
            ]
            band = symbol.intersection(shapely.MultiPoint(points).convex_hull)
            if band.area:
                best, best_m = band, thinner.length
    return best
