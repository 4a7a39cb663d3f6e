"""`planlift backup`, `restore` and `check`. test_scaling.py has them over a bucket."""

import shutil
from uuid import uuid4

import pytest

from tests.trust.releases import RELEASES, assert_opens_whole, site_of
from tests.trust.site import new_site

# The queue is made again from the jobs, and the migrations record when they ran.
CONTENTS = """
SELECT tablename,
    query_to_xml(format('SELECT to_jsonb(t) AS r FROM %I t ORDER BY 1', tablename), true, true, '')::text
FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^(procrastinate_|django_migrations|spatial_ref)'
"""


def stored(site):
    return {
        path.relative_to(site.files): path.read_bytes() for path in site.files.rglob("*") if path.is_file()
    }


def contents(site):
    return dict(site.query(CONTENTS)), stored(site), (site.files.parent / "secret-key").read_text()


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Backed up before it was migrated, and again after."""
    with site_of(RELEASES[0], tmp_path_factory.mktemp("original")) as site:
        site.old, site.backup = site.folder / "old.zip", site.folder / "backup.zip"
        site.succeeds("backup", site.old)
        site.serve()
        site.succeeds("backup", site.backup)
        yield site


def test_a_restored_backup_equals_the_original(original, tmp_path):
    assert original.backup.stat().st_mode & 0o077 == 0
    with new_site(tmp_path) as copy:
        copy.succeeds("restore", "-", input=original.backup.read_bytes())
        assert contents(copy) == contents(original)
        assert len(contents(copy)[1]) > 10
        # Numbering goes on where it was.
        next_user = "SELECT nextval('accounts_user_id_seq')"
        assert copy.query(next_user) == [(2,)]


def test_an_older_backup_restores_where_planlift_has_already_been_started(original, tmp_path):
    with new_site(tmp_path) as copy:
        server = copy.start("serve", "--port", 0)
        server.wait_until(lambda: "planlift is at" in server.log.read_text())
        assert "planlift is running" in copy.refuses("restore", original.old)
        server.process.terminate()
        server.process.wait()
        copy.succeeds("restore", original.old)
        assert_opens_whole(copy, RELEASES[0])


def test_nothing_is_overwritten(original):
    before = contents(original), original.backup.read_bytes()
    assert "has accounts or projects" in original.refuses("restore", original.old)
    assert "exists already" in original.refuses("backup", original.backup)
    assert (contents(original), original.backup.read_bytes()) == before


def test_a_damaged_backup_changes_nothing(original, tmp_path):
    whole = original.backup.read_bytes()
    flipped = bytearray(whole)
    flipped[whole.index(b"not a drawing")] ^= 1
    with new_site(tmp_path) as copy:
        assert "not a whole one" in copy.refuses("restore", "-", input=whole[:-100])
        assert "is damaged" in copy.refuses("restore", "-", input=bytes(flipped))
        assert contents(copy)[:2] == ({}, {})


def test_a_restore_that_fails_leaves_the_files_that_were_there(original, tmp_path):
    with new_site(tmp_path, PLANLIFT_SECRET_KEY="another") as copy:
        shutil.copytree(original.files, copy.files)
        # The key cannot be written, which is the last step.
        (copy.files.parent / "secret-key").mkdir()
        assert "was not restored" in copy.refuses("restore", original.backup)
        assert stored(copy) == stored(original)


def test_check_names_what_is_missing_damaged_or_stray(original):
    files = original.files
    shutil.copytree(files, intact := files.with_name("intact"))
    stray, foreign = f"uploads/{uuid4()}", f"staging/uploads/{uuid4()}"
    for name in (stray, foreign, "lost+found/#12"):
        (files / name).parent.mkdir(parents=True, exist_ok=True)
        (files / name).write_text("stray")
    tile, cut = next(files.rglob("0-0-0.jpg")), next(files.rglob("original"))
    tile.unlink()
    cut.write_bytes(b"cut")
    report = original.refuses("check", "--delete-strays")
    assert f"Missing: {tile.relative_to(files)}, which is a picture of page" in report
    assert f"Damaged: {cut.relative_to(files)} has 3 bytes" in report
    assert f"Stray: {stray}" in report
    assert "lost+found" not in report

    shutil.copytree(intact, files, dirs_exist_ok=True)
    assert f"Foreign: {foreign}" in original.refuses("check", "--delete-strays")
    assert ((files / stray).exists(), (files / foreign).exists()) == (False, True)
    (files / foreign).unlink()
    original.succeeds("check")
