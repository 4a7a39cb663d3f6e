"""Writing what a job found. Each runs in the transaction that marks its job done, so it happens once."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from planlift.model.document import dump_floor
from planlift.web.buildings.importing import adopt, distinct
from planlift.web.buildings.stacking import release_ground
from planlift.web.drawings import floors
from planlift.web.drawings.models import Page, Proposal, Start, Upload
from planlift.web.drawings.prepare import recognise_pages
from planlift.web.drawings.storeys import stack_by_titles
from planlift.web.drawings.succession import Matrix, Successor
from planlift.web.failures import Conflict
from planlift.web.floors.models import Floor
from planlift.web.jobs.models import Job, JobKind
from planlift.web.jobs.queue import enqueue, tile
from planlift.web.jobs.work import Opened, Recognised, Tiled
from planlift.web.projects.news import announce

# Few enough that the first show at once, and that another person's tiles do not wait long.
THUMBNAILS_A_JOB = 8


def add_contents(upload: Upload, opened: Opened) -> None:
    if read := opened.building:
        contents = [distinct(each, upload.project.first_building) for each in read.floors]
        adopt(read, [floors.add_floor(upload, None, each, floors.IMPORT, upload.author) for each in contents])
        Upload.objects.filter(id=upload.id).update(imported_floors=len(read.floors))
    pages = Page.objects.bulk_create(Page(upload=upload, index=index) for index in range(opened.page_count))
    if len(pages) == 1:
        tile(*pages)
    elif upload.start != Start.ALL:
        enqueue(
            *(Job(upload=upload, page=page, kind=JobKind.THUMBNAILS) for page in pages[::THUMBNAILS_A_JOB])
        )
    if upload.start == Start.ALL or (upload.start == Start.SINGLE and len(pages) == 1):
        recognise_pages(pages, upload.author)


def record_thumbnails(pages: Sequence[Page]) -> None:
    Page.objects.filter(id__in=[page.id for page in pages]).update(has_thumbnail=True)


def record_tiles(page: Page, tiled: Tiled) -> None:
    width_px, height_px = tiled.size_px
    Page.objects.filter(id=page.id).update(
        width_px=width_px, height_px=height_px, dpi=tiled.dpi, to_source=tiled.to_source, has_thumbnail=True
    )
    for crop in page.crops.all():
        announce(page.upload.project_id, "floor", crop.floor_id)


def add_floors(job: Job, page: Page, found: Recognised) -> None:
    Page.objects.filter(id=page.id).update(to_source=found.to_source)
    half, added = _spare_half(job), []
    names = [content.name for content in found.floors]
    siblings = Page.objects.get(id=page.whole_id).floors().exclude(id__in=[half.id] if half else [])
    for content in found.floors:
        name, number, taken = content.name, 0, set(siblings.values_list("name", flat=True))
        while name in taken or (number == 0 and names.count(name) > 1):
            number += 1 if number or names.count(name) > 1 else 2
            name = f"{content.name}, plan {number}"
        added.append(
            floors.add_floor(page.upload, page, replace(content, name=name), floors.RECOGNISE, job.author)
        )
    if half and added:
        _absorb(job, half, added[0])
    elif added:
        stack_by_titles(page.upload, added, job.author)


def renew_floor(
    job: Job, page: Page, to_source: Matrix, old_sheet: Page | None, successor: Successor
) -> None:
    """The same page, as it was asked for, replaces the floor. Anything else is proposed."""
    Page.objects.filter(id=page.id).update(to_source=to_source)
    floor = Floor.objects.select_for_update().get(jobs=job)
    if Page.objects.filter(crops__floor=floor).first() != old_sheet:
        raise Conflict("The floor's drawing was changed meanwhile, so the floor was left as it is.")
    # Nobody was asked about the edits that were made while the job ran.
    if old_sheet and old_sheet.whole_id == page.whole_id and floor.revision == job.base_revision:
        floors.replace_floor(floor, page, successor, floors.RECOGNISE, job.author)
        _absorb(job, _spare_half(job), floor)
        return
    document = dump_floor(successor.found).decode()
    Proposal.objects.create(
        page=page, floor=floor, document=document, to_old_sheet=successor.to_old_sheet, doubt=successor.doubt
    )


def _spare_half(job: Job) -> Floor | None:
    """The half that is now part of a joined floor, unless deleting it would lose somebody's work."""
    half = (
        Floor.objects.select_for_update(of=["self"]).filter(id=job.absorbs_id).first()
        if job.absorbs_id
        else None
    )
    return half if half and not floors.ever_edited(half) else None


def _absorb(job: Job, half: Floor | None, joined: Floor) -> None:
    if half is None:
        return
    # It stays if it is all that lies above the basements of another building.
    with suppress(Conflict):
        release_ground(half, job.author, heir=joined)
        announce(job.upload.project_id, "floor", half.id)
        for upload in Upload.objects.filter(pages__crops__floor=half):
            upload.announce()
        half.delete()
