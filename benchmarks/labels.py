"""Measures what is read from the text on real plans: scale, areas, names, dividers, and the time taken.

Run from the repository root: python -m benchmarks.labels PLANS_FOLDER

The folder holds cvc-fp, cubicasa, campus, wild and score.py. Each labelled set has two halves, by
sorted name. The first was looked at while the rules were written, and the second never.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import shapely

from planlift.errors import NoPlanFound
from planlift.export import pixels
from planlift.labels.figures import take_area
from planlift.labels.stamps import room_indices
from planlift.labels.text import read_text, warm_up
from planlift.model.document import dump_building, load_building
from planlift.model.elements import Room, RoomKind
from planlift.model.floor import Building, Floor, ScaleSource
from planlift.options import Options
from planlift.pipeline import recognise, with_labels
from planlift.sheets.read import SUFFIXES, open_drawing

PARTS = ("cvc-fp", "cubicasa", "names", "wild")
TRUTH = Path(__file__).with_name("labels_truth.json")
# CVC-FP's two French styles print room areas. A plan in another style counts if any area is read on it.
PRINTS_AREAS = re.compile(r"\d|I")
FACT_AREA_TOLERANCE = 0.05


@dataclass(frozen=True)
class Result:
    path: Path
    plain: tuple[Floor, ...]
    labelled: tuple[Floor, ...]
    areas_read: int
    wall_s: float
    cpu_s: float

    @property
    def rooms(self) -> list[Room]:
        return [room for floor in self.labelled for room in floor.rooms]


@cache
def run(path: Path, kept: Path) -> Result:
    with open_drawing(path) as drawing:
        sheet = drawing.sheet(0)
    saved = kept / f"{path.parent.name}-{path.name}.json"
    if not saved.exists():
        try:
            saved.write_bytes(dump_building(Building(floors=recognise(sheet, Options(labels=False)))))
        except NoPlanFound:
            saved.write_bytes(dump_building(Building()))
    plain = load_building(saved.read_bytes()).floors
    wall, cpu = time.perf_counter(), time.process_time()
    text = read_text(sheet, plain)
    labelled = with_labels(plain, sheet, text)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    return Result(path, plain, labelled, sum(take_area(line.text)[0] is not None for line in text), wall, cpu)


def drawings(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix in SUFFIXES)


def report_rooms(results: Sequence[Result], scorer: Path) -> None:
    for title, is_labelled in (("without labels", False), ("with labels", True)):
        with tempfile.TemporaryDirectory() as folder:
            for result in results:
                truth = result.path.with_suffix(".geojson")
                Path(folder, "truth").mkdir(exist_ok=True)
                Path(folder, "truth", truth.name).symlink_to(truth.resolve())
                building = Building(floors=result.labelled if is_labelled else result.plain)
                Path(folder, f"{truth.stem}.pixels.geojson").write_bytes(pixels.write(building))
            command = [sys.executable, str(scorer), str(Path(folder, "truth")), folder, "--json"]
            score = json.loads(subprocess.check_output(command))
        print(f"  {title}: rooms {score['rooms']['F1']}, rooms_iou50 {score['rooms_iou50']['F1']}")
    wall, cpu = (
        statistics.median(times) for times in zip(*((r.wall_s, r.cpu_s) for r in results), strict=True)
    )
    print(f"  median time to read and label: {wall:.2f} s, {cpu:.2f} s of CPU")


def report_scale(results: Sequence[Result]) -> None:
    printing = [result for result in results if PRINTS_AREAS.match(result.path.name) or result.areas_read]
    found = sum(any(floor.scale_source is not ScaleSource.ESTIMATE for floor in r.labelled) for r in printing)
    errors = [
        abs(room.area_m2 / room.printed_area_m2 - 1)
        for r in printing
        for room in r.rooms
        if room.printed_area_m2
    ]
    print(f"  scale from text: {found} of the {len(printing)} plans that print areas")
    print(f"  median area error: {statistics.median(errors):.1%} over {len(errors)} rooms")


def says(room: Room, label: str) -> bool:
    """Whether the label is the room's number or one of its names, but for case, spaces and punctuation."""

    def parts(text: str) -> set[str]:
        return {re.sub(r"[\W_]", "", part).casefold() for part in text.split("/")}

    return parts(label) <= parts(room.name) | parts(room.number)


