"""The network's two read-outs for one image, written so that they trace to a lean graph at any size.

Torchvision's own inference decodes every anchor before it ranks them. This drops weak ones first.
"""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional
from torchvision.ops import nms, roi_align

from planlift.detection.detector import LEAST_PIXELS_PER_METRE, MASK_SIDE, MOST_PIXELS_PER_METRE, Label
from training import network
from training.network import PYRAMID_STRIDES, Network

# Logits are clipped to this, so that their exponentials stay finite.
LOGIT_LIMIT = 60.0
# Training keeps proposals that overlap by 0.7. Those add nothing here, and pooling them is slow.
MOST_PROPOSAL_OVERLAP = 0.5
# Along each side. Training takes two, which is four times the work for much the same answer.
SAMPLES_PER_BIN = 1


def _to_bytes(shares: Tensor) -> Tensor:
    return (shares * 255 + 0.5).to(torch.uint8)


class DenseReadout(nn.Module):
    """From an image to its maps, then the levels of its pyramid."""

    def __init__(self, model: Network) -> None:
        super().__init__()
        self.trunk = model.trunk

    def forward(self, image: Tensor) -> tuple[Tensor, ...]:
        dense, pyramid = self.trunk(image.permute(2, 0, 1)[None].float() * (1 / 255))
        # Written out, because ONNX Runtime's softmax transposes its input unless classes come last.
        odds = dense.lines.clamp(-LOGIT_LIMIT, LOGIT_LIMIT).exp().reshape(network.LINE_CLASSES, -1)
        shares = (odds[1:] * (255 / odds.sum(0, keepdim=True)) + 0.5).to(torch.uint8)
        lines = functional.pixel_shuffle(shares.reshape(1, -1, *dense.lines.shape[2:]), 2)

        regions, direction, scale = dense.fields.split([3, 2, 1], 1)
        least = math.log(LEAST_PIXELS_PER_METRE / network.UNIT_PIXELS_PER_METRE)
        span = math.log(MOST_PIXELS_PER_METRE / LEAST_PIXELS_PER_METRE)
        measures = torch.cat([direction * 0.5 + 0.5, (scale - least) * (1 / span)], 1).clamp(0, 1)
        # Regions are traced, so they are enlarged smoothly. Measures are only averaged.
        blocky = functional.interpolate(_to_bytes(measures), scale_factor=2.0)
        return torch.cat([lines, _smooth(regions), blocky, _smooth(dense.places)], 1)[0], *pyramid


def _smooth(logits: Tensor) -> Tensor:
    shares = logits.sigmoid() * 255 + 0.5
    enlarged: Tensor = functional.interpolate(shares, scale_factor=2.0, mode="bilinear")
    return enlarged.to(torch.uint8)


