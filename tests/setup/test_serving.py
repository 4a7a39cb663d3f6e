"""`./run` with its real services: starting, refusing and stopping."""

import os
import re
import signal
import socket
import time
from contextlib import suppress

import psutil
import pytest

from launcher.health import answers
from launcher.processes import LOOPBACK, free_port

QUERY = """
import os, sys, psycopg
with psycopg.connect(os.environ["DATABASE_URL"].replace("postgis", "postgresql", 1)) as database:
    print(database.execute(sys.argv[1]).fetchone()[0])
"""


def read_until_serving(server):
    output = ""
    for line in server.stdout:
        output += line
        if "Ctrl-C" in line:
            return output
    pytest.fail(f"./run ended before it served:\n{output}")


def descendants(server):
    return psutil.Process(server.pid).children(recursive=True)


def survivors(processes):
    """Those still running after they have had time to end."""
    deadline = time.monotonic() + 20
    while (alive := [process for process in processes if is_alive(process)]) and time.monotonic() < deadline:
        time.sleep(0.05)
    return alive


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def listening_hosts(processes):
    hosts = set()
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            hosts |= {
                link.laddr.ip for link in process.net_connections() if link.status == psutil.CONN_LISTEN
            }
    return {host.removeprefix("::ffff:") for host in hosts}


def test_it_serves_privately_refuses_a_second_run_and_stops_on_ctrl_c(start, run):
    port = free_port()
    server = start("--port", port, "--triton")
    output = read_until_serving(server)
    processes = descendants(server)

    assert re.search(rf"admin.* http://127\.0\.0\.1:{port}/\S+", output)
    assert answers(LOOPBACK, port, "/healthz")
    assert {"postgres", "valkey-server", "tritonserver"} <= {process.name() for process in processes}
    assert listening_hosts(processes) == {LOOPBACK}
    # Niceness counts only within a session, and a terminal sends Ctrl-C to a whole group.
    services = [each.pid for each in psutil.Process(server.pid).children()]
    assert {os.getsid(pid) for pid in services} == {os.getsid(server.pid)}
    assert [os.getpgid(pid) for pid in services] == services

    code, message = run("--port", free_port())
    assert code == 1
    assert f"Another ./run (process {server.pid}) is using the data folder" in message
    assert answers(LOOPBACK, port, "/healthz")

    processes = descendants(server)
    server.send_signal(signal.SIGINT)
    assert server.wait(60) == 0
    assert survivors(processes) == []


def test_a_killed_run_leaves_its_data_and_nothing_that_blocks_the_next(start, run):
    port = free_port()
    killed = start("--port", port)
    read_until_serving(killed)
    write = "SELECT lo_from_bytea(4242, 'kept')"
    assert run("python", "-c", QUERY, write)[0] == 0
    processes = descendants(killed)
    killed.kill()

    server = start("--port", port)
    read_until_serving(server)
    assert survivors(processes) == []
    assert run("python", "-c", QUERY, "SELECT lo_get(4242)") == (0, "b'kept'\n")

    processes = descendants(server)
    server.terminate()
    assert server.wait(60) == 0
    assert survivors(processes) == []


def test_a_service_that_dies_is_named_and_stops_the_rest(start):
    server = start("--port", free_port())
    read_until_serving(server)
    processes = descendants(server)
    next(process for process in processes if process.name() == "valkey-server").kill()

    output, _ = server.communicate(timeout=60)
    assert server.returncode == 1
    assert "Valkey stopped" in output
    assert survivors(processes) == []


def test_a_busy_port_is_named(run):
    with socket.create_server((LOOPBACK, 0)) as holder:
        port = holder.getsockname()[1]
        code, message = run("--port", port)
    assert code == 1
    assert f"Cannot listen on port {port}" in message
    assert "--port" in message


def test_a_data_folder_that_is_a_file_is_named(run, tmp_path):
    (tmp_path / "plan.png").touch()
    code, message = run("--port", free_port(), PLANLIFT_DATA="plan.png")
    assert code == 1
    assert f"Cannot use {tmp_path / 'plan.png'} as the data folder" in message
