"""The command line: python -m training COMMAND."""

from itertools import islice
from pathlib import Path

import click

from planlift.errors import PlanliftError

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
POSITIVE = click.FloatRange(0, min_open=True)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except PlanliftError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands)
def main() -> None:
    """Train and export planlift's network."""


@main.command("export")
@click.argument("weights", type=FILE, required=False)
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="The ONNX file to write."
)
@click.option("--ship", is_flag=True, help="Replace the weights and the graph in the source tree.")
@click.option(
    "--full-precision", is_flag=True, help="Leave out the 8-bit arithmetic, which a GPU gains nothing by."
)
def export_command(weights: Path | None, output: Path | None, ship: bool, full_precision: bool) -> None:
    """Write WEIGHTS (by default the shipped ones) as an ONNX graph."""
    from training.export import SHIPPED_MODEL, export
    from training.network import SHIPPED_WEIGHTS, load_network, save_network

    if ship == (output is not None):
        raise click.UsageError("Give either --output or --ship.")
    network = load_network(weights or SHIPPED_WEIGHTS)
    path = output or SHIPPED_MODEL
    name = export(network, path, quantise=not full_precision)
    if ship:
        save_network(network, SHIPPED_WEIGHTS)
    click.echo(f"Wrote weights {name} to {path}")


@main.command("train")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--minutes", type=POSITIVE, required=True, help="The length of the whole schedule.")
@click.option("--stop-after", type=POSITIVE, help="Pause after this many minutes.")
@click.option("--start", type=FILE, help="The weights to begin from. By default, the shipped ones.")
@click.option("--floors", type=FOLDER, help="Your own checked floors, to mix with generated ones.")
@click.option("--learning-rate", type=POSITIVE, help="The peak. By default, one that suits the device.")
@click.option("--threads", type=click.IntRange(1), help="How many processors to use. By default, all.")
@click.option("--seed", default=0, show_default=True)
def train_command(
    folder: Path,
    minutes: float,
    stop_after: float | None,
    start: Path | None,
    floors: Path | None,
    learning_rate: float | None,
    threads: int | None,
    seed: int,
) -> None:
    """Train in FOLDER, or carry on from the checkpoint there. The result is FOLDER/weights.safetensors."""
    from training.examples.checked import read_checked_floors
    from training.learning.recipe import recipe_for_this_machine
    from training.learning.trainer import Trainer
    from training.network import SHIPPED_WEIGHTS

    checked = read_checked_floors(floors) if floors else []
    recipe = recipe_for_this_machine(threads, learning_rate)
    trainer = Trainer(folder, recipe, start or SHIPPED_WEIGHTS, checked, seed)
    trainer.run(minutes * 60, (stop_after or minutes) * 60, click.echo)


@main.command("preview")
@click.argument("picture", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--floors", type=FOLDER, help="Show your own checked floors, and not generated ones.")
@click.option("--seed", default=0, show_default=True)
def preview_command(picture: Path, floors: Path | None, seed: int) -> None:
    """Write a PICTURE of eight training examples, each beside its truth."""
    from training.examples.checked import read_checked_floors
    from training.examples.preview import contact_sheet
    from training.examples.stream import example_stream

    checked = read_checked_floors(floors) if floors else []
    contact_sheet(islice(example_stream(seed, checked, checked_share=1), 8)).save(picture)


@main.command("compare")
@click.argument("weights", type=FILE, required=False)
@click.option("--device", default="cuda", show_default=True)
def compare_command(weights: Path | None, device: str) -> None:
    """Time the network on a GPU, and compare its answers with the CPU's."""
    from training.devices import compare
    from training.network import SHIPPED_WEIGHTS

    click.echo(compare(weights or SHIPPED_WEIGHTS, device))


@main.command("sample")
def sample_command() -> None:
    """Draw the application's sample plan again. Needs the Liberation fonts."""
    from planlift.samples import SAMPLE_PLAN
    from training.sample import draw_sample

    draw_sample().save(SAMPLE_PLAN, optimize=True)
    click.echo(f"Wrote {SAMPLE_PLAN}")


if __name__ == "__main__":
    main()
