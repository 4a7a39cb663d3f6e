"""A real Triton server and the network in this process give the same answers."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image, ImageDraw

import planlift
from planlift.detection.detector import Map
from planlift.detection.local import LocalDetector
from planlift.detection.triton import TritonDetector
from planlift.samples import SAMPLE_PLAN


def draw_tile(width, height, room_px=None):
    """A grid of square rooms, each with a door and a window. Without `room_px`, a blank tile."""
    tile = Image.new("RGB", (width, height), "white")
    pen = ImageDraw.Draw(tile)
    if room_px:
        columns, rows = range(24, width - room_px, room_px), range(24, height - room_px, room_px)
        corners = [(x, y) for x in columns for y in rows]
        for x, y in corners:
            pen.rectangle((x - 3, y - 3, x + room_px + 3, y + room_px + 3), outline="black", width=7)
        for x, y in corners:
            hinge, leaf = x + 14, 30
            pen.rectangle((hinge, y - 3, hinge + leaf, y + 3), fill="white")
            pen.line((hinge, y, hinge, y + leaf), fill="black")
            pen.arc((hinge - leaf, y - leaf, hinge + leaf, y + leaf), 0, 90, fill="black")
            pen.rectangle((x - 3, y + 20, x + 3, y + 50), fill="white", outline="black")
    return np.asarray(tile)


@pytest.fixture(scope="module")
def local():
    return LocalDetector()


@pytest.fixture(scope="module")
def remote(triton_url):
    return TritonDetector(triton_url)


def assert_same(actual, expected):
    """Sums may be split among other threads, which can move a value by its last digit."""
    for name, tolerance in {"maps": 1, "masks": 1, "boxes": 0.01, "scores": 1e-4, "labels": 0}.items():
        ours, theirs = getattr(actual, name), getattr(expected, name)
        assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape), name
        np.testing.assert_allclose(ours.astype(float), theirs.astype(float), atol=tolerance, err_msg=name)


@pytest.mark.parametrize(
    ("tile", "instance_counts"),
    [
        pytest.param(draw_tile(256, 256), range(1), id="blank"),
        pytest.param(draw_tile(512, 352, room_px=144), range(10, 200), id="ordinary"),
        # Its answer is larger than gRPC's default limit of 4 MB on a message.
        pytest.param(draw_tile(768, 768, room_px=72), range(150, 10_000), id="crowded"),
    ],
)
def test_tiles_read_the_same(local, remote, tile, instance_counts):
    expected = local.read(tile, instances=True)
    assert len(expected.labels) in instance_counts
    assert_same(remote.read(tile, instances=True), expected)


def test_maps_alone_read_the_same(local, remote):
    tile = draw_tile(352, 352, room_px=144)
    reading = remote.read(tile, instances=False)
    assert len(reading.labels) == 0
    assert reading.maps[Map.WALL].max() > 200
    assert_same(reading, local.read(tile, instances=False))


def test_simultaneous_requests_each_get_their_own_answer(local, remote):
    tiles = [draw_tile(side, 224, room_px=side - 64) for side in (160, 192, 224)]
    with ThreadPoolExecutor(len(tiles)) as pool:
        readings = list(pool.map(lambda tile: remote.read(tile, instances=True), tiles))
    for tile, reading in zip(tiles, readings, strict=True):
        assert_same(reading, local.read(tile, instances=True))


def test_both_name_the_same_weights(local, remote):
    assert remote.weights == local.weights != ""


def test_a_whole_plan_gives_the_same_floor(local, remote):
    sample = SAMPLE_PLAN
    (expected,) = planlift.vectorize(sample, detector=local).floors
    (actual,) = planlift.vectorize(sample, detector=remote).floors

    assert len(expected.rooms) > 1
    assert len(actual.walls) == len(expected.walls)
    assert len(actual.openings) == len(expected.openings)
    assert room_areas(actual) == pytest.approx(room_areas(expected), rel=1e-3)


def room_areas(floor):
    return sorted(room.area_m2 for room in floor.rooms)
