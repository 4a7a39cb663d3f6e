"""The options of `planlift convert`."""

import atexit
import gc
from pathlib import Path
from typing import TYPE_CHECKING

import click

from planlift.cli.place import parse_address, parse_origin
from planlift.export.needs import Venue
from planlift.export.registry import FORMATS
from planlift.options import Method, Options

if TYPE_CHECKING:
    from planlift.model.floor import Georeference


@click.command()
@click.argument(
    "inputs", metavar="INPUT...", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path)
)
@click.option(
    "-o",
    "--output",
    "folder",
    metavar="FOLDER",
    required=True,
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="Where to write. It is made if it is missing.",
)
@click.option(
    "--format",
    "format_names",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    multiple=True,
    default=["ifc"],
    show_default=True,
    help="What to write. Repeat it for several formats.",
)
@click.option("--building", metavar="NAME", help="Stack all inputs, lowest first, into one building.")
@click.option(
    "--basements",
    metavar="N",
    type=click.IntRange(min=0),
    default=0,
    help="With --building, how many of the floors lie below the ground floor.",
)
@click.option(
    "--origin",
    metavar="LAT,LON,BEARING",
    type=parse_origin,
    help="Where the model's origin is, and the bearing of its y axis (up the drawing), in degrees.",
)
@click.option(
    "--address",
    "venue",
    metavar="STREET,TOWN,COUNTRY",
    type=parse_address,
    help="For IMDF. COUNTRY has two letters.",
)
@click.option(
    "--method",
    type=click.Choice([method.value for method in Method], case_sensitive=False),
    default=Options.method.value,
    show_default=True,
    help="`paper` uses the instance masks alone, without the dense maps.",
)
@click.option(
    "--rotations",
    metavar="N",
    type=int,
    default=Options.rotations,
    show_default=True,
    help="How many turned views the network sees, from 1 to 8. More take longer.",
)
@click.option("--no-optimize", is_flag=True, help="Leave the joints between the detected walls unclosed.")
def convert(
    inputs: tuple[Path, ...],
    folder: Path,
    format_names: tuple[str, ...],
    building: str | None,
    basements: int,
    origin: "Georeference | None",
    venue: Venue | None,
    method: str,
    rotations: int,
    no_optimize: bool,
) -> None:
    """Convert drawings to building models.

    Each INPUT is a drawing, a model in the json format, or a folder of either, and gives FOLDER/STEM.EXT in
    each format. One that fails does not stop the rest, and makes the exit code 1.
    """
    if basements and building is None:
        raise click.UsageError("--basements needs --building.")
    try:
        options = Options(method=Method(method), rotations=rotations, optimize=not no_optimize)
    except ValueError as error:
        raise click.UsageError(f"{error}.") from error
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise click.ClickException(f"Cannot make the folder {folder}: {error.strerror}.") from error

    # Python would otherwise search every library for garbage as it loads and again at exit: half a second.
    gc.disable()
    from planlift.cli.batch import Batch

    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)
    batch = Batch(
        folder, [FORMATS[name] for name in dict.fromkeys(format_names)], options, origin, venue or Venue()
    )
    if building is None:
        batch.run(inputs)
    else:
        batch.run_as_one(inputs, building, basements)
    if batch.failures:
        raise SystemExit(1)
