"""Real services that are killed, restarted and filled up beneath a real web server and worker."""

import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from uuid import uuid4

import psutil
import pytest
from websockets import ConnectionClosed

from launcher import postgres, triton, valkey
from launcher.processes import LOOPBACK, free_port
from launcher.services import SOCKETS_PARENT
from tests.trust.site import Site
from tests.trust.visitor import drawing, until


class Restartable:
    def __init__(self, serving, stack):
        self._serving, self._stack = serving, stack.enter_context(ExitStack())

    def start(self):
        self.service, self.address = self._stack.enter_context(self._serving())
        return self

    @contextmanager
    def away(self, how):
        self.service.process.send_signal(how)
        self._stack.close()
        try:
            yield
        finally:
            self.start()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """With a PostgreSQL and a Valkey of its own, which other tests do not miss."""
    folder = tmp_path_factory.mktemp("faults")
    with ExitStack() as stack:
        sockets = Path(stack.enter_context(TemporaryDirectory(dir=SOCKETS_PARENT)))
        lock = stack.enter_context((folder / "lock").open("w")).fileno()
        database = Restartable(lambda: postgres.serving(folder, sockets, lock, durable=True), stack).start()
        news = Restartable(lambda: valkey.serving(folder, sockets), stack).start()
        site = Site(folder, stack, {"DATABASE_URL": database.address, "VALKEY_URL": news.address})
        site.database, site.valkey, site.workers = database, news, []
        yield site


@pytest.fixture(scope="module")
def admin(site):
    return site.serve()


@pytest.fixture
def project(admin):
    return admin.new_project()


@pytest.fixture
def worker(site):
    """The only one. It is kept from test to test, since it should outlast their faults."""
    return site.workers[0] if site.workers else start_worker(site)


def start_worker(site, *options, **variables):
    site.workers.append(site.start("worker", *options, **variables))
    return site.workers[-1]


def kill_workers(site):
    while site.workers:
        site.workers.pop().process.kill()


def child(worker, queue):
    def find():
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(worker.process.pid).children(recursive=True)
            return next((each for each in children if each.name() == queue), None)

    return until(find)


def frozen(worker, queue):
    """The child, stopped, so that its next job is certain to be in hand when the fault comes."""
    process = child(worker, queue)
    process.suspend()
    return process


def running(admin, upload, count=1, kind="recognise"):
    until(lambda: len(admin.jobs(upload, kind=kind, state="running")) == count)
    return upload


def revisions(admin, project):
    return [floor["revision"] for floor in admin.floors(project)]


def add_floor(admin, project):
    assert admin.ended(admin.upload(project, drawing())) == []
    floor = admin.floors(project)[0]["id"]
    return floor, admin.get(f"floors/{floor}/rooms")[0]["id"]


def rename(admin, floor, room, edit):
    operation = {"op": "edit_rooms", "rooms": [room], "name": edit}
    return admin.ask("POST", f"floors/{floor}/edits", json={"id": edit, "operation": operation}).status_code


def test_jobs_of_a_killed_worker_and_of_a_stuck_one_are_taken_over_and_land_once(
    site, admin, project, worker
):
    killed, stuck = worker, start_worker(site)
    orphan, late = frozen(killed, "recognition"), frozen(stuck, "recognition")
    upload = running(admin, admin.upload(project, drawing(pages=2)), count=2)
    until(lambda: len(admin.jobs(upload, kind="tile", state="done")) == 2)
    killed.process.kill()
    stuck.process.send_signal(signal.SIGSTOP)
    orphan.resume()
    late.resume()
    heir = start_worker(site)
    assert (admin.ended(upload), revisions(admin, project)) == ([], [1, 1])
    assert not orphan.is_running() or orphan.status() == psutil.STATUS_ZOMBIE

    # The stuck one wakes with a result in its hand, and is then the only worker left.
    stuck.process.send_signal(signal.SIGCONT)
    heir.process.terminate()
    assert heir.process.wait() == 0
    site.workers[:] = [stuck]
    assert admin.ended(admin.upload(project, drawing())) == []
    assert revisions(admin, project) == [1, 1, 1]


def test_a_crash_of_postgresql_loses_no_acknowledged_edit_and_no_job(site, admin, project, worker):
    floor, room = add_floor(admin, project)
    acknowledged, statuses, enough = [], set(), Event()

    def keep_editing():
        """As the editor does, it sends an edit again until it is answered."""
        editor, edit, status = admin.at(admin.url), str(uuid4()), 0
        while not enough.is_set() or status != 200:
            statuses.add(status := rename(editor, floor, room, edit))
            if status == 200:
                acknowledged.append(edit)
                edit = str(uuid4())

    in_hand = frozen(worker, "recognition")
    upload = running(admin, admin.upload(project, drawing()))
    with ThreadPoolExecutor(12) as threads:
        # This fills the pool with connections, which will all be dead.
        list(threads.map(lambda _: admin.at(admin.url).floors(project), range(48)))
        editing = threads.submit(keep_editing)
        try:
            until(lambda: len(acknowledged) >= 5)
            with site.database.away(signal.SIGQUIT):
                before = len(acknowledged)
                assert admin.http.get(f"{admin.url}/healthz").status_code == 200
            with suppress(psutil.NoSuchProcess):
                in_hand.resume()
            until(lambda: len(acknowledged) >= before + 5)
        finally:
            enough.set()
        editing.result()

    history = admin.get(f"floors/{floor}/revisions?limit=1000")
    assert [revision["operation_id"] for revision in reversed(history)][1:] == acknowledged
    assert statuses <= {200, 503}
    assert (admin.ended(upload), len(admin.floors(project))) == ([], 2)


