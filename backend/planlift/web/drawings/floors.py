"""Making floors from sheets, and new revisions of those that exist. Callers hold the project's lock."""

from dataclasses import replace
from uuid import uuid4

from django.db.models import Exists, Max, OuterRef, Q

from planlift.model import floor as model
from planlift.model.affine import Affine
from planlift.model.document import load_floor
from planlift.web.accounts.models import User
from planlift.web.buildings.aligning import ALIGN, AUTOMATICALLY
from planlift.web.buildings.following import SHARE_SCALE
from planlift.web.drawings.models import Crop, Page, Proposal, Upload, lay_on, placing_key
from planlift.web.drawings.succession import Successor
from planlift.web.floors.commit import Operation, commit
from planlift.web.floors.models import Floor, Revision
from planlift.web.projects.models import NAME_LENGTH

RECOGNISE, REVISE, TRACE, IMPORT = "recognise", "revise", "trace", "import"
# These set a floor in its building, which recognising it again keeps.
STACKING = (ALIGN, SHARE_SCALE, "restack")
# Aligning a floor by hand, and giving its height, are a person's work too.
BY_A_PERSON = Q(number__gt=1) & ~(
    Q(operation__in=(RECOGNISE, SHARE_SCALE)) | Q(operation=ALIGN, description=AUTOMATICALLY)
)
DESCRIPTIONS = {
    RECOGNISE: "Recognised {}",
    REVISE: "Accepted the changes in {}",
    TRACE: "Started tracing {}",
    IMPORT: "Imported {}",
}
# Most floor plans are printed at 1:100. Where the paper's size is unknown, A4 at that ratio is assumed.
ASSUMED_RATIO = 100
ASSUMED_LENGTH_M = 29.7
METRES_AN_INCH = 0.0254


def add_floor(
    upload: Upload, page: Page | None, content: model.Floor, how: str, author: User | None
) -> Floor:
    building = upload.project.first_building
    top = building.floors.aggregate(top=Max("position", default=-1))["top"]
    floor = Floor.objects.create(building=building, name=content.name[:NAME_LENGTH], position=top + 1)
    if page:
        Crop.objects.create(page=page, floor=floor)
    commit(floor, 0, uuid4(), Operation(how, lambda _: content, _described(how, upload)), author)
    return floor


def blank_floor(page: Page, name: str) -> model.Floor:
    """A floor with nothing on it yet, over the whole sheet, at an estimated scale."""
    px_per_m = max(page.width_px, page.height_px) / ASSUMED_LENGTH_M
    if page.dpi:
        px_per_m = page.dpi / METRES_AN_INCH / ASSUMED_RATIO
    to_sheet = Affine.stretch(px_per_m, -px_per_m).then(Affine.shift(0, page.height_px))
    return model.Floor(name=name, page=page.number, to_sheet=to_sheet)


def has_edits(floor: Floor) -> bool:
    """Whether a person has changed it since it last came from a drawing."""
    latest = floor.revisions.exclude(operation__in=STACKING).values_list("operation", flat=True).first()
    return latest not in (RECOGNISE, REVISE, TRACE)


def ever_edited(floor: Floor) -> bool:
    if hasattr(floor, "was_edited"):
        return bool(floor.was_edited)
    return floor.revision > 1 and floor.revisions.filter(BY_A_PERSON).exists()


def was_edited() -> Exists:
    """An annotation of that name, with which `ever_edited` needs no query for each floor of a list."""
    return Exists(Revision.objects.filter(BY_A_PERSON, floor=OuterRef("id")))


def newest(floor: Floor) -> model.Floor:
    return floor.revisions.get(number=floor.revision).content


def proposed(proposal: Proposal) -> Successor:
    return Successor(load_floor(proposal.document), proposal.to_old_sheet, proposal.doubt)


def replace_floor(floor: Floor, page: Page, successor: Successor, how: str, author: User | None) -> None:
    """One revision that puts the successor in the floor's place, and its sheet beneath it."""
    old = newest(floor)
    content = successor.carried(old)
    # Rotating a sideways scan turns the model too, unless that would take it out of a stack of floors.
    if how == RECOGNISE and (turned := successor.upright(content)) is not content and not _is_stacked(floor):
        content = turned
    # A `to_sheet` names its sheet, so one that has served another sheet is moved by far less than a pixel.
    while floor.placings.filter(to_sheet=placing_key(content.to_sheet)).exclude(page=page).exists():
        content = replace(content, to_sheet=content.to_sheet.then(Affine.shift(1e-6, 0)))
    lay_on(floor, page)
    commit(
        floor,
        floor.revision,
        uuid4(),
        Operation(how, lambda _: content, _described(how, page.upload)),
        author,
    )


def _is_stacked(floor: Floor) -> bool:
    return any(newest(each).to_building != Affine() for each in floor.building.floors.all())


def _described(how: str, upload: Upload) -> str:
    return DESCRIPTIONS[how].format(upload.name)
