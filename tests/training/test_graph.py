"""The shipped ONNX graph, against the torch network that it came from and against known drawings."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import pytest
import torch
from torchvision.ops import box_iou

from planlift.detection.detector import Label, Map, pixels_per_metre
from planlift.detection.local import LocalDetector, shipped_model
from planlift.errors import DetectorUnavailable
from training.export import export
from training.network import SHIPPED_WEIGHTS, load_network
from training.readout import MOST_PROPOSAL_OVERLAP, SAMPLES_PER_BIN
from training.sample import DOORS, WINDOWS


@pytest.fixture(scope="module")
def detector():
    return LocalDetector(shipped_model())


@pytest.fixture(scope="module")
def precise(tmp_path_factory):
    path = tmp_path_factory.mktemp("graph") / "precise.onnx"
    export(load_network(), path, quantise=False)
    return LocalDetector(path)


@torch.no_grad()
def test_the_graph_agrees_with_torchvision_in_full_precision(precise, sample_tile):
    tile = sample_tile[:352, :480]
    network, images = load_network(), torch.from_numpy(tile).permute(2, 0, 1)[None] / 255
    network.rpn.nms_thresh = MOST_PROPOSAL_OVERLAP
    network.heads.box_roi_pool.sampling_ratio = network.heads.mask_roi_pool.sampling_ratio = SAMPLES_PER_BIN
    dense, pyramid = network.trunk(images)
    (found,), _ = network.instances(images, pyramid)
    reading = precise.read(tile, instances=True)

    lines = torch.pixel_shuffle(dense.lines, 2).softmax(1)[0, 1:]
    assert np.abs(reading.maps[: Map.INSIDE] - 255 * lines.numpy()).max() < 4
    for first, logits in ((Map.INSIDE, dense.fields[:, :3]), (Map.COLUMN, dense.places)):
        regions = torch.nn.functional.interpolate(logits.sigmoid(), scale_factor=2, mode="bilinear")[0]
        assert np.abs(reading.maps[first : first + 3] - 255 * regions.numpy()).max() < 4
    sure = found["scores"] > 0.9
    overlap, twin = box_iou(found["boxes"][sure], torch.from_numpy(reading.boxes)).max(1)
    assert sure.sum() > 15
    assert overlap.median() > 0.99
    assert overlap.min() > 0.7
    assert reading.labels[twin].tolist() == found["labels"][sure].tolist()
    assert np.abs(reading.masks[twin] - 255 * found["masks"][sure, 0].numpy()).mean() < 2


def assert_reads_alike(detector, precise, tile):
    ours, exact = (each.read(tile, instances=True) for each in (detector, precise))
    for layer in (Map.WALL, Map.DOOR, Map.WINDOW, Map.INSIDE):
        found, wanted = ours.maps[layer] > 127, exact.maps[layer] > 127
        assert (found & wanted).sum() > 0.95 * (found | wanted).sum()
    sure = exact.scores > 0.9
    overlap, twin = box_iou(torch.from_numpy(exact.boxes[sure]), torch.from_numpy(ours.boxes)).max(1)
    assert overlap.median() > 0.95
    assert (ours.labels[twin] == exact.labels[sure]).mean() > 0.95


def test_the_shipped_graph_is_the_shipped_weights_in_8_bits(detector, precise, sample_tile):
    assert detector.weights == precise.weights
    assert_reads_alike(detector, precise, sample_tile)


def test_no_pair_of_8_bit_products_can_overflow():
    """Processors with AVX2 and no VNNI add two products in 16 bits."""
    graph = onnx.load(shipped_model()).graph
    branches = [each.g for node in graph.node if node.op_type == "If" for each in node.attribute]
    tensors = [onnx.numpy_helper.to_array(each) for part in (graph, *branches) for each in part.initializer]
    kernels = [tensor.astype(int) for tensor in tensors if tensor.dtype == np.int8 and tensor.ndim > 1]
    assert sum(kernel.size for kernel in kernels) > 4e6
    assert 2 * 255 * max(abs(kernel).max() for kernel in kernels) < 2**15


def test_own_weights_are_exported_under_their_own_name(precise, sample_tile, tmp_path, monkeypatch):
    network = load_network()
    network.trunk.lines.bias.data += 1
    name = export(network, tmp_path / "own.onnx")
    monkeypatch.setenv("PLANLIFT_MODEL", str(tmp_path / "own.onnx"))
    assert LocalDetector().weights == name != precise.weights
    assert_reads_alike(LocalDetector(), precise, sample_tile)


def test_the_weights_stay_small():
    assert SHIPPED_WEIGHTS.stat().st_size + shipped_model().stat().st_size < 25e6


def test_the_sample_plan_is_read_as_it_was_drawn(detector, sample_tile):
    reading = detector.read(sample_tile, instances=True)
    sure = reading.labels[reading.scores > 0.8].tolist()
    assert sure.count(Label.DOOR) == pytest.approx(len(DOORS), abs=1)
    assert sure.count(Label.WINDOW) == pytest.approx(len(WINDOWS), abs=1)
    wall = reading.maps[Map.WALL] > 200
    assert pixels_per_metre(np.median(reading.maps[Map.SCALE][wall])) == pytest.approx(36, rel=0.15)
    # The slanted wall rises to the right, which with y down is -45 degrees.
    slanted = reading.maps[:, 400:440, 760:800]
    assert np.median(slanted[Map.SIN][slanted[Map.WINDOW] > 128]) < 30


def test_a_crowded_tile_loses_nothing_to_the_limits(detector, sample_tile):
    rooms = sample_tile[48:304, 48:560]
    alone, crowded = (detector.read(tile, instances=True) for tile in (rooms, np.tile(rooms, (4, 2, 1))))

    def whole_doors(reading):
        # A door that the crop cuts looks different once another copy lies beside it.
        corners = reading.boxes[reading.labels == Label.DOOR] % (512, 256, 512, 256)
        return (
            ((corners > 4) & (corners < (508, 252, 508, 252)) & (corners[:, [0]] < corners[:, [2]]))
            .all(1)
            .sum()
        )

    assert whole_doors(crowded) >= 8 * whole_doors(alone) > 30


@pytest.mark.parametrize("shape", [(32, 32), (64, 288)])
@pytest.mark.parametrize("instances", [False, True])
def test_a_blank_tile_holds_nothing(detector, shape, instances):
    reading = detector.read(np.full((*shape, 3), 255, np.uint8), instances=instances)
    assert reading.maps.shape == (len(Map), *shape)
    assert reading.maps[Map.WALL].max() < 128
    assert (reading.boxes.shape, reading.masks.shape) == ((0, 4), (0, 28, 28))


def test_threads_get_their_own_answers(detector, sample_tile):
    tiles = [sample_tile[32:160, left : left + 128] for left in range(0, 512, 128)]
    with ThreadPoolExecutor(4) as pool:
        readings = list(pool.map(lambda tile: detector.read(tile, instances=True), tiles))
    for tile, reading in zip(tiles, readings, strict=True):
        assert np.array_equal(reading.maps, detector.read(tile, instances=False).maps)


def test_an_image_of_the_wrong_size_is_refused(detector):
    with pytest.raises(ValueError, match="multiples of 32"):
        detector.read(np.zeros((40, 64, 3), np.uint8), instances=False)


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(DetectorUnavailable, match=r"absent\.onnx"):
        LocalDetector(tmp_path / "absent.onnx")