def room_at(result: Result, x_px: float, y_px: float) -> Room | None:
    """The room that a label is printed in, if it mostly overlaps the true room where the set gives one."""
    features = json.loads(result.path.with_suffix(".geojson").read_text())["features"]
    outlines = (shapely.geometry.shape(f["geometry"]) for f in features if f["properties"]["kind"] == "room")
    true_room = next((o.buffer(0) for o in outlines if shapely.contains_xy(o, x_px, y_px)), None)
    for floor in result.labelled:
        (index,) = room_indices(floor, [complex(x_px, y_px)])
        if index is not None:
            net = floor.to_sheet.geometry(floor.rooms[index].net)
            is_right = true_room is None or (net & true_room).area > min(net.area, true_room.area) / 2
            return floor.rooms[index] if is_right else None
    return None


def report_names(plans: Path, kept: Path) -> None:
    truth = json.loads(TRUTH.read_text("utf-8"))["plans"]
    right: dict[str, list[bool]] = {}
    for name, labels in truth.items():
        result = run(plans / name, kept)
        for label, x_px, y_px in labels:
            room = room_at(result, x_px, y_px)
            is_right = room is not None and says(room, label)
            right.setdefault(result.path.parent.name, []).append(is_right)
            if not is_right:
                print(f"  {name}: {label} -> {f'{room.number} {room.name}'.strip() if room else '(no room)'}")
    right[f"all {len(truth)} plans"] = [mark for marks in right.values() for mark in marks]
    for title, marks in right.items():
        print(f"  {title}: {sum(marks)} of {len(marks)} in the right room ({statistics.mean(marks):.1%})")


def report_wild(folder: Path, kept: Path) -> None:
    facts = json.loads((folder / "facts.json").read_text("utf-8"))
    for path in drawings(folder):
        result = run(path, kept)
        count = sum(room.kind is RoomKind.ROOM for room in result.rooms)
        floors = ", ".join(
            f"{f.name} ({f.scale_source}, {f.to_sheet.scale:.1f} px/m)" for f in result.labelled
        )
        print(f"  {path.name}: {count} rooms; {floors or 'no plan found'}")
        if fact := facts.get(path.name):
            least, most = fact["rooms"]
            faults = [] if least <= count <= most else [f"not {least} to {most} rooms"]
            faults += [
                f"no {label}" for label in fact["labels"] if not any(says(r, label) for r in result.rooms)
            ]
            for label, printed_m2 in fact["areas"].items():
                areas = [round(room.area_m2, 1) for room in result.rooms if says(room, label)]
                if not areas or any(abs(area / printed_m2 - 1) > FACT_AREA_TOLERANCE for area in areas):
                    faults.append(f"{label} is {areas} m2, not {printed_m2}")
            print(f"    facts: {'; '.join(faults) or 'met'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plans", type=Path)
    parser.add_argument("--part", choices=PARTS, action="append", help="measure only this; may be repeated")
    parser.add_argument("--half", type=int, choices=(1, 2), action="append", help="both unless given")
    parser.add_argument("--keep", type=Path, help="a folder that keeps unlabelled floors between runs")
    arguments = parser.parse_args()
    warm_up()
    with tempfile.TemporaryDirectory() as scratch:
        kept = arguments.keep or Path(scratch)
        kept.mkdir(parents=True, exist_ok=True)
        for part in arguments.part or PARTS:
            print(part, flush=True)
            if part == "names":
                report_names(arguments.plans, kept)
            elif part == "wild":
                report_wild(arguments.plans / part, kept)
            else:
                for half in arguments.half or (1, 2):
                    results = [run(path, kept) for path in drawings(arguments.plans / part)[half - 1 :: 2]]
                    print(f" half {half}, {len(results)} plans")
                    report_rooms(results, arguments.plans / "score.py")
                    if part == "cvc-fp":
                        report_scale(results)


if __name__ == "__main__":
    main()
