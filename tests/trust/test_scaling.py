"""Two web servers and two workers that share only PostGIS, Valkey and a real S3 server.

Each runs the Compose file's command with its variables, in a folder of its own, and under strace.
"""

import json
import re
import secrets
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import boto3
import pytest

from launcher import conda, seaweed
from launcher.processes import LOOPBACK, free_port
from tests.trust.compose import compose_services
from tests.trust.site import new_site, visitor_to
from tests.trust.visitor import PASSWORD, drawing, until

BUCKET, PREFIX = "plans", "school/"
# Those of the containers themselves, for which this machine's stand in.
ADDRESSES = ("DATABASE_URL", "PGPASSWORD", "VALKEY_URL")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scaling")
    with seaweed.serving(tmp_path_factory.mktemp("s3")) as (_, s3):
        bucket = boto3.resource(
            "s3",
            "us-east-1",
            endpoint_url=s3["PLANLIFT_S3_URL"],
            aws_access_key_id=s3["PLANLIFT_S3_ACCESS_KEY"],
            aws_secret_access_key=s3["PLANLIFT_S3_SECRET_KEY"],
        ).Bucket(BUCKET)
        bucket.create()
        s3 |= {"PLANLIFT_S3_URL": f"{s3['PLANLIFT_S3_URL']}/{BUCKET}/{PREFIX}"}
        compose = compose_services(**s3, PLANLIFT_SECRET_KEY=secrets.token_urlsafe(48))
        variables = {
            name: value for name, value in compose["web"]["environment"].items() if name not in ADDRESSES
        }
        with new_site(folder, **variables) as site:

            def start(service, name, port=0, **more):
                home = folder / name
                home.mkdir()

                def local(words):
                    swaps = {"0.0.0.0": LOOPBACK, "8000": str(port), "/tmp/alive": str(home / "alive")}
                    return [re.sub("|".join(swaps), lambda found: swaps[found[0]], word) for word in words]

                strace = [
                    conda.TEST_TOOLS.install() / "strace",
                    "-DD",
                    "-fqq",
                    "--seccomp-bpf",
                    "--signal=none",
                ]
                strace += ["--trace=connect,bind,sendmsg,sendmmsg", "-s0", "-o", folder / f"{name}.trace"]
                command, own = local(compose[service]["command"]), {"PLANLIFT_DATA": str(home / "data")}
                process = site.start(*command, under=strace, HOME=str(home), **own, **more)
                kind, *check = local(compose[service]["healthcheck"]["test"])
                check = ["sh", "-c", *check] if kind == "CMD-SHELL" else [sys.executable, *check[1:]]
                return SimpleNamespace(process=process, port=port, home=home, check=check)

            webs = [
                start("web", "web-1", free_port()),
                start("web", "web-2", free_port(), PLANLIFT_WEB_PROCESSES="1"),
            ]
            workers = [start("worker", f"worker-{number}") for number in (1, 2)]
            first = visitor_to(webs[0].process, webs[0].port)
            for each in (*webs, *workers):
                each.process.wait_until(lambda each=each: is_healthy(each))
            second = first.at(f"http://{LOOPBACK}:{webs[1].port}")
            yield SimpleNamespace(
                site=site, bucket=bucket, webs=webs, workers=workers, visitors=(first, second)
            )


def is_healthy(container):
    return subprocess.run(container.check, capture_output=True).returncode == 0


def log_of(container):
    return [json.loads(line) for line in container.process.log.read_text().splitlines() if line[:1] == "{"]


def stored(cluster):
    return {found.key.removeprefix(PREFIX) for found in cluster.bucket.objects.all()}


def furnish(visitor, pages):
    """A project with every kind of file."""
    project = visitor.new_project()
    assert visitor.ended(visitor.upload(project, drawing(pages))) == []
    building = visitor.floors(project)[0]["building"]
    visitor.post(f"buildings/{building}/align")
    visitor.get(f"buildings/{building}/model")
    return project, visitor.export(building, "ifc")


@pytest.fixture(scope="module")
def furnished(cluster):
    return furnish(cluster.visitors[0], pages=4)


def test_what_one_server_takes_both_workers_process_and_the_other_serves(cluster, furnished):
    (first, second), (project, export) = cluster.visitors, furnished
    floors, [upload] = second.floors(project), second.get(f"projects/{project}/uploads")
    assert [floor["room_count"] for floor in floors] == [4] * 4
    assert second.get(f"uploads/{upload['id']}/file") == drawing(4)
    assert second.get(f"exports/{export}/file").startswith(b"ISO-10303-21")
    tiles = f"pages/{floors[0]['sheet']['page']}/tiles"
    assert second.get(f"{tiles}/0/0/0").startswith(b"\xff\xd8")
    assert second.ask("GET", f"{tiles}/0/9/9").status_code == 404

    shares = [
        sum(line.get("kind") == "recognise" and line["state"] == "done" for line in log_of(worker))
        for worker in cluster.workers
    ]
    assert (sum(shares), min(shares) > 0) == (4, True)
    assert not list(cluster.site.folder.rglob("files"))

    with second.news(project) as receive:
        floor = f"floors/{floors[0]['id']}"
        operation = {"op": "edit_rooms", "rooms": [first.get(f"{floor}/rooms")[0]["id"]], "name": "Library"}
        landed_as = first.post(f"{floor}/edits", operation=operation)["landed_as"]
        assert until(receive)["revision"] == landed_as
    assert second.get(f"{floor}/rooms")[0]["name"] == "Library"


