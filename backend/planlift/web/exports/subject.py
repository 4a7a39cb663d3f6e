"""What a download is of, and what each format would make of it."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from rest_framework.exceptions import NotFound

from planlift.errors import LimitExceeded, PlanliftError
from planlift.export.needs import ExportRefused, Need
from planlift.export.registry import FORMATS, Format
from planlift.model.floor import ScaleSource
from planlift.web.buildings.aligning import UNALIGNED, placements, waiting
from planlift.web.buildings.meshes import model_file
from planlift.web.buildings.pinned import Pinned, pin
from planlift.web.failures import Conflict
from planlift.web.projects.models import Building
from planlift.web.responses import download_headers

# Up to this many rooms, any one format is written in about a second.
QUICK_ROOMS = 150
# Several floors with more rooms than this would hold up the web server.
MOST_ROOMS_AT_ONCE = 1000


@dataclass(frozen=True)
class Subject:
    pinned: Pinned
    name: str
    unaligned: bool
    """Whether any of its floors waits to be aligned."""

    @property
    def room_count(self) -> int:
        return sum(len(floor.content.rooms) for floor in self.pinned.floors)

    def formats(self) -> list[dict[str, Any]]:
        building, is_large = self.pinned.unlinked, self.room_count > QUICK_ROOMS
        align = {
            "need": "alignment",
            "fix": "Open the building, as an editor, to align it.",
            "page": self._page,
        }
        return [
            {
                "name": each.name,
                "title": each.label,
                "suffix": each.suffix,
                "needs": [align] * self._misplaces(each)
                + [self._fix(need) for need in each.missing(building)],
                "advice": [self._fix(need) for need in each.advice(building, self.pinned.venue)],
                "slow": is_large or each.name == "zip",
            }
            for each in FORMATS.values()
        ]

    def writable(self, name: str) -> Format:
        if name not in FORMATS:
            raise NotFound(f"There is no such format. Choose from {', '.join(FORMATS)}.")
        if not self.pinned.floors:
            raise PlanliftError("This building has no floors yet.")
        if missing := FORMATS[name].missing(self.pinned.unlinked):
            raise ExportRefused(FORMATS[name].label, missing)
        if self._misplaces(FORMATS[name]):
            raise Conflict(UNALIGNED)
        return FORMATS[name]

    def file(self, name: str) -> HttpResponse:
        format = self.writable(name)
        if len(self.pinned.floors) > 1 and self.room_count > MOST_ROOMS_AT_ONCE:
            raise LimitExceeded(f"Past {MOST_ROOMS_AT_ONCE:,} rooms, ask for the file as a job, at exports/.")
        data = (
            model_file(self.pinned) if name == "glb" else format.write(self.pinned.linked, self.pinned.venue)
        )
        headers = download_headers(self.name + format.suffix)
        return HttpResponse(data, content_type=format.media_type, headers=headers)

    def _misplaces(self, format: Format) -> bool:
        """One floor alone has no place to be wrong about, unless the file puts it on the Earth."""
        on_earth = bool(self.pinned.georeference) and Need.GEOREFERENCE in (*format.needs, *format.wants)
        return self.unaligned and (len(self.pinned.floors) > 1 or on_earth)

    @property
    def _page(self) -> str:
        return f"/buildings/{self.pinned.id}"

    def _fix(self, need: Need) -> dict[str, str]:
        """What to do, and the page to do it on."""
        page, floors = f"{self._page}?tab=place", self.pinned.unlinked.floors
        if need is Need.SCALE:
            page = next(f"/floors/{each.id}" for each in floors if each.scale_source is ScaleSource.ESTIMATE)
        elif need is Need.ROOMS:
            page = f"/floors/{floors[0].id}" if floors else self._page
        return {"need": need, "fix": need.fix, "page": page}


def subject(building: Building, floor: UUID | None = None, revision: int | None = None) -> Subject:
    pinned = pin(building)
    # Finding out reads every floor, which the download of one can do without until it is on the map.
    matters = floor is None or pinned.georeference
    unaligned = waiting(pinned.unlinked, placements(building)) if matters else []
    if floor is None:
        if revision:
            raise PlanliftError("A revision belongs to one floor. Give that floor too.")
        return Subject(pinned, pinned.name, bool(unaligned))
    row = get_object_or_404(building.floors, id=floor)
    return Subject(pinned.only(row.at(revision or row.revision)), row.name, floor in unaligned)
