"""Markers are planted in all that is private, and looked for in all that a link can fetch."""

import gzip
import io
import re
import zipfile
from dataclasses import replace
from uuid import uuid4

import pypdfium2
import pytest
from django.test import Client

from tests.sharing.fixtures import *  # noqa: F403

# isort: split
from planlift.export.needs import Venue
from planlift.export.registry import FORMATS
from planlift.web.buildings.saving import set_layout
from planlift.web.floors.commit import Operation, commit
from planlift.web.projects.models import start_project
from planlift.web.sharing.models import Part, Publication
from planlift.web.sharing.visitor_api import SharedMapViewSet
from tests.buildings.towers import room
from tests.sharing.links import link_headers, make_link
from tests.sharing.school import HIDDEN, MARKER, PLACE, school
from tests.web.support import add_building, add_upload, picture

SHOWN = {"room_fields": ["Phone"], "pins": ["Extinguisher"], "capacity": True}


@pytest.fixture
def building(owner):
    owner.username = f"{MARKER}-editor"
    owner.save()
    project = start_project(f"{MARKER} project", owner)
    add_upload(project, picture(), f"{MARKER}.png")
    row = add_building(project.buildings.get(), school(), aligned=True)
    row.name = "School"
    row.save()
    set_layout(row, georeference=PLACE, venue=Venue("Skolevej 1", "Aarhus", "DK"))
    edit = Operation("edit", lambda floor: replace(floor, checked=True), f"{MARKER} in the history")
    commit(row.floors.first(), 1, uuid4(), edit, owner)
    return row


def readable(data):
    """All that a file holds: archives are opened, and a PDF's text is read."""
    if data.startswith(b"\x1f\x8b"):
        return readable(gzip.decompress(data))
    if data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        return " ".join(f"{name} {readable(archive.read(name))}" for name in archive.namelist()).lower()
    text = data.decode(errors="ignore")
    if data.startswith(b"%PDF"):
        text += " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data))
    return text.lower()


def secrets_of(building):
    """The marker, figures that only the drawing or its recognition gave, and the IDs of hidden things."""
    found = {MARKER, "987.654", "0.7654321", "47.47474", "dropped_joint", str(building.project_id)}
    for floor in (row.at(1).content for row in building.floors.all()):
        found |= {str(each.id) for each in (room(floor, HIDDEN["name"]), *floor.pins[:3], *floor.columns)}
    return found | {'"locked":true', '"hidden":true'}


def leaked(text, secrets):
    return sorted(secret for secret in secrets if secret in text)


def test_no_answer_and_no_file_holds_anything_private(api, building):
    api.post(f"/api/buildings/{building.id}/publication/", SHOWN | {"place": True}, "application/json")
    link, secrets, asked = make_link(building), secrets_of(building), set()
    link.name = f"{MARKER} link"
    link.save()
    floors = [row.at(1).content for row in building.floors.all()]

    def fetch(path, status=200, **query):
        answer = Client().get(f"/api/shared/{path}/", query, headers=link_headers(link))
        text = readable(answer.content) + str(answer.headers).lower()
        assert (answer.status_code, leaked(text, secrets)) == (status, []), path
        assert answer["Cache-Control"] == "private, no-store"
        asked.add(path.split("/")[0])
        return text

    assert "school" in fetch("map")
    assert all(word in fetch("rooms") for word in ("café", "4471", "extinguisher"))
    for floor in floors:
        assert "café" in fetch("plan", floor=floor.id)
        assert "café" in fetch("model", floor=floor.id)
        fetch("export/json", floor=floor.id)
    for words in (MARKER, "safe", "9", "key", "sales"):
        assert '"count":0' in fetch("search", q=words)
    assert '"count":2' in fetch("search", q="4471")
    cafe, hidden = room(floors[0], "Café Ærø").id, room(floors[0], HIDDEN["name"]).id
    assert "legs" in fetch("route", start=cafe, end=room(floors[1], "Café Ærø").id)
    assert "legs" in fetch("route", start=cafe)
    # A hidden room is refused in the very words that a room that never existed is.
    assert fetch("route", 400, start=cafe, end=hidden) == fetch("route", 400, start=cafe, end=uuid4())
    assert set(re.findall(r'"name":"(\w+)"', fetch("formats"))) == set(FORMATS) - {"pixels"}
    for name in set(FORMATS) - {"pixels"}:
        assert "corridor" in fetch(f"export/{name}"), name
    fetch("export/pixels", 404)

    endpoints = {each.url_path.split("/")[0] for each in SharedMapViewSet.get_extra_actions()}
    assert asked == endpoints - {"unlock"}
    stored = [Publication.objects.get().document.encode(), *(bytes(p.gzipped) for p in Part.objects.all())]
    assert leaked(" ".join(map(readable, stored)), secrets) == []


def test_the_search_finds_the_markers_in_a_members_own_files(api, building):
    everything = zipfile.ZipFile(io.BytesIO(api.get(f"/api/buildings/{building.id}/export/zip/").content))
    texts = {name: readable(everything.read(name)) for name in everything.namelist()}
    assert len(texts) == len(FORMATS) - 1
    assert [name for name, text in texts.items() if MARKER not in text] == []
    assert set(leaked(texts["School.json"], secrets_of(building))) == secrets_of(building) - {
        str(building.project_id)
    }


def test_by_default_only_numbers_names_and_uses_are_shown(api, building):
    api.post(f"/api/buildings/{building.id}/publication/", {}, "application/json")
    answer = Client().get("/api/shared/export/zip/", headers=link_headers(make_link(building)))
    private = {'"4471"', "extinguisher", "skolevej", "56.1717", '"capacity":4'}
    assert leaked(readable(answer.content), secrets_of(building) | private) == []
