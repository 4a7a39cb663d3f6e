"""A slim Mask R-CNN whose feature pyramid also feeds dense heads."""

from pathlib import Path
from typing import NamedTuple

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional
from torchvision.models.detection.anchor_utils import AnchorGenerator
from torchvision.models.detection.faster_rcnn import FastRCNNPredictor, TwoMLPHead
from torchvision.models.detection.image_list import ImageList
from torchvision.models.detection.mask_rcnn import MaskRCNNHeads, MaskRCNNPredictor
from torchvision.models.detection.roi_heads import RoIHeads
from torchvision.models.detection.rpn import RegionProposalNetwork, RPNHead
from torchvision.ops import MultiScaleRoIAlign

from planlift.detection.detector import Label
from planlift.errors import UnreadableFile

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.safetensors")

PYRAMID_STRIDES = (4, 8, 16, 32)
PYRAMID_WIDTH = 64
# Walls are long and thin, so anchors reach far past the usual aspect ratios, and start small.
ANCHOR_SIZES_PX = ((9, 18), (28, 44), (70, 110), (170, 290))
ANCHOR_ASPECTS = (1 / 32, 1 / 8, 1 / 2, 1, 2, 8, 32)
# A box of this size is pooled from the third level of the pyramid.
CANONICAL_BOX_PX = 160
# The scale head answers with the logarithm of pixels a metre over this.
UNIT_PIXELS_PER_METRE = 32.0
# Background, then Map.WALL to Map.PASSAGE.
LINE_CLASSES = 6

# Limits that a crowded tile of 1,024 px stays within.
PROPOSALS_PER_LEVEL = 6000
PROPOSALS = 4000
DETECTIONS = 1000
# Half of all proposals above 0.5 are weaker than this, and they add more false detections than true ones.
LEAST_PROPOSAL_SCORE = 0.75
LEAST_DETECTION_SCORE = 0.5


class Dense(NamedTuple):
    """Raw outputs at half of the image's size."""

    lines: Tensor
    """Logits of each line class for each of the four pixels of a cell, as `pixel_shuffle` orders them."""
    fields: Tensor
    """Map.INSIDE to Map.SCALE: three logits, cosine, sine and scale."""
    places: Tensor
    """Logits of Map.COLUMN to Map.VOID."""


def _convolution(
    inputs: int, outputs: int, size: int = 3, *, stride: int = 1, dilation: int = 1, relu: bool = True
) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, size, stride, dilation * (size // 2), dilation, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True) if relu else nn.Identity())


def _doubled(features: Tensor) -> Tensor:
    doubled: Tensor = functional.interpolate(features, scale_factor=2.0)
    return doubled


class _Residual(nn.Module):
    def __init__(self, width: int, dilation: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _convolution(width, width, dilation=dilation),
            _convolution(width, width, dilation=dilation, relu=False),
        )

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.body(features))


def _stage(inputs: int, width: int, *dilations: int) -> nn.Sequential:
    blocks = (_Residual(width, dilation) for dilation in dilations)
    return nn.Sequential(_convolution(inputs, width, stride=2), *blocks)


