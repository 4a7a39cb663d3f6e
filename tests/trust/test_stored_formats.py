"""What each release stored opens whole in today's code."""

import json

import pytest

from planlift.model.document import dump_building, load_building
from tests.trust.releases import RELEASES, as_then, assert_opens_whole, site_of

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


@each_release
def test_a_json_file_opens_whole(release):
    document = (release / "building.json").read_bytes()
    then = json.loads(document)
    assert as_then(json.loads(dump_building(load_building(document))), then) == then


@each_release
def test_a_database_is_migrated_and_can_be_edited(release, tmp_path):
    with site_of(release, tmp_path) as site:
        admin = assert_opens_whole(site, release)
        floor = (
            f"floors/{json.loads((release / 'building.json').read_bytes())['building']['floors'][0]['id']}"
        )
        admin.post(f"{floor}/restore", revision=3)
        assert {room["name"] for room in admin.get(f"{floor}/rooms")} == {"Oops"}
        assert b"agree" in site.succeeds("check")
