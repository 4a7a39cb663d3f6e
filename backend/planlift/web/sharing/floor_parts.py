"""Making what a link serves of one floor. It is free of Django, so that a worker's child can do it."""

from collections.abc import Callable

import msgspec

from planlift.export import glb
from planlift.model.floor import Building
from planlift.navigation.floor_graph import floor_graph
from planlift.navigation.stored import dump_graph
from planlift.web.floors.features import features

type Maker = Callable[[Building], bytes]


def _plan(storey: Building) -> bytes:
    [floor] = storey.floors
    drawn = [each.geojson for each in features(floor).values() if each.kind != "junction"]
    return msgspec.json.encode(
        {"type": "FeatureCollection", "scale_source": floor.scale_source, "features": drawn}
    )


def _graph(storey: Building) -> bytes:
    return dump_graph(floor_graph(storey.floors[0]))


OF_FLOOR: dict[str, Maker] = {"plan": _plan, "model": glb.write, "graph": _graph}
