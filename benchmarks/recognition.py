"""Each stage from a file to its model, through the library, warm."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks.drawings import FLOOR, HOUSE, SITE
from benchmarks.goals import Goal, Run
from benchmarks.timing import Cost, Meter, apart, duration, total, usual
from planlift import pipeline
from planlift.progress import Stage

STAGES = {
    Stage.READING: "Reading the file",
    Stage.SIZING: "Finding the working size",
    Stage.DETECTING: "The network, in two views",
    Stage.FITTING: "Rectangles and openings",
    Stage.OPTIMISING: "Topology, with the optimiser",
    Stage.ROOMS: "Rooms",
    Stage.LABELLING: "Text, names and scale",
}
WHOLE = "**The whole plan**"

type _Plan = tuple[dict[str, Cost], int, int]
"""What each stage cost, how many spaces were found, and how many of them got a label."""


def _convert(path: Path) -> _Plan:
    laps: dict[str, list[Cost]] = defaultdict(list)
    current, meter = Stage.READING, Meter()

    def progress(stage: Stage, done: float) -> None:
        nonlocal current
        laps[STAGES[current]].append(meter.lap())
        current = stage

    building = pipeline.convert(path, progress=progress).building
    progress(current, 1)
    costs = {title: total(each) for title, each in laps.items()}
    rooms = [room for floor in building.floors for room in floor.rooms]
    named = sum(bool(room.name or room.number) for room in rooms)
    return costs | {WHOLE: total(costs.values())}, len(rooms), named


def _convert_warm(paths: list[Path]) -> list[_Plan]:
    pipeline.convert(HOUSE.path)
    return list(map(_convert, paths))


def _column(run: Run, paths: list[Path]) -> dict[str, object]:
    plans, rooms, named = zip(*apart(_convert_warm, paths), strict=True)
    costs = {stage: usual(plan[stage] for plan in plans) for stage in plans[0]}
    whole, found = costs[WHOLE], f"{mean(rooms):,.0f}, {mean(named):,.0f}"
    cells: dict[str, object] = {**costs, "Spaces found, and those with a label": found}
    if paths == run.plans:
        cells["The slowest plan"] = duration(max(plan[WHOLE].wall_s for plan in plans))
        run.measured.update({Goal.PLAN: whole.wall_s, Goal.OPTIMISER: costs[STAGES[Stage.OPTIMISING]].wall_s})
    elif FLOOR in run.drawings and paths == FLOOR.repeated:
        run.measured.update({Goal.FLOOR_TIME: whole.wall_s, Goal.FLOOR_MEMORY: whole.peak_mb})
    elif SITE in run.drawings and paths == SITE.repeated:
        run.measured[Goal.SITE_MEMORY] = whole.peak_mb
        if Goal.FLOOR_TIME in run.measured:
            run.measured[Goal.SITE_TIME] = whole.wall_s / run.measured[Goal.FLOOR_TIME]
    return cells


def measure(run: Run) -> None:
    groups = {f"{len(run.plans)} real plans": run.plans} if run.plans else {}
    groups |= {each.title: each.repeated for each in run.drawings}
    run.tabulate("Stage", groups, partial(_column, run))
