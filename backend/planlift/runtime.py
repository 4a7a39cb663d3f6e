"""ONNX Runtime, set up in one way for every network that runs in this process."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import cv2

# ONNX Runtime reads this as it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime
from onnxruntime import InferenceSession, SessionOptions

__all__ = ["InferenceSession", "open_session", "overlapped", "usable_cpus"]

# While one input is on its way to a network or back, another is being read. More would only take memory.
RUNS_AT_ONCE = 2


def open_session(path: Path, threads: int | None = None) -> InferenceSession:
    """Each run takes so many threads, or else one for each processor."""
    options = SessionOptions()
    options.intra_op_num_threads = threads or usable_cpus()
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


def overlapped[A, B](run: Callable[[A], B], inputs: Iterable[A], at_once: int = RUNS_AT_ONCE) -> Iterator[B]:
    """Like `map`, for work that is mostly a network's."""
    with ThreadPoolExecutor(at_once) as pool:
        yield from pool.map(run, inputs)


def usable_cpus() -> int:
    """How many processors this process may use. Unlike ONNX Runtime, OpenCV heeds a container's limit."""
    return cv2.getNumberOfCPUs()
