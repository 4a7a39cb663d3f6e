"""Converts many drawings in turn, and says how each one went."""

import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import click
from tqdm import tqdm

from planlift import pipeline
from planlift.buildings.copying import copy_floor
from planlift.buildings.levels import levels
from planlift.buildings.stack import stack_floors
from planlift.buildings.text import file_stem
from planlift.cli.files import drawings_in, free_stem, is_model, output_stems, write_atomically
from planlift.errors import NoPlanFound, PlanliftError
from planlift.export import json
from planlift.export.needs import Need, Venue
from planlift.export.registry import NO_VENUE, Format
from planlift.labels.storeys import ground_index
from planlift.model.elements import RoomKind
from planlift.model.floor import Building, Floor, Georeference, ScaleSource
from planlift.options import Options
from planlift.progress import Progress, Stage
from planlift.sheets.read import SUFFIXES


@dataclass
class Batch:
    """Prints the path of each file that it writes to standard output, and all else to standard error."""

    folder: Path
    formats: Sequence[Format]
    options: Options
    origin: Georeference | None = None
    venue: Venue = NO_VENUE
    failures: int = 0

    def run(self, inputs: Sequence[Path]) -> None:
        """Make a building of each drawing."""
        unique: dict[Path, Path] = {}
        for drawing in self._drawings(inputs):
            unique.setdefault(drawing.parent.resolve() / drawing.name, drawing)
        stems = output_stems(list(unique.values()), self.folder, [each.suffix for each in self.formats])
        for number, (drawing, stem) in enumerate(stems.items(), 1):
            with self._reporting(drawing):
                building = self._read(drawing, f"[{number}/{len(stems)}] {drawing}")
                if stem != drawing.stem:
                    _say(f"Note: {drawing}: another file has this name, so its outputs are named {stem}.")
                self._write(building if is_model(drawing) else _stacked(building), stem)
        if self.failures and len(stems) > 1:
            _say(f"Finished with {_count(self.failures, 'error')}.")

    def run_as_one(self, inputs: Sequence[Path], name: str, basements: int) -> None:
        """Make one building of all the drawings, lowest floor first."""
        drawings, parts = self._drawings(inputs), []
        for number, drawing in enumerate(drawings, 1):
            with self._reporting(drawing):
                parts.append(self._read(drawing, f"[{number}/{len(drawings)}] {drawing}"))
        if self.failures:
            _say(f"{name} is not written, since the floors above a missing one would lie too low.")
            return
        with self._reporting(Path(name)):
            if len(drawings) == 1 and is_model(drawings[0]):
                building = replace(parts[0], name=name, ground=basements or parts[0].ground)
            else:
                floors = _distinct_floors(parts)
                building = _stacked(
                    Building(name=name, floors=floors, ground=basements or ground_index(floors))
                )
            if building.ground >= len(building.floors):
                raise PlanliftError(f"{_count(basements, 'basement')} would leave no ground floor.")
            _say(f"{name}: {_summary(building)}, {_count(len(building.links), 'link')} between floors")
            suffixes = [each.suffix for each in self.formats]
            self._write(building, free_stem(file_stem(name), drawings, self.folder, suffixes))

    def _drawings(self, inputs: Sequence[Path]) -> list[Path]:
        drawings = []
        for path in inputs:
            with self._reporting(path):
                drawings += drawings_in(path, SUFFIXES)
        return drawings

    def _read(self, drawing: Path, title: str) -> Building:
        if is_model(drawing):
            conversion = pipeline.Conversion(json.read(drawing.read_bytes()), ())
        else:
            with _progress_bar(title) as progress:
                conversion = pipeline.convert(drawing, options=self.options, progress=progress)
        _say(f"{title}: {_summary(conversion.building)}")
        for failure in conversion.failures:
            if isinstance(failure.error, NoPlanFound):
                _say(f"Note: {drawing}, page {failure.page}: {failure.error}")
            else:
                self._fail(f"{drawing}, page {failure.page}: {failure.error}")
        return conversion.building

    def _write(self, building: Building, stem: str) -> None:
        # The name comes from a file's or from an argument, and neither need be valid Unicode.
        name = click.format_filename(building.name)
        building = replace(building, name=name, georeference=self.origin or building.georeference)
        for export in self.formats:
            output = self.folder / f"{stem}{export.suffix}"
            if Need.GEOREFERENCE in export.missing(building):
                self._fail(
                    f"{output}: {export.label} needs a place on the Earth. Give --origin LAT,LON,BEARING."
                )
                continue
            with self._reporting(output):
                write_atomically(output, export.write(building, self.venue))
                click.echo(os.fsencode(output))
                if building.georeference and Need.ADDRESS in export.advice(building, self.venue):
                    _say(f"Note: {output}: the IMDF address is a placeholder. Give --address.")

    @contextmanager
    def _reporting(self, path: Path) -> Iterator[None]:
        """Report whatever goes wrong with one file, and carry on."""
        try:
            yield
        except PlanliftError as error:
            self._fail(f"{path}: {error}")
        except OSError as error:
            self._fail(f"{path}: {error.strerror or error}.")
        except Exception:
            self._fail(f"{path}: planlift failed on this file, which is a bug.\n{traceback.format_exc()}")

    def _fail(self, message: str) -> None:
        self.failures += 1
        _say(f"Error: {message}")


@contextmanager
def _progress_bar(title: str) -> Iterator[Progress]:
    """A bar that shows only on a terminal, and clears itself."""
    stages = list(Stage)
    with tqdm(
        total=len(stages), bar_format="{desc} {bar}", leave=False, disable=None, file=sys.stderr
    ) as bar:

        def show(stage: Stage, done: float) -> None:
            bar.n = stages.index(stage) + done
            bar.set_description_str(f"{click.format_filename(title)}: {stage:<10}")

        yield show


def _distinct_floors(parts: Sequence[Building]) -> tuple[Floor, ...]:
    """A file that is given twice is a typical floor, and each use of it needs its own IDs."""
    floors: list[Floor] = []
    for floor in (floor for part in parts for floor in part.floors):
        repeated = any(floor.id == each.id for each in floors)
        floors.append(copy_floor(floor, floor.name) if repeated else replace(floor, elevation_m=None))
    return tuple(floors)


def _stacked(building: Building) -> Building:
    stacking = stack_floors(building)
    for level in levels(stacking.building):
        if (alignment := stacking.alignments.get(level.floor.id)) and not alignment.sure:
            _say(f"Note: {building.name}: check where {level.name} lies. {alignment.doubt}")
    return stacking.building


def _summary(building: Building) -> str:
    rooms = sum(room.kind is RoomKind.ROOM for floor in building.floors for room in floor.rooms)
    estimated = any(floor.scale_source is ScaleSource.ESTIMATE for floor in building.floors)
    counts = f"{_count(len(building.floors), 'floor')}, {_count(rooms, 'room')}"
    return f"{counts}, scale estimated" if estimated else counts


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _say(message: str) -> None:
    click.echo(click.format_filename(message), err=True)
