"""What earlier releases stored, as record.py kept it."""

import gzip
import json
import subprocess
import tarfile
from contextlib import contextmanager

from launcher import conda
from tests.trust.record import STORED
from tests.trust.site import new_site

RELEASES = sorted(STORED.iterdir())


def as_then(now, then):
    """Today's answer without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_then(*pair) for pair in zip(now, then, strict=True)]
    return now


@contextmanager
def site_of(release, folder):
    """As that release left it: not migrated."""
    with new_site(folder) as site:
        restore = [conda.SERVICES.install() / "pg_restore", "--no-owner", "--dbname", site.database_url]
        subprocess.run([*restore, release / "database.dump"], check=True)
        with tarfile.open(release / "files.tar.gz") as archive:
            archive.extractall(site.files, filter="data")
        yield site


def assert_opens_whole(site, release):
    answers = json.loads(gzip.decompress((release / "answers.json.gz").read_bytes()))
    admin = site.serve()
    site.start("worker")
    for path, then in answers["paths"].items():
        assert as_then(admin.digest(path), then) == then, path
    assert admin.ended(answers["waiting"]) == []
    assert len(admin.get(f"uploads/{answers['waiting']}")["pages"][0]["floors"]) == 1
    return admin
