"""Runs the network on a Triton inference server, over gRPC."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from planlift.detection.detector import GraphDetector
from planlift.errors import DetectorUnavailable

MODEL_NAME = "planlift"
# A tile takes about a second on a CPU. The rest allows for a queue of other workers' tiles.
TIMEOUT_S = 60.0
# Long enough for Triton to restart and load the model. Reading a tile twice does no harm.
RESTART_PATIENCE_S = 30.0
RETRY_PAUSE_S = 0.5
# What a server gives as it stops, while it is away, and until its model is loaded.
RESTARTING = ("StatusCode.CANCELLED", "StatusCode.UNAVAILABLE", "StatusCode.NOT_FOUND")
CHANNEL = [
    ("grpc.max_send_message_length", -1),
    ("grpc.max_receive_message_length", -1),
    # gRPC would send the drawings, unencrypted, through whatever proxy the machine has for the internet.
    ("grpc.enable_http_proxy", 0),
    # Channels to one address would share a connection, and with it the pause after a failure.
    ("grpc.use_local_subchannel_pool", 1),
]


class TritonDetector(GraphDetector):
    def __init__(self, url: str, timeout_s: float = TIMEOUT_S) -> None:
        """The address is HOST:PORT, or for TLS grpcs://HOST:PORT. Nothing is sent until a read."""
        try:
            from tritonclient import grpc
        except (ImportError, RuntimeError) as error:
            raise DetectorUnavailable(
                "Using a Triton server needs its client. Install planlift with its `triton` extra."
            ) from error
        self._grpc = grpc
        scheme, _, self._address = url.strip().rstrip("/").rpartition("://")
        self._tls = scheme.lower() in ("grpcs", "https")
        self._timeout_s = timeout_s
        self._was_up = False

    def run(self, inputs: Mapping[str, NDArray[Any]], outputs: Sequence[str]) -> Sequence[NDArray[Any]]:
        grpc = self._grpc
        tensors = [
            grpc.InferInput(name, array.shape, grpc.np_to_triton_dtype(array.dtype)).set_data_from_numpy(
                array
            )
            for name, array in inputs.items()
        ]
        wanted = [grpc.InferRequestedOutput(name) for name in outputs]
        # Only a server that was up is waited for, so a wrong address or a long outage is reported at once.
        deadline = time.monotonic() + (RESTART_PATIENCE_S if self._was_up else 0)
        while True:
            try:
                # A kept channel backs off for minutes after a failure, which would fail a user's retry too.
                with grpc.InferenceServerClient(self._address, ssl=self._tls, channel_args=CHANNEL) as client:
                    answer = client.infer(MODEL_NAME, tensors, outputs=wanted, client_timeout=self._timeout_s)
            except grpc.InferenceServerException as error:
                if error.status() not in RESTARTING or time.monotonic() >= deadline:
                    self._was_up = False
                    raise DetectorUnavailable(self._explain(error.status(), error.message())) from error
                time.sleep(RETRY_PAUSE_S)
            else:
                self._was_up = True
                return [self._tensor(answer, name) for name in outputs]

    def _tensor(self, answer: Any, name: str) -> NDArray[Any]:
        """The client gives None for a tensor that is left out, and fails on one whose contents are."""
        with suppress(ValueError):
            if (tensor := answer.as_numpy(name)) is not None:
                return np.array(tensor)
        raise DetectorUnavailable(self._explain("", f"its answer lacks '{name}'. See the server's log."))

    def _explain(self, status: str, message: str) -> str:
        server = f"The Triton server at {self._address}"
        # Triton gives the same status for a model that it has not loaded, and then names the model.
        if status == "StatusCode.UNAVAILABLE" and f"'{MODEL_NAME}'" not in message:
            return f"{server} is not available. Check that it is running and that this is its gRPC port."
        if status == "StatusCode.DEADLINE_EXCEEDED":
            return f"{server} did not answer within {self._timeout_s:g} seconds."
        return f"{server} could not run the model '{MODEL_NAME}': {message}"
