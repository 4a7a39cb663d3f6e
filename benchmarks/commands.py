"""The command line, cold and warm, and `./run`."""

import os
import shutil
import subprocess
import sys
import time
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile

from benchmarks.drawings import HOUSE
from benchmarks.goals import Goal, Run
from benchmarks.serving import launched, own_data
from benchmarks.timing import MB_PER_KIB, Cost, duration, usual
from launcher.processes import free_port

PLANLIFT = Path(sys.executable).with_name("planlift")


def _call(*arguments: str | Path) -> tuple[Cost, list[float]]:
    """What the whole process cost, and when it printed each line."""
    started = time.perf_counter()
    # A pipe that is not read meanwhile could fill, and stop the command.
    with (
        TemporaryFile() as log,
        subprocess.Popen([PLANLIFT, *arguments], stdout=subprocess.PIPE, stderr=log) as process,
    ):
        printed_s = [time.perf_counter() for _ in process.stdout or ()]
        _, status, used = os.wait4(process.pid, 0)
        cost = Cost(time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss * MB_PER_KIB)
        if status:
            log.seek(0)
            raise RuntimeError(log.read().decode())
    return cost, printed_s


def _warm_s(paths: list[Path], folder: Path) -> float:
    """What each further plan adds to one call, which prints a line for each."""
    copies = [shutil.copy(path, folder / f"{n}{path.suffix}") for n, path in enumerate([paths[0], *paths])]
    _, printed_s = _call("convert", *copies, "-o", folder)
    return median(after - before for before, after in pairwise(printed_s))


def _serving_s() -> float:
    times_s = []
    with own_data() as data:
        # The first start makes the database.
        for _ in range(3):
            started = time.perf_counter()
            with launched(data, free_port()):
                times_s.append(time.perf_counter() - started)
    return median(times_s[1:])


def _column(run: Run, folder: Path, paths: list[Path]) -> dict[str, object]:
    cold = usual(_call("convert", path, "-o", folder)[0] for path in paths)
    if paths == run.ordinary:
        run.measured[Goal.COLD] = cold.wall_s
    further = {"Each further plan in one call": duration(_warm_s(paths, folder))} if paths[1:] else {}
    return {"Cold": cold, **further}


def measure(run: Run) -> None:
    with TemporaryDirectory() as folder:
        # This leaves Python's bytecode compiled, as it is after anyone's first call.
        _call("convert", HOUSE.path, "-o", folder)
        run.tabulate("`planlift convert` to IFC", run.cases, partial(_column, run, Path(folder)))
    run.measured[Goal.HELP] = median(_call("--help")[0].wall_s for _ in range(5))
    run.measured[Goal.SERVING] = _serving_s()
