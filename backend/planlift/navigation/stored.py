"""A floor's graph as bytes. Unlike a pickle, they are safe to read from a database or a backup."""

import io
from typing import Any

import msgspec
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from planlift.navigation.floor_graph import FloorGraph


def dump_graph(graph: FloorGraph) -> bytes:
    return msgspec.msgpack.encode(graph, enc_hook=_to_bytes)


def load_graph(data: bytes) -> FloorGraph:
    return msgspec.msgpack.decode(data, type=FloorGraph, dec_hook=_from_bytes)


def _to_bytes(value: Any) -> bytes:
    if isinstance(value, BaseGeometry):
        return value.wkb
    np.save(file := io.BytesIO(), value, allow_pickle=False)
    return file.getvalue()


def _from_bytes(kind: type, data: bytes) -> Any:
    return shapely.from_wkb(data) if kind is BaseGeometry else np.load(io.BytesIO(data))
