"""What each kind of job does: the slow part at once, then a function that records the result."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

import msgspec

from planlift.progress import Progress
from planlift.web.drawings.cuts import Cut, FilePage, Recipe
from planlift.web.drawings.floors import newest
from planlift.web.drawings.models import Page
from planlift.web.drawings.succession import UNCHANGED
from planlift.web.drawings.tiles import THUMBNAIL
from planlift.web.files.moving import store, store_folder
from planlift.web.jobs import results, work
from planlift.web.jobs.models import Job, JobKind
from planlift.web.jobs.scratch import fetch

type Record = Callable[[], None]


class InChild(Protocol):
    def __call__[R](self, task: Callable[[Progress], R]) -> R: ...


def _open(job: Job, scratch: Path, call: InChild) -> Record:
    path = fetch(job.upload.original, scratch / "original")
    return partial(results.add_contents, job.upload, call(partial(work.open_file, path, job.upload.name)))


def _thumbnails(job: Job, scratch: Path, call: InChild) -> Record:
    upload = job.upload
    pages = upload.pages.filter(source=None, index__gte=_page(job).index)[: results.THUMBNAILS_A_JOB]
    path = fetch(upload.original, scratch / "original")
    call(partial(work.write_thumbnails, path, upload.name, [page.index for page in pages], scratch))
    made = [page for page in pages if (scratch / str(page.index)).exists()]
    for page in made:
        store(scratch / str(page.index), f"{page.folder}/{THUMBNAIL}")
    return partial(results.record_thumbnails, made)


def _recognise(job: Job, scratch: Path, call: InChild) -> Record:
    page, floor = _page(job), job.floor
    recipe = _recipe(page, scratch)
    if floor is None:
        return partial(results.add_floors, job, page, call(partial(work.recognise_sheet, recipe)))
    old = newest(floor)
    old_sheet = Page.objects.filter(crops__floor=floor).first()
    same_page = old_sheet and old_sheet.whole_id == page.whole_id
    old_to_source = (old_sheet.to_source or UNCHANGED) if old_sheet and same_page else None
    successor, to_source = call(partial(work.recognise_again, recipe, old, old_to_source))
    return partial(results.renew_floor, job, page, to_source, old_sheet, successor)


def _tile(job: Job, scratch: Path, call: InChild) -> Record:
    page, tiles = _page(job), scratch / "tiles"
    tiles.mkdir()
    tiled = call(partial(work.tile_sheet, _recipe(page, scratch), tiles))
    store_folder(tiles, page.folder)
    return partial(results.record_tiles, page, tiled)


def _page(job: Job) -> Page:
    assert job.page, "only opening has no page"
    return job.page


def _recipe(page: Page, scratch: Path) -> Recipe:
    def local(of: Page) -> FilePage:
        path, whole = fetch(of.upload.original, scratch / str(of.upload_id)), of.source or of
        size_px = (whole.width_px, whole.height_px) if whole.tiled else None
        return FilePage(path, of.upload.name, of.index, size_px)

    return Recipe(
        local(page), msgspec.convert(page.cut or {}, Cut), local(page.second) if page.second else None
    )


STEPS: dict[str, Callable[[Job, Path, InChild], Record]] = {
    JobKind.OPEN: _open,
    JobKind.THUMBNAILS: _thumbnails,
    JobKind.RECOGNISE: _recognise,
    JobKind.TILE: _tile,
}