def test_deleting_a_project_deletes_every_kind_of_file_and_no_other(cluster, furnished):
    before = stored(cluster)
    project, _ = furnish(cluster.visitors[0], pages=1)
    assert {name.split("/")[0] for name in stored(cluster) - before} == {"uploads", "exports", "meshes"}
    cluster.visitors[1].call("DELETE", f"projects/{project}")
    assert stored(cluster) == before


def test_a_backup_of_the_bucket_is_whole_even_if_a_project_is_deleted_meanwhile(cluster, furnished, tmp_path):
    visitor, before = cluster.visitors[0], stored(cluster)
    project = visitor.new_project()
    # More than a pipe holds, so the backup waits inside the first of them until it is read.
    uploads = [visitor.upload(project, secrets.token_bytes(300_000)) for _ in range(2)]
    for upload in uploads:
        visitor.ended(upload)
    with cluster.site.streaming("backup", "-") as backup:
        head = backup.stdout.read(1)
        visitor.call("DELETE", f"projects/{project}")
        (tmp_path / "backup.zip").write_bytes(head + backup.stdout.read())
    assert backup.returncode == 0

    with zipfile.ZipFile(tmp_path / "backup.zip") as archive:
        assert project in archive.read("tables/projects_project").decode()
        assert {f"files/uploads/{upload}/original" for upload in uploads} <= set(archive.namelist())
    until(lambda: stored(cluster) == before)
    assert b"agree" in cluster.site.succeeds("check")


def test_requests_are_logged_as_fields_with_no_secret(cluster, furnished):
    visitor, variables = cluster.visitors[0], cluster.site.variables
    secret = secrets.token_urlsafe(32)
    for path in (f"invitations/{secret}/", f"accounts/reset/{secret}/", f"accounts/login/?next=/x/{secret}"):
        visitor.http.get(f"{visitor.url}/{path}")
        # With no CSRF token, which Django logs together with the address.
        assert visitor.http.post(f"{visitor.url}/{path}").status_code == 403
    visitor.http.get(f"{visitor.url}/api/projects/", headers={"Authorization": f"Bearer {secret}"})
    visitor.get(f"projects/{furnished[0]}")

    lines = log_of(cluster.webs[0])
    expected = {"method": "GET", "route": "/api/projects/<uuid:id>/", "ids": {"id": furnished[0]}, "user": 1}
    assert any(expected.items() <= line.items() for line in lines)
    assert any("/invitations/[hidden]/" in line["message"] for line in lines)
    admin_link = re.search(r"/accounts/first/([^/]+)", cluster.webs[0].process.log.read_text())[1]
    keys = variables["PLANLIFT_SECRET_KEY"], variables["PLANLIFT_S3_SECRET_KEY"]
    everything = json.dumps([log_of(each) for each in (*cluster.webs, *cluster.workers)])
    for hidden in (secret, admin_link, PASSWORD, visitor.http.cookies["planlift_session"], *keys):
        assert hidden not in everything


def test_nothing_reaches_out_of_the_machine_or_keeps_an_identity(cluster, furnished):
    """After recognition, OCR, meshes and an export. The traces hold what C libraries do too."""
    s3_port = re.search(r":(\d+)/", cluster.site.variables["PLANLIFT_S3_URL"])[1]
    for each in (*cluster.webs, *cluster.workers):
        trace = each.home.with_suffix(".trace").read_text()
        used = re.findall(r'^\d+ +(\w+)\(.*?sin6?_port=htons\((\d+)\).*?"([^"]+)"', trace, re.MULTILINE)
        assert {(port, host) for call, port, host in used if call != "bind"} == {(s3_port, LOOPBACK)}
        assert {host for call, _, host in used if call == "bind"} <= {LOOPBACK, "::1"}
        assert {path.name for path in each.home.iterdir()} <= {"data", "alive"}


def test_a_bucket_with_a_missing_setting_is_refused(cluster):
    for name in ("PLANLIFT_SECRET_KEY", "PLANLIFT_S3_SECRET_KEY"):
        assert f"also set {name}" in cluster.site.refuses("check", **{name: ""})
