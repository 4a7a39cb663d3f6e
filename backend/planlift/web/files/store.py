"""What planlift needs of a store, beside Django's own methods. Every failure is an OSError."""

from collections.abc import Iterator
from typing import Protocol, cast

from django.core.files.storage import default_storage


class StoreAway(OSError):
    """A store on another machine does not answer, or refuses."""


class Store(Protocol):
    def walk(self) -> Iterator[tuple[str, int]]:
        """The name and size in bytes of every file."""

    def remove(self, name: str) -> None:
        """Delete a file, or a folder with all that it holds. It need not exist."""

    def probe(self) -> None:
        """Raise unless the store answers."""

    def tidy(self) -> None:
        """Delete what writers that were killed have left half written."""


the_store = cast(Store, default_storage)
