"""Writes the network as the one ONNX graph that ONNX Runtime and Triton both serve."""

import hashlib
import io
import warnings
from itertools import islice
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import GraphProto, ModelProto, TensorProto, helper, numpy_helper
from safetensors.torch import save

from planlift.detection.detector import MASK_SIDE, Map
from planlift.runtime import InferenceSession
from training.examples.stream import example_stream
from training.network import PYRAMID_STRIDES, Network, stored_weights
from training.quantise import Inputs, quantised
from training.readout import DenseReadout, InstanceReadout

SHIPPED_MODEL = Path(__file__).parents[1] / "repository/planlift/1/model.onnx"

# Old enough for the ONNX Runtime inside any recent Triton.
OPSET = 17
IR_VERSION = 8
HASH_BYTES = 6
# Enough to meet each family of drawing styles.
CALIBRATION_PICTURES = 32
LEVELS = [f"level_{stride}" for stride in PYRAMID_STRIDES]
INSTANCE_OUTPUTS = {
    "boxes": (TensorProto.FLOAT, [4]),
    "labels": (TensorProto.INT64, []),
    "scores": (TensorProto.FLOAT, []),
    "masks": (TensorProto.UINT8, [MASK_SIDE, MASK_SIDE]),
}


def export(network: Network, path: Path, *, quantise: bool = True) -> str:
    """Write the graph, and return the hash that it names its weights by."""
    pictures = [{"image": example.image} for example in islice(example_stream(0), CALIBRATION_PICTURES)]
    dense = _trace(DenseReadout(network), pictures[0], [0, 1], ["maps", *LEVELS])
    session = InferenceSession(dense.SerializeToString())
    pyramids = [dict(zip(LEVELS, session.run(LEVELS, picture), strict=True)) for picture in pictures]
    instances = _trace(InstanceReadout(network), pyramids[0], [2, 3], list(INSTANCE_OUTPUTS))
    if quantise:
        dense, instances = quantised(dense, pictures), quantised(instances, pyramids)
    digest = hashlib.sha256(save(stored_weights(network))).digest()[:HASH_BYTES]

    choice = helper.make_node(
        "If",
        ["with_instances"],
        list(INSTANCE_OUTPUTS),
        then_branch=_branch(instances.graph),
        else_branch=_no_instances(),
    )
    graph = helper.make_graph(
        [*dense.graph.node, choice, _constant("weights", np.frombuffer(digest, np.uint8))],
        "planlift",
        [
            helper.make_tensor_value_info("image", TensorProto.UINT8, ["height", "width", 3]),
            helper.make_tensor_value_info("with_instances", TensorProto.BOOL, [1]),
        ],
        [
            helper.make_tensor_value_info("maps", TensorProto.UINT8, [len(Map), "height", "width"]),
            *_instance_outputs(""),
            helper.make_tensor_value_info("weights", TensorProto.UINT8, [HASH_BYTES]),
        ],
        dense.graph.initializer,
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)], ir_version=IR_VERSION)
    onnx.checker.check_model(model)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(model.SerializeToString())
    partial.replace(path)
    return digest.hex()


def _trace(module: torch.nn.Module, inputs: Inputs, free_axes: list[int], outputs: list[str]) -> ModelProto:
    written = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.eval(),
            tuple(map(torch.from_numpy, inputs.values())),
            written,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=dict.fromkeys(inputs, free_axes),
            opset_version=OPSET,
            dynamo=False,
        )
    return onnx.load_from_string(written.getvalue())


def _branch(instances: GraphProto) -> GraphProto:
    """The graph under names of its own, reading the pyramid from the graph around it."""
    renamed = onnx.compose.add_prefix_graph(instances, "found/", rename_inputs=False)
    return helper.make_graph(renamed.node, "instances", [], _instance_outputs("found/"), renamed.initializer)


def _no_instances() -> GraphProto:
    nodes = [
        _constant(f"none/{name}", np.zeros((0, *shape), helper.tensor_dtype_to_np_dtype(kind)))
        for name, (kind, shape) in INSTANCE_OUTPUTS.items()
    ]
    return helper.make_graph(nodes, "no_instances", [], _instance_outputs("none/"))


def _instance_outputs(prefix: str) -> list[onnx.ValueInfoProto]:
    return [
        helper.make_tensor_value_info(prefix + name, kind, ["count", *shape])
        for name, (kind, shape) in INSTANCE_OUTPUTS.items()
    ]


def _constant(name: str, values: np.ndarray) -> onnx.NodeProto:
    return helper.make_node("Constant", [], [name], value=numpy_helper.from_array(values))
