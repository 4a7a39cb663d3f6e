"""Uploads through the API and the browser, refusals, and one person's plan behind another's 200 pages."""

import io
import struct
import time
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from benchmarks.drawings import HOUSE
from benchmarks.goals import Goal, Run
from benchmarks.serving import Site, appeared, throw_away_site
from benchmarks.timing import Cost, duration, print_table, timed, usual
from planlift.model.floor import Floor

POLL_S = 0.05


def tiff(pages: int) -> bytes:
    page, buffer = Image.open(HOUSE.path).convert("1", dither=Image.Dither.NONE), io.BytesIO()
    page.save(buffer, "TIFF", compression="group4", save_all=True, append_images=[page] * (pages - 1))
    return buffer.getvalue()


def huge_png() -> bytes:
    """The house, with a header that claims 900 megapixels."""
    sample = HOUSE.path.read_bytes()
    header = b"IHDR" + struct.pack(">II", 30_000, 30_000) + sample[24:29]
    return sample[:12] + header + struct.pack(">I", zlib.crc32(header)) + sample[33:]


def has_ended(upload: Any) -> bool:
    return upload["state"] not in ("waiting", "running")


class Person:
    """With a project of their own."""

    def __init__(self, site: Site) -> None:
        self.site = site
        floor_id, [self.member] = site.installation.add_floor(Floor())
        self.ask = partial(site.ask, self.member)
        self.ask(f"floors/{floor_id}", "DELETE")
        self.project = f"projects/{self.ask('projects').json()[0]['id']}"

    def upload(self, content: bytes, until: Callable[[Any], bool] = has_ended, start: str = "all") -> Any:
        form = {
            "file": {"name": "Plan", "mimeType": "application/octet-stream", "buffer": content},
            "start": start,
        }
        upload = self.ask(f"{self.project}/uploads", "POST", multipart=form).json()
        while not (until(upload) or has_ended(upload)):
            time.sleep(POLL_S)
            upload = self.ask(f"uploads/{upload['id']}").json()
        return upload

    def recognise(self, path: Path) -> None:
        if (upload := self.upload(path.read_bytes()))["state"] != "done":
            raise SystemExit(f"{path} gave no floor: {upload['jobs']}")

    def settle(self) -> None:
        """Tiles are cut after the rooms are stored, and would be timed with the next plan."""
        while not all(floor["sheet"] for floor in self.ask(f"{self.project}/floors").json()):
            time.sleep(POLL_S)


def _through_api(site: Site, worker_pid: int, path: Path) -> Cost:
    person = Person(site)
    cost = timed(partial(person.recognise, path), pid=worker_pid)
    person.settle()
    return cost


def _through_browser(site: Site, worker_pid: int, path: Path) -> Cost:
    def show() -> None:
        page.locator("input[type=file]").first.set_input_files(path)
        appeared(page, link := 'a[href^="/floors/"]')
        page.evaluate("(link) => document.querySelector(link).click()", link)
        appeared(page, "[data-revision]")

    person = Person(site)
    with site.page(person.member) as page:
        page.goto(f"/{person.project}", wait_until="networkidle")
        cost = timed(show, pid=worker_pid)
    person.settle()
    return cost


def _in_a_crowd(site: Site) -> dict[str, str]:
    first, second = Person(site), Person(site)
    long, too_long, huge = tiff(200), tiff(201), huge_png()
    costs = {
        "200 pages, to the first thumbnails": timed(
            lambda: first.upload(
                long, lambda now: any(page["has_thumbnail"] for page in now["pages"]), "single"
            )
        ),
        "200 pages, to all being queued": timed(lambda: first.upload(long, lambda now: bool(now["pages"]))),
        "Behind those: refusing 201 pages": timed(lambda: second.upload(too_long)),
        "Behind those: refusing 900 megapixels": timed(lambda: second.upload(huge)),
        "Behind those: another person's house": timed(lambda: second.recognise(HOUSE.path)),
    }
    return {title: duration(cost.wall_s) for title, cost in costs.items()}


def measure(run: Run) -> None:
    with throw_away_site() as site:
        early = Person(site)
        with site.installation.worker() as worker:
            starting = duration(timed(partial(early.recognise, HOUSE.path)).wall_s)
            early.settle()
            columns = {}
            for title, paths in run.cases.items():
                stored, shown = (
                    usual(through(site, worker.pid, path) for path in paths)
                    for through in (_through_api, _through_browser)
                )
                run.measured.setdefault(Goal.UPLOAD, shown.wall_s)
                columns[title] = {
                    "API, until its rooms are stored": stored,
                    "Browser, until they are drawn": shown,
                }
            print_table("An upload", columns)
            waits = {"A house, while the worker is still starting": starting} | _in_a_crowd(site)
            print_table("The queue", {"Time": waits})
