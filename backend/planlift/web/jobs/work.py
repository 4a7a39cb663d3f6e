"""What runs in the child processes: local files in, plain values out, and no database."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from planlift.errors import PlanliftError
from planlift.model.floor import Building, Floor
from planlift.progress import Progress, Stage
from planlift.sheets.read import open_drawing
from planlift.web.drawings.cuts import Recipe
from planlift.web.drawings.exported import is_export, read_export
from planlift.web.drawings.succession import Matrix, Successor, successor
from planlift.web.drawings.tiles import QUALITY, THUMBNAIL_PX, write_tiles


@dataclass(frozen=True)
class Opened:
    page_count: int = 0
    building: Building | None = None


@dataclass(frozen=True)
class Recognised:
    floors: tuple[Floor, ...]
    to_source: Matrix


@dataclass(frozen=True)
class Tiled:
    size_px: tuple[int, int]
    dpi: float | None
    to_source: Matrix


def open_file(path: Path, name: str, progress: Progress) -> Opened:
    if is_export(path):
        return Opened(building=read_export(path, name))
    with open_drawing(path, name) as drawing:
        return Opened(drawing.page_count)


def recognise_sheet(recipe: Recipe, progress: Progress) -> Recognised:
    # Imported here, so that the worker itself and the other processes never load the network.
    from planlift.pipeline import recognise

    progress(Stage.READING, 0)
    sheet, to_source = recipe.make()
    # A floor with no title of its own is named after its file, where the extension is only noise.
    name = sheet.name
    for page in filter(None, (recipe.first, recipe.second)):
        name = name.replace(page.name, Path(page.name).stem, 1)
    floors = recognise(replace(sheet, name=name), progress=progress)
    return Recognised(
        tuple(replace(floor, page=recipe.first.index + 1) for floor in floors), to_source.tolist()
    )


def recognise_again(
    recipe: Recipe, old: Floor, old_to_source: Matrix | None, progress: Progress
) -> tuple[Successor, Matrix]:
    """`old_to_source` is None unless the old floor was read from the same page."""
    found = recognise_sheet(recipe, progress)
    return successor(old, old_to_source, found.floors, found.to_source), found.to_source


def tile_sheet(recipe: Recipe, folder: Path, progress: Progress) -> Tiled:
    sheet, to_source = recipe.make()
    write_tiles(sheet.image, folder)
    return Tiled(sheet.image.size, sheet.dpi, to_source.tolist())


def write_thumbnails(path: Path, name: str, indices: Sequence[int], folder: Path, progress: Progress) -> None:
    """Each is named by its index. A bad page gets none, and gives its reason if it is chosen."""
    with open_drawing(path, name) as drawing:
        for done, index in enumerate(indices):
            progress(Stage.READING, done / len(indices))
            with suppress(PlanliftError):
                drawing.thumbnail(index, THUMBNAIL_PX).save(folder / str(index), "JPEG", quality=QUALITY)


def without_progress[T, R](make: Callable[[T], R], source: T, progress: Progress) -> R:
    return make(source)
