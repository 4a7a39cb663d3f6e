"""The command line, cold and warm, and `./run`."""

import os
import shutil
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.drawings import HOUSE
from benchmarks.goals import Goal, Run
from benchmarks.serving import launched, own_data
from benchmarks.timing import MB_PER_KIB, Cost, duration, print_table, usual
from launcher.processes import free_port

PLANLIFT = Path(sys.executable).with_name("planlift")


def _call(*arguments: str | Path) -> tuple[Cost, list[float]]:
    """What the whole process cost, and when it printed each line."""
    started = time.perf_counter()
    with subprocess.Popen([PLANLIFT, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        printed_s = [time.perf_counter() for _ in process.stdout or ()]
        _, status, used = os.wait4(process.pid, 0)
        cost = Cost(time.perf_counter() - started, used.ru_utime + used.ru_stime, used.ru_maxrss * MB_PER_KIB)
        if status:
            raise SystemExit(process.communicate()[1].decode())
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


def measure(run: Run) -> None:
    columns: dict[str, dict[str, object]] = {}
    with TemporaryDirectory() as folder:
        # This leaves Python's bytecode compiled, as it is after anyone's first call.
        _call("convert", HOUSE.path, "-o", folder)
        for title, paths in run.cases.items():
            cold = usual(_call("convert", path, "-o", folder)[0] for path in paths)
            run.measured.setdefault(Goal.COLD, cold.wall_s)
            columns[title] = {"Cold": cold}
            if paths[1:]:
                columns[title]["Each further plan in one call"] = duration(_warm_s(paths, Path(folder)))
    print_table("`planlift convert` to IFC", columns)
    run.measured[Goal.HELP] = median(_call("--help")[0].wall_s for _ in range(5))
    run.measured[Goal.SERVING] = _serving_s()
