"""Turns a graph's inner layers into 8-bit arithmetic, which halves its time on a CPU."""

import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, numpy_helper
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static
from onnxruntime.quantization.quant_utils import add_pre_process_metadata

type Inputs = Mapping[str, NDArray[Any]]

# These keep full precision. They cost little, and rounding them thickens walls and moves boxes.
PRECISE = (
    "/stem.0/",
    "/lateral.",
    "/lines/",
    "/fields/",
    "/place_",
    "/cls_",
    "/bbox_pred",
    "/mask_fcn_logits",
)
# Each way from zero. With the full 127, sums overflow on processors that have AVX2 and no VNNI.
WEIGHT_STEPS = 64


class _Samples(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, samples: Iterable[Inputs]) -> None:
        self._samples = iter(samples)

    def get_next(self) -> Inputs | None:
        return next(self._samples, None)


def quantised(model: ModelProto, samples: Iterable[Inputs]) -> ModelProto:
    """The samples tell each layer's range. A mean of their extremes wastes no steps on a rare one."""
    nodes = _inner_layers(model.graph.node)
    kernels = {node.input[1] for node in nodes if node.op_type == "Conv"}
    for tensor in model.graph.initializer:
        if tensor.name in kernels:
            tensor.CopyFrom(numpy_helper.from_array(rounded(numpy_helper.to_array(tensor)), tensor.name))
    # Tracing has folded the batch norms, which is all the preparation that is needed.
    add_pre_process_metadata(model)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.onnx"
        quantize_static(
            model,
            path,
            _Samples(samples),
            op_types_to_quantize=sorted({node.op_type for node in nodes}),
            nodes_to_quantize=[node.name for node in nodes],
            per_channel=True,
            reduce_range=True,
            activation_type=QuantType.QUInt8,
            weight_type=QuantType.QInt8,
            extra_options={"CalibMovingAverage": True},
        )
        return onnx.load(path)


def rounded(kernels: NDArray[np.float32]) -> NDArray[np.float32]:
    """Kernels on their channel's steps. Each keeps its sum, so that it answers an even patch as before."""
    weights = kernels.reshape(*kernels.shape[:2], -1)
    step = abs(weights).max((1, 2), keepdims=True, initial=1e-12) / WEIGHT_STEPS
    steps = weights / step
    lower = np.floor(steps)
    raised = np.round((steps - lower).sum(2, keepdims=True))
    nearest_first = (lower - steps).argsort(2).argsort(2)
    return np.asarray((lower + (nearest_first < raised)) * step, np.float32).reshape(kernels.shape)


def _inner_layers(nodes: Iterable[NodeProto]) -> list[NodeProto]:
    """Each convolution and dense layer, and whatever lies between two of them and can stay in bytes."""
    layers, in_bytes = [], set[str]()
    for node in nodes:
        weighs = node.op_type in ("Conv", "Gemm") and not any(name in node.name for name in PRECISE)
        if weighs or (node.op_type in ("Relu", "Add", "Resize") and node.input[0] in in_bytes):
            layers.append(node)
            in_bytes.update(node.output)
    return layers
