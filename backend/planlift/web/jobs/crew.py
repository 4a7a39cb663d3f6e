"""A worker's child processes. This loads neither Django nor a decoder, so that both can load at once."""

import multiprocessing.forkserver
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from planlift.web.jobs.child import Child

# Each has a process of its own, so that a refusal never waits for rooms, nor rooms for tiles.
OPENING, RECOGNITION, TILING, EXPORTING = "opening", "recognition", "tiling", "exporting"
# Even the largest sheet reports progress far more often than this.
SILENCE_LIMIT_S = 300.0
# Counting pages takes a moment, and every new upload waits behind a file that hangs there.
OPENING_SILENCE_LIMIT_S = 30.0
# One format reports nothing until it is written, which takes minutes for a tower.
EXPORTING_SILENCE_LIMIT_S = 1800.0
# Pages come before recognition, and recognition before tiles.
NICENESS, TILING_NICENESS = 5, 10


def load_decoders() -> None:
    """Begins to, in the process that every child is forked from."""
    multiprocessing.set_forkserver_preload(["planlift.web.jobs.work"])
    multiprocessing.forkserver.ensure_running()


@contextmanager
def crew(patience: float = 1.0) -> Iterator[dict[str, Child]]:
    """A child for each queue. `patience` multiplies the time that each may be silent for."""
    with ExitStack() as stack:
        children = {}
        for queue, prepare, silence_limit_s, niceness in (
            (RECOGNITION, _prepare_recognition, SILENCE_LIMIT_S, NICENESS),
            (OPENING, None, OPENING_SILENCE_LIMIT_S, 0),
            (TILING, None, SILENCE_LIMIT_S, TILING_NICENESS),
            (EXPORTING, None, EXPORTING_SILENCE_LIMIT_S, NICENESS),
        ):
            children[queue] = Child(queue, prepare, patience * silence_limit_s, niceness)
            stack.callback(children[queue].stop)
        yield children


def _prepare_recognition() -> None:
    # Imported here, so that the worker itself and the other processes never load the network.
    from planlift.pipeline import warm_up

    warm_up()
