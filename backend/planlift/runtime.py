"""ONNX Runtime, set up in one way for every network that runs in this process."""

import os
from functools import cache
from pathlib import Path

import cv2

# ONNX Runtime reads this as it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime
from onnxruntime import InferenceSession, SessionOptions

__all__ = ["InferenceSession", "open_session", "usable_cpus"]


def open_session(path: Path) -> InferenceSession:
    options = SessionOptions()
    options.intra_op_num_threads = usable_cpus()
    # Spinning threads would take the processors from the geometry that runs between tiles.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Images come in every size, and a memory plan for each would take a further block.
    options.enable_mem_pattern = False
    _share_memory()
    options.add_session_config_entry("session.use_env_allocators", "1")
    return InferenceSession(path, options, ["CPUExecutionProvider"])


@cache
def _share_memory() -> None:
    """An arena never shrinks, so the networks take turns in one."""
    arena, plain = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, onnxruntime.OrtMemType.DEFAULT
    memory = onnxruntime.OrtMemoryInfo("Cpu", arena, 0, plain)
    onnxruntime.create_and_register_allocator(memory, onnxruntime.OrtArenaCfg({}))


def usable_cpus() -> int:
    """How many processors this process may use. Unlike ONNX Runtime, OpenCV heeds a container's limit."""
    return cv2.getNumberOfCPUs()
