"""Backups through `./run`, with nothing else set up."""

import stat

from launcher.processes import LOOPBACK, free_port
from tests.setup.test_serving import read_until_serving
from tests.trust.visitor import Visitor


def test_a_running_installation_is_backed_up_and_restored_into_a_new_folder(start, run, tmp_path):
    port, data = free_port(), tmp_path / "first"
    server = start("--port", port, PLANLIFT_DATA=str(data))
    link = next(word for word in read_until_serving(server).split() if "/accounts/first/" in word)
    admin = Visitor(f"http://{LOOPBACK}:{port}").become_admin(link)
    admin.ended(admin.upload(admin.new_project(), b"kept as it came"))
    assert run("planlift", "backup", "plans.zip", PLANLIFT_DATA=str(data))[0] == 0

    [sockets] = (
        word for word in (data / "services.json").read_text().split('"') if word.startswith("unix://")
    )
    socket = tmp_path / sockets.removeprefix("unix://")
    for path in (data, *data.iterdir(), *(data / "files").rglob("*"), socket, socket.parent):
        assert path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO) == 0, path

    code, output = run("planlift", "backup", "empty.zip", PLANLIFT_DATA="second")
    assert (code, "holds no installation" in output) == (1, True)
    code, output = run("planlift", "restore", "plans.zip", PLANLIFT_DATA="second")
    assert (code, "Restored the database" in output) == (0, True), output
    [original] = (tmp_path / "second/files").rglob("original")
    assert original.read_bytes() == b"kept as it came"
    code, output = run("planlift", "check", PLANLIFT_DATA="second")
    assert (code, "Rows and files agree" in output) == (0, True), output
