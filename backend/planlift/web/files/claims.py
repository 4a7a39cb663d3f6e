"""Which files the rows speak for. An app that stores files has a `stored.py` with a function `claims`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module

from planlift.web.apps import apps_with

# Every name that planlift stores begins with a folder and an ID.
OWN_NAME = re.compile(r"[a-z]+/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}(/.+)?")


@dataclass(frozen=True)
class Claim:
    name: str
    owner: str = ""
    """What the file is, for a person to read. With none, it is a file or folder that may be absent."""
    size_bytes: int | None = None


def all_claims() -> Iterator[Claim]:
    for app in apps_with("stored"):
        yield from import_module(f"{app}.stored").claims()
