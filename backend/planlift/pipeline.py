"""From a file to a building: read, detect, fit together, form rooms, label."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from planlift.detection.detector import Detector, default_detector
from planlift.detection.elements import find_elements, with_fixtures
from planlift.detection.evidence import Evidence
from planlift.detection.views import NO_PLAN, detect
from planlift.errors import DetectorUnavailable, NoPlanFound, PlanliftError
from planlift.labels import text as labels
from planlift.labels.storeys import ground_index, lowest_first
from planlift.model.floor import Building, Floor
from planlift.options import Options
from planlift.progress import Progress, Stage, silent
from planlift.sheets.read import open_drawing
from planlift.sheets.sheet import Sheet
from planlift.sheets.text import TextLine
from planlift.spaces.labelled import label_floor
from planlift.spaces.subdivide import mended, subdivide
from planlift.topology.fit import fit_together, leave_apart

DEFAULTS = Options()

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class PageFailure:
    page: int
    """From 1."""
    error: PlanliftError


@dataclass(frozen=True)
class Conversion:
    building: Building
    failures: tuple[PageFailure, ...]
    """The pages that gave no floor."""


def recognise(
    sheet: Sheet, options: Options = DEFAULTS, detector: Detector | None = None, progress: Progress = silent
) -> tuple[Floor, ...]:
    """Turn one drawing into walls, openings and rooms that fit together: a floor for each plan on it."""
    detector = detector or default_detector()
    # The network's maps are large, and no name holds them while the text is read.
    found = read_out(detect(sheet.image, detector, options.rotations, progress), options, progress)
    weights = detector.weights
    floors = tuple(replace(floor, name=sheet.name, weights=weights) for floor in found)
    if not options.labels:
        return floors
    progress(Stage.LABELLING, 0)
    return with_labels(floors, sheet, labels.read_text(sheet, floors), options)


def with_labels(
    floors: Sequence[Floor], sheet: Sheet, text: Sequence[TextLine], options: Options = DEFAULTS
) -> tuple[Floor, ...]:
    """The floors of one sheet as its text describes them, lowest first."""
    labelled = [label_floor(floor, sheet, text, floors) for floor in floors]
    return lowest_first(list(map(_mended_if_rebuilt, floors, labelled)) if options.optimize else labelled)


def _mended_if_rebuilt(before: Floor, after: Floor) -> Floor:
    same_walls = [wall.id for wall in before.walls] == [wall.id for wall in after.walls]
    return after if same_walls else mended(after)


def read_out(evidence: Evidence, options: Options = DEFAULTS, progress: Progress = silent) -> list[Floor]:
    """All of recognition that follows the network."""
    progress(Stage.FITTING, 0)
    elements = find_elements(evidence, options.method)
    progress(Stage.OPTIMISING, 0)
    floor = fit_together(elements.rectangles) if options.optimize else leave_apart(elements.rectangles)
    progress(Stage.ROOMS, 0)
    floors = subdivide(with_fixtures(floor, elements, evidence), evidence, options)
    if not floors:
        raise NoPlanFound(NO_PLAN)
    return floors


def convert(
    path: Path | str,
    options: Options = DEFAULTS,
    detector: Detector | None = None,
    progress: Progress = silent,
) -> Conversion:
    """Recognise every page of a file. One bad page does not fail the others, but some page must succeed."""
    floors: list[Floor] = []
    failures: list[PageFailure] = []
    progress(Stage.READING, 0)
    with open_drawing(Path(path)) as drawing:
        for index in range(drawing.page_count):
            try:
                progress(Stage.READING, 0)
                found = recognise(drawing.sheet(index), options, detector, progress)
                floors += [replace(floor, page=index + 1) for floor in found]
            except DetectorUnavailable:
                raise
            except PlanliftError as error:
                failures.append(PageFailure(index + 1, error))
            except Exception as error:
                logger.exception("Page %d of %s could not be recognised", index + 1, drawing.name)
                fault = PlanliftError(f"A fault in planlift stopped this page: {error!r}.")
                fault.__cause__ = error
                failures.append(PageFailure(index + 1, fault))
    if not floors:
        raise min(failures, key=lambda failure: isinstance(failure.error, NoPlanFound)).error
    stack = lowest_first(floors)
    building = Building(name=Path(drawing.name).stem, floors=stack, ground=ground_index(stack))
    return Conversion(building, tuple(failures))


def vectorize(
    path: Path | str,
    options: Options = DEFAULTS,
    detector: Detector | None = None,
    progress: Progress = silent,
) -> Building:
    """The building in a drawing file, with a floor for each plan in it. Pages with no plan are passed over.

    >>> rooms = planlift.vectorize("ground-floor.png").floors[0].rooms
    """
    conversion = convert(path, options, detector, progress)
    for failure in conversion.failures:
        if not isinstance(failure.error, NoPlanFound):
            raise failure.error
    return conversion.building


def warm_up() -> None:
    """Load what the first plan would otherwise wait for."""
    default_detector()
    labels.warm_up()
