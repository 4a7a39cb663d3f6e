"""Uploads through the API and the browser, refusals, and one person's plan behind another's 200 pages."""

import io
import struct
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PIL import Image

from benchmarks.drawings import HOUSE
from benchmarks.goals import Goal, Run
from benchmarks.serving import Site, appeared, polled, throw_away_site
from benchmarks.timing import Cost, Meter, duration, print_table, timed, total, usual
from planlift.model.floor import Floor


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
    """One that waits for its pages to be chosen is still getting its thumbnails."""
    return upload["state"] not in ("waiting", "running", "choosing")


def has_a_thumbnail(upload: Any) -> bool:
    return any(page["has_thumbnail"] for page in upload["pages"])


def is_past_a_limit(upload: Any) -> bool:
    return any("the limit of" in job["error"] for job in upload["jobs"])


class Person:
    """With a project of their own."""

    def __init__(self, site: Site) -> None:
        floor_id, [self.member] = site.installation.add_floor(Floor())
        self.ask = partial(site.ask, self.member)
        self.ask(f"floors/{floor_id}", "DELETE")
        self.project = f"projects/{self.ask('projects').json()[0]['id']}"

    def upload(self, content: bytes, until: Callable[[Any], bool], start: str = "all") -> None:
        """Fails if the upload ends in any other way than the one that is being timed."""
        form = {
            "file": {"name": "Plan", "mimeType": "application/octet-stream", "buffer": content},
            "start": start,
        }
        path = f"uploads/{self.ask(f'{self.project}/uploads', 'POST', multipart=form).json()['id']}"
        upload = polled(lambda: self.ask(path).json(), lambda now: until(now) or has_ended(now))
        if not until(upload):
            raise RuntimeError(f"The upload ended as {upload['state']}: {upload['jobs']}")

    def recognise(self, path: Path) -> None:
        self.upload(path.read_bytes(), lambda now: now["state"] == "done")

    def settle(self) -> None:
        """Tiles are cut after the rooms are stored, and would be timed with the next plan."""
        polled(
            lambda: self.ask(f"{self.project}/floors").json(),
            lambda floors: all(floor["sheet"] for floor in floors),
        )


def _through_api(site: Site, worker_pid: int, path: Path) -> Cost:
    person = Person(site)
    cost = timed(partial(person.recognise, path), pid=worker_pid)
    person.settle()
    return cost


def _through_browser(site: Site, worker_pid: int, path: Path) -> tuple[Cost, Cost]:
    """Until its floor is listed, and until that is drawn."""
    person = Person(site)
    with site.page(person.member) as page:
        page.goto(f"/{person.project}", wait_until="networkidle")
        meter = Meter(worker_pid)
        page.locator("input[type=file]").first.set_input_files(path)
        appeared(page, link := 'a[href^="/floors/"]')
        listed = meter.lap()
        page.evaluate("(link) => document.querySelector(link).click()", link)
        appeared(page, "[data-revision]")
        shown = total([listed, meter.lap()])
    person.settle()
    return listed, shown


def _column(run: Run, site: Site, worker_pid: int, paths: list[Path]) -> dict[str, Cost]:
    stored, shown = map(
        usual, zip(*(_through_browser(site, worker_pid, path) for path in paths), strict=True)
    )
    # The browser calls the same API, so a drawing that is too large to repeat is recognised once for both.
    if paths[1:] or paths == run.ordinary:
        stored = usual(_through_api(site, worker_pid, path) for path in paths)
    if paths == run.ordinary:
        run.measured[Goal.UPLOAD] = shown.wall_s
    return {"API, until its rooms are stored": stored, "Browser, until they are drawn": shown}


def _in_a_crowd(site: Site) -> dict[str, str]:
    first, second = Person(site), Person(site)
    long, too_long, huge = tiff(200), tiff(201), huge_png()
    waits = {
        "200 pages, to the first thumbnails": partial(first.upload, long, has_a_thumbnail, "single"),
        "200 pages, to all being queued": partial(first.upload, long, lambda now: len(now["pages"]) == 200),
        "Behind those: refusing 201 pages": partial(second.upload, too_long, is_past_a_limit),
        "Behind those: refusing 900 megapixels": partial(second.upload, huge, is_past_a_limit),
        "Behind those: another person's house": partial(second.recognise, HOUSE.path),
    }
    return {title: duration(timed(wait).wall_s) for title, wait in waits.items()}


def measure(run: Run) -> None:
    with throw_away_site() as site:
        early = Person(site)
        with site.installation.worker() as worker:
            starting = duration(timed(partial(early.recognise, HOUSE.path)).wall_s)
            early.settle()
            run.tabulate("An upload", run.cases, partial(_column, run, site, worker.pid))
            waits = {"A house, while the worker is still starting": starting} | _in_a_crowd(site)
            print_table("The queue", {"Time": waits})