class InstanceReadout(nn.Module):
    """From the levels of a pyramid to boxes, labels, scores and masks."""

    def __init__(self, model: Network) -> None:
        super().__init__()
        self.rpn, self.heads = model.rpn, model.heads

    def forward(self, *pyramid: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        height, width = (torch.as_tensor(side) for side in pyramid[0].shape[2:])
        limits = torch.stack([width, height, width, height]).float() * PYRAMID_STRIDES[0]
        found = [self._propose(level, features, limits) for level, features in enumerate(pyramid)]
        proposals, objectness = (torch.cat(part) for part in zip(*found, strict=True))
        # One spare box goes through each head, since ONNX Runtime cannot pool or convolve an empty batch.
        spare = torch.tensor([[0.0, 0.0, 1.0, 1.0]])
        proposals = proposals[_best(objectness, network.PROPOSALS)]
        pooled = _pool(pyramid, torch.cat([proposals, spare]), 7)
        logits, deltas = self.heads.box_predictor(self.heads.box_head(pooled))

        scores, labels = logits[:-1].softmax(1).max(1)
        kept = torch.nonzero((labels > 0) & (scores > network.LEAST_DETECTION_SCORE))[:, 0]
        scores, labels = scores[kept], labels[kept]
        deltas = deltas.reshape(-1, 4)[kept * (len(Label) + 1) + labels]
        boxes = _move(proposals[kept], deltas / torch.tensor(self.heads.box_coder.weights), limits)
        # Classes are set apart on the plane, so that one pass suppresses within each class.
        kept = nms(boxes + labels[:, None].float() * (limits.max() + 1), scores, self.heads.nms_thresh)
        kept = kept[: network.DETECTIONS]
        boxes, labels, scores = boxes[kept], labels[kept], scores[kept]

        logits = self.heads.mask_predictor(
            self.heads.mask_head(_pool(pyramid, torch.cat([boxes, spare]), 14))
        )
        rows = torch.arange(labels.shape[0]) * (len(Label) + 1) + labels
        return boxes, labels, scores, _to_bytes(logits.reshape(-1, MASK_SIDE, MASK_SIDE)[rows].sigmoid())

    def _propose(self, level: int, features: Tensor, limits: Tensor) -> tuple[Tensor, Tensor]:
        (logits,), (deltas,) = self.rpn.head([features])
        width, cells = features.shape[3], features.shape[2] * features.shape[3]
        logits = logits.reshape(-1)
        least = math.log(network.LEAST_PROPOSAL_SCORE / (1 - network.LEAST_PROPOSAL_SCORE))
        chosen = torch.nonzero(logits >= least)[:, 0]
        chosen = chosen[_best(logits[chosen], network.PROPOSALS_PER_LEVEL)]
        shape, cell = torch.div(chosen, cells, rounding_mode="trunc"), torch.fmod(chosen, cells)
        x, y = torch.fmod(cell, width), torch.div(cell, width, rounding_mode="trunc")
        centres = torch.stack([x, y, x, y], 1).float() * PYRAMID_STRIDES[level]
        anchors = self.rpn.anchor_generator.cell_anchors[level][shape] + centres
        deltas = deltas.reshape(-1)[(shape[:, None] * 4 + torch.arange(4)) * cells + cell[:, None]]
        boxes, scores = _move(anchors, deltas, limits), logits[chosen].sigmoid()
        kept = nms(boxes, scores, MOST_PROPOSAL_OVERLAP)
        return boxes[kept], scores[kept]


def _best(scores: Tensor, most: int) -> Tensor:
    return scores.argsort(descending=True)[:most]


def _move(boxes: Tensor, deltas: Tensor, limits: Tensor) -> Tensor:
    """Shift and stretch boxes as Faster R-CNN encodes it, and keep them within the image."""
    sizes = boxes[:, 2:] - boxes[:, :2]
    centres = boxes[:, :2] + sizes * (deltas[:, :2] + 0.5)
    halves = sizes * deltas[:, 2:].clamp(max=math.log(1000 / 16)).exp() * 0.5
    return torch.minimum(torch.cat([centres - halves, centres + halves], 1).clamp(min=0), limits)


def _pool(pyramid: tuple[Tensor, ...], boxes: Tensor, side: int) -> Tensor:
    """Pool each box from the level that suits its size, as MultiScaleRoIAlign does."""
    areas = (boxes[:, 2] - boxes[:, 0]) * (boxes[:, 3] - boxes[:, 1])
    levels = sum((areas >= (network.CANONICAL_BOX_PX * factor) ** 2).long() for factor in (0.5, 1, 2))
    regions = torch.cat([torch.zeros_like(boxes[:, :1]), boxes], 1)
    members = [torch.nonzero(torch.as_tensor(levels) == level)[:, 0] for level in range(len(pyramid))]
    pooled = [
        roi_align(features, regions[chosen], side, 1 / stride, sampling_ratio=SAMPLES_PER_BIN)
        for features, chosen, stride in zip(pyramid, members, PYRAMID_STRIDES, strict=True)
    ]
    return torch.cat(pooled)[torch.cat(members).argsort()]
