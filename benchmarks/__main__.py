"""Times every feature, and prints the tables of docs/performance.md. Run it from the repository root."""

import argparse
from importlib import import_module
from pathlib import Path

from benchmarks.drawings import FLOOR, HOUSE, SITE
from benchmarks.goals import Run
from planlift.cli.files import drawings_in
from planlift.sheets.read import SUFFIXES

PARTS = (
    "recognition",
    "paper",
    "commands",
    "uploads",
    "editing",
    "editor",
    "buildings",
    "exports",
    "sharing",
)
# What goes through the library, the most rooms that go through the rest, and the tall building's floors.
SIZES = {
    "small": ([HOUSE], HOUSE.rooms, 2),
    "usual": ([HOUSE, FLOOR, SITE], FLOOR.rooms, 10),
    "full": ([HOUSE, FLOOR, SITE], SITE.rooms, 10),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--plans", type=Path, help="a folder of real plans; the 2nd, 4th and so on are timed")
    parser.add_argument(
        "--size",
        choices=SIZES,
        default="usual",
        help="small leaves out the large drawings; full takes 3,000 rooms through every interface",
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part called {', '.join(sorted(unknown))}")
    plans = sorted(drawings_in(arguments.plans, SUFFIXES))[1::2] if arguments.plans else []
    run = Run(plans, *SIZES[arguments.size])
    try:
        for part in PARTS:
            if part in (arguments.parts or PARTS):
                with run.surviving(part):
                    import_module(f"benchmarks.{part}").measure(run)
    finally:
        if run.measured:
            run.print_goals()
    if run.failed:
        raise SystemExit("\n".join(["These failed:", *run.failed]))


if __name__ == "__main__":
    main()
