"""Writes every format of a set of plans, validates each file, and reads it back.

Run from the repository root: ./run python -m benchmarks.validity FOLDER... [--schemas FOLDER]
"""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

import planlift
from planlift.cli.files import drawings_in, is_model
from planlift.errors import NoPlanFound
from planlift.export import json
from planlift.export.registry import FORMATS
from planlift.sheets.read import SUFFIXES
from tests.export import readers
from tests.export.buildings import AARHUS


def check(names: list[str], paths: list[Path], schemas: Path | None) -> bool:
    """Write, validate and read back each format of each plan. Prints every failure, and a count by format."""
    if schemas:
        readers.use_catalogue(schemas)
    passed, tried = Counter[str](), Counter[str]()
    for path in paths:
        try:
            building = json.read(path.read_bytes()) if is_model(path) else planlift.vectorize(path)
        except NoPlanFound as error:
            print(f"{path}: {error}")
            continue
        building = replace(building, georeference=building.georeference or AARHUS)
        for name in (name for name in names if not FORMATS[name].missing(building)):
            tried[name] += 1
            try:
                data = FORMATS[name].write(building)
                if schemas and name in readers.SCHEMAS:
                    readers.validate(schemas, name, data)
                if name.startswith("ifc"):
                    readers.validate_ifc(data)
                readers.check(building, name, data)
                passed[name] += 1
            except Exception as error:
                print(f"{path}: {name}: {error!r:.300}", flush=True)
    for name in names:
        unchecked = " (no schema given)" if name in readers.SCHEMAS and not schemas else ""
        print(f"{name:<10}{passed[name]:>5} of {tried[name]}{unchecked}")
    return bool(tried) and passed == tried


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+", type=Path, help="drawings or json models, or folders of either")
    parser.add_argument(
        "--format", action="append", choices=readers.READERS, help="only this one; repeat for more"
    )
    parser.add_argument("--schemas", type=Path, help="the official schemas, with their catalog.xml")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="check only every Nth plan")
    arguments = parser.parse_args()
    names = arguments.format or list(readers.READERS)
    paths = [path for each in arguments.inputs for path in drawings_in(each, SUFFIXES)][:: arguments.every]
    raise SystemExit(not check(names, paths, arguments.schemas and arguments.schemas.resolve()))


if __name__ == "__main__":
    main()