class Trunk(nn.Module):
    """From RGB in 0..1 to the dense outputs and the feature pyramid, finest level first."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(_convolution(3, 16, 5, stride=2), _convolution(16, 32))
        self.stages = nn.ModuleList(
            [_stage(32, 48, 1), _stage(48, 96, 1, 1), _stage(96, 144, 1, 2), _stage(144, 176, 1, 2)]
        )
        self.lateral = nn.ModuleList(
            _convolution(width, PYRAMID_WIDTH, 1, relu=False) for width in (48, 96, 144, 176)
        )
        self.smooth = nn.ModuleList(_convolution(PYRAMID_WIDTH, PYRAMID_WIDTH) for _ in PYRAMID_STRIDES)
        self.reduce = _convolution(PYRAMID_WIDTH, 32)
        self.fine = _convolution(32, 32)
        self.lines = nn.Conv2d(32, LINE_CLASSES * 4, 1)
        self.fields = nn.Conv2d(32, 6, 1)
        # Telling a column or a lift from its surroundings takes a wider view than the finest features have.
        self.place_context = nn.Sequential(
            nn.Conv2d(PYRAMID_WIDTH, 48, 3, padding=1), nn.ReLU(inplace=True), nn.Conv2d(48, 3 * 16, 1)
        )
        self.place_detail = nn.Conv2d(32, 3, 1)

    def forward(self, images: Tensor) -> tuple[Dense, list[Tensor]]:
        # Ink is the signal, and zero padding then reads as white paper.
        features = detail = self.stem(1 - images)
        laterals = []
        for stage, lateral in zip(self.stages, self.lateral, strict=True):
            features = stage(features)
            laterals.append(lateral(features))
        pyramid: list[Tensor] = []
        for level, smooth in reversed(list(zip(laterals, self.smooth, strict=True))):
            pyramid.insert(0, smooth(level + _doubled(pyramid[0]) if pyramid else level))
        fine = self.fine(_doubled(self.reduce(pyramid[0])) + detail)
        places = self.place_detail(fine) + functional.pixel_shuffle(self.place_context(pyramid[1]), 4)
        return Dense(self.lines(fine), self.fields(fine), places), pyramid


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.trunk = Trunk()
        anchors = AnchorGenerator(ANCHOR_SIZES_PX, (ANCHOR_ASPECTS,) * len(PYRAMID_STRIDES))
        self.rpn = RegionProposalNetwork(
            anchors,
            RPNHead(PYRAMID_WIDTH, anchors.num_anchors_per_location()[0]),
            fg_iou_thresh=0.6,
            bg_iou_thresh=0.3,
            batch_size_per_image=512,
            positive_fraction=0.5,
            pre_nms_top_n={"training": 400, "testing": PROPOSALS_PER_LEVEL},
            post_nms_top_n={"training": 400, "testing": PROPOSALS},
            nms_thresh=0.7,
        )
        classes = len(Label) + 1
        self.heads = RoIHeads(
            box_roi_pool=_pool(7),
            box_head=TwoMLPHead(PYRAMID_WIDTH * 7 * 7, 384),
            box_predictor=FastRCNNPredictor(384, classes),
            fg_iou_thresh=0.5,
            bg_iou_thresh=0.5,
            batch_size_per_image=384,
            positive_fraction=0.4,
            bbox_reg_weights=None,
            score_thresh=LEAST_DETECTION_SCORE,
            nms_thresh=0.5,
            detections_per_img=DETECTIONS,
            mask_roi_pool=_pool(14),
            mask_head=MaskRCNNHeads(PYRAMID_WIDTH, (64, 64, 64), 1),
            mask_predictor=MaskRCNNPredictor(64, 32, classes),
        )

    def instances(
        self, images: Tensor, pyramid: list[Tensor], targets: list[dict[str, Tensor]] | None = None
    ) -> tuple[list[dict[str, Tensor]], dict[str, Tensor]]:
        """Each image's detections, or in training the losses against the targets."""
        self.rpn.score_thresh = 0.0 if self.training else LEAST_PROPOSAL_SCORE
        features = {str(index): level.float().contiguous() for index, level in enumerate(pyramid)}
        sizes = [(images.shape[-2], images.shape[-1])] * len(images)
        proposals, proposal_losses = self.rpn(ImageList(images, sizes), features, targets)
        detections, detection_losses = self.heads(features, proposals, sizes, targets)
        return detections, proposal_losses | detection_losses


def _pool(side: int) -> MultiScaleRoIAlign:
    levels = [str(index) for index in range(len(PYRAMID_STRIDES))]
    return MultiScaleRoIAlign(levels, side, sampling_ratio=2, canonical_scale=CANONICAL_BOX_PX)


def load_network(path: Path = SHIPPED_WEIGHTS) -> Network:
    network = Network()
    try:
        network.load_state_dict(load_file(path))
    except (SafetensorError, RuntimeError) as error:
        raise UnreadableFile(f"{path} is not this network's weights. Give a weights.safetensors.") from error
    return network.eval()


def stored_weights(network: Network) -> dict[str, Tensor]:
    """Kernels in half precision. Biases and statistics are few, and keep their full range."""
    return {
        name: (tensor.to(torch.float16) if tensor.ndim > 1 else tensor).contiguous().cpu()
        for name, tensor in network.state_dict().items()
    }


def save_network(network: Network, path: Path) -> None:
    """Replace the file in one step, so that it can be read while training goes on."""
    partial = path.with_suffix(".partial")
    save_file(stored_weights(network), partial)
    partial.replace(path)
