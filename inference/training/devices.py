"""Times the network on a GPU, and compares its answers there with the CPU's."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from planlift.errors import PlanliftError
from training.examples.stream import example_stream
from training.network import load_network
from training.readout import DenseReadout, InstanceReadout

# A house takes a glance, an upright view and a diagonal one: their sides, and whether with instances.
HOUSE = ((640, False), (640, True), (896, True))
PLANS = 4
ROUNDS = 10


@dataclass(frozen=True)
class Comparison:
    plans_per_second: float
    largest_map_difference: int
    """Of 255."""
    instances: tuple[int, int]
    """On the CPU, then on the other device."""
    largest_box_difference_px: float


def compare(weights: Path, device: str) -> Comparison:
    """In full precision on both."""
    if device.startswith("cuda") and not torch.cuda.is_available():
        raise PlanliftError("torch finds no GPU. It needs an NVIDIA driver, and a CUDA build of torch.")
    torch.backends.cudnn.allow_tf32 = False
    quarters = np.stack([example.image for example in islice(example_stream(1), 4 * PLANS)])
    sheets = [
        torch.from_numpy(np.vstack([np.hstack([a, b]), np.hstack([c, d])]))
        for a, b, c, d in np.split(quarters, PLANS)
    ]
    views = [(sheet[:side, :side], instances) for sheet in sheets for side, instances in HOUSE]
    here, there = _reader(weights, "cpu"), _reader(weights, device)
    pairs = [(here(*view), there(*view)) for view in views]
    began = time.perf_counter()
    for view in views * ROUNDS:
        there(*view)
    seconds = time.perf_counter() - began
    boxes = [(ours[1], theirs[1]) for ours, theirs in pairs if ours[1:]]
    return Comparison(
        PLANS * ROUNDS / seconds,
        max(int((ours[0].int() - theirs[0].int()).abs().max()) for ours, theirs in pairs),
        (sum(len(ours) for ours, _ in boxes), sum(len(theirs) for _, theirs in boxes)),
        max(float(torch.cdist(ours, theirs, p=torch.inf).amin(1).max()) for ours, theirs in boxes),
    )


def _reader(weights: Path, device: str) -> Callable[[Tensor, bool], list[Tensor]]:
    network = load_network(weights).to(device)
    anchors = network.rpn.anchor_generator
    anchors.cell_anchors = [level.to(device) for level in anchors.cell_anchors]
    dense, found = DenseReadout(network), InstanceReadout(network)

    def read(image: Tensor, instances: bool) -> list[Tensor]:
        with torch.no_grad(), torch.device(device):
            maps, *pyramid = dense(image.to(device))
            return [answer.cpu() for answer in (maps, *(found(*pyramid) if instances else ()))]

    return read