def test_work_goes_on_without_valkey_and_sockets_that_miss_news_are_closed(site, admin, project, worker):
    until(lambda: admin.readiness()["worker"])
    with admin.news(project) as receive, site.valkey.away(signal.SIGTERM):
        assert admin.readiness() == {"database": True, "valkey": False, "files": True, "worker": True}
        floor, room = add_floor(admin, project)
        assert rename(admin, floor, room, str(uuid4())) == 200
        with pytest.raises(ConnectionClosed):
            until(receive)
    with admin.news(project) as receive:
        until(lambda: rename(admin, floor, room, str(uuid4())) == 200 and (receive() or {}).get("revision"))
    assert all(admin.readiness().values())


@contextmanager
def small_disk(site):
    """The site's files on a real file system of 2 MB, mounted where only its holder sees it."""
    mount, aside = site.folder / "small", site.folder / "aside"
    mount.mkdir()
    script = 'mount -t tmpfs -o size=2m tmpfs "$0" && echo mounted && read _'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, mount]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("needs a kernel that lets users mount a file system in a namespace of their own")
        site.files.mkdir(exist_ok=True)
        site.files.rename(aside)
        site.files.symlink_to(f"/proc/{holder.pid}/root{mount}")
        try:
            yield site.files / "ballast"
        finally:
            site.files.unlink()
            aside.rename(site.files)


def test_a_full_store_refuses_uploads_and_fails_jobs_until_there_is_room(site, admin, project, worker):
    with small_disk(site) as ballast:
        tiling = frozen(worker, "tiling")
        upload = running(admin, admin.upload(project, drawing()), kind="tile")
        with pytest.raises(OSError, match="No space"):
            ballast.write_bytes(os.urandom(3_000_000))
        tiling.resume()

        refusal = admin.ask("POST", f"projects/{project}/uploads", files={"file": ("more.tif", drawing())})
        assert (refusal.status_code, "No space left" in refusal.json()["detail"]) == (507, True)
        [reason] = admin.ended(upload)
        assert "No space left" in reason
        [floor] = admin.floors(project)
        export = admin.export(floor["building"], "json")
        assert "No space left" in admin.get(f"exports/{export}")["error"]
        room = admin.get(f"floors/{floor['id']}/rooms")[0]["id"]
        assert rename(admin, floor["id"], room, str(uuid4())) == 200
        assert [name for _, _, names in os.walk(site.files) for name in names] == ["ballast", "original"]

        ballast.unlink()
        for job in (upload, export):
            admin.post(f"jobs/{job}/retry")
        assert (admin.ended(upload), revisions(admin, project)) == ([], [2])
        assert admin.get(f"pages/{admin.floors(project)[0]['sheet']['page']}/tiles/0/0/0")
        until(lambda: admin.get(f"exports/{export}")["state"] == "done")


def test_a_decoder_that_crashes_or_hangs_costs_only_its_own_job(site, admin, project):
    kill_workers(site)
    worker = start_worker(site, "--patience", 0.15)
    crashing = frozen(worker, "opening")
    crashed = running(admin, admin.upload(project, drawing()), kind="open")
    # A child that dies before it is handed the job is simply replaced. Its folder is made just before that.
    until(lambda: list(site.files.parent.glob("scratch/*")))
    time.sleep(0.2)
    crashing.send_signal(signal.SIGSEGV)
    crashing.resume()
    assert "stopped unexpectedly" in admin.ended(crashed)[0]

    frozen(worker, "opening")
    hung, behind = (admin.upload(project, drawing()) for _ in range(2))
    assert "no progress" in admin.ended(hung)[0]
    assert (admin.ended(behind), revisions(admin, project)) == ([], [1])
    admin.post(f"jobs/{crashed}/retry")
    assert (admin.ended(crashed), revisions(admin, project)) == ([], [1, 1])


def test_a_job_fails_with_a_reason_if_triton_is_down_and_waits_if_it_restarts(site, admin, project):
    kill_workers(site)
    port = free_port()
    server = Restartable(lambda: triton.serving(site.folder / "triton.log", port), site.stack)
    start_worker(site, PLANLIFT_TRITON_URL=f"{LOOPBACK}:{port}")
    upload = admin.upload(project, drawing())
    assert f"Triton server at {LOOPBACK}:{port} is not available" in admin.ended(upload)[0]

    server.start()
    admin.post(f"jobs/{upload}/retry")
    assert admin.ended(upload) == []
    with server.away(signal.SIGTERM):
        upload = running(admin, admin.upload(project, drawing()))
        # Ample for its first request to be refused.
        time.sleep(1)
    assert (admin.ended(upload), revisions(admin, project)) == ([], [1, 1])
