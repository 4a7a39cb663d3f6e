"""Every export format, with its library loaded and no wall outline remembered."""

from dataclasses import replace
from functools import partial

from benchmarks.drawings import SEED, Drawing
from benchmarks.goals import Run
from benchmarks.timing import apart, brief, timed
from planlift.export.registry import FORMATS
from planlift.model.floor import Building
from planlift.model.memo import forget
from tests.buildings.towers import generated
from tests.export.buildings import AARHUS, grid_floor


def _write_all(drawing: Drawing) -> dict[str, str]:
    small = Building(floors=(grid_floor(1, 1),), georeference=AARHUS)
    floor = replace(generated(SEED, drawing.rooms), to_sheet=small.floors[0].to_sheet)
    costs = {}
    for name, export in FORMATS.items():
        export.write(small)
        forget()
        costs[f"`{name}`"] = timed(partial(export.write, replace(small, floors=(floor,))))
    return brief(costs)


def measure(run: Run) -> None:
    drawings = {each.title: each for each in run.drawings if each.rooms <= run.most_rooms}
    run.tabulate("Format", drawings, lambda drawing: apart(_write_all, drawing))
