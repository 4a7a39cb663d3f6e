"""A Triton server that is down or hangs gives a message that says so."""

import socket

import numpy as np
import pytest
from tritonclient.grpc import InferenceServerClient, InferResult, service_pb2

from planlift.detection.triton import TritonDetector
from planlift.errors import DetectorUnavailable

TILE = np.full((64, 64, 3), 255, np.uint8)


@pytest.fixture
def dead_port():
    """A port that is ours, so that nothing else can answer on it."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder


def address(holder):
    return f"127.0.0.1:{holder.getsockname()[1]}"


def test_a_server_that_is_down_is_reported_without_waiting_for_the_time_limit(dead_port):
    # Had the client waited, the message would be the one about the time limit.
    with pytest.raises(DetectorUnavailable, match=f"Triton server at {address(dead_port)} is not available"):
        TritonDetector(address(dead_port), timeout_s=5).read(TILE, instances=True)


def test_a_server_that_hangs_is_given_up_on(dead_port):
    dead_port.listen()
    with pytest.raises(DetectorUnavailable, match=r"did not answer within 0\.3 seconds"):
        TritonDetector(address(dead_port), timeout_s=0.3).read(TILE, instances=True)


@pytest.mark.parametrize(
    ("scheme", "begins"), [("grpc", b"PRI"), ("grpcs", b"\x16\x03"), ("https", b"\x16\x03")]
)
def test_an_address_that_asks_for_tls_gets_it(dead_port, scheme, begins):
    dead_port.listen()
    with pytest.raises(DetectorUnavailable):
        TritonDetector(f"{scheme}://{address(dead_port)}", timeout_s=1).read(TILE, instances=True)
    with dead_port.accept()[0] as connection:
        assert connection.recv(3).startswith(begins)


@pytest.mark.parametrize("outputs", [[], [{"name": "maps", "datatype": "UINT8", "shape": [14, 64, 64]}]])
def test_an_answer_with_no_contents_is_the_servers_fault(dead_port, monkeypatch, outputs):
    answer = InferResult(service_pb2.ModelInferResponse(outputs=outputs))
    monkeypatch.setattr(InferenceServerClient, "infer", lambda *_, **__: answer)
    with pytest.raises(DetectorUnavailable, match="its answer lacks 'maps'"):
        TritonDetector(address(dead_port)).read(TILE, instances=True)
