"""What every part measures with, and prints with. Memory is read from Linux's /proc."""

import re
import statistics
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import astuple, dataclass
from multiprocessing import get_context
from pathlib import Path

import psutil

MB_PER_KIB = 1024 / 1e6


@dataclass(frozen=True)
class Cost:
    wall_s: float
    cpu_s: float
    peak_mb: float

    def __str__(self) -> str:
        return f"{self.times}, {self.peak_mb:,.0f} MB"

    @property
    def times(self) -> str:
        return f"{duration(self.wall_s)} ({duration(self.cpu_s)})"


class Meter:
    """Measures this process, or another with its descendants, lap by lap. The peak is that of the largest."""

    def __init__(self, pid: int | None = None) -> None:
        self._pid, self._started_s = pid, 0.0
        self._cpu_s: dict[int, float] = {}
        self.lap()

    def lap(self) -> Cost:
        wall_s, before_s, peak_mb = time.perf_counter() - self._started_s, sum(self._cpu_s.values()), 0.0
        root = psutil.Process(self._pid)
        for process in (root, *(root.children(recursive=True) if self._pid else ())):
            # It may have ended meanwhile.
            with suppress(OSError, IndexError):
                # The CPU-time clock of a process, as clock_getcpuclockid gives it.
                self._cpu_s[process.pid] = time.clock_gettime(~process.pid << 3 | 2)
                status = Path(f"/proc/{process.pid}/status").read_text()
                peak_mb = max(peak_mb, int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * MB_PER_KIB)
                Path(f"/proc/{process.pid}/clear_refs").write_text("5")
        self._started_s = time.perf_counter()
        return Cost(wall_s, sum(self._cpu_s.values()) - before_s, peak_mb)


def timed(work: Callable[[], object], repeats: int = 1, pid: int | None = None) -> Cost:
    """The usual cost of some work to this process, or to the server that is asked to do it."""
    costs = []
    for _ in range(repeats):
        meter = Meter(pid)
        work()
        costs.append(meter.lap())
    return usual(costs)


def usual(costs: Iterable[Cost]) -> Cost:
    """The median times, and the highest peak."""
    walls_s, cpus_s, peaks_mb = zip(*map(astuple, costs), strict=True)
    return Cost(statistics.median(walls_s), statistics.median(cpus_s), max(peaks_mb))


def total(costs: Iterable[Cost]) -> Cost:
    walls_s, cpus_s, peaks_mb = zip(*map(astuple, costs), strict=True)
    return Cost(sum(walls_s), sum(cpus_s), max(peaks_mb))


def apart[**P, T](work: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> T:
    """Call a function in a new process, so that what ran before it is no part of its memory."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments, **keywords).result()


def duration(seconds: float) -> str:
    if seconds < 0.9995:
        return f"{seconds * 1000:.0f} ms" if seconds >= 0.001 else "under 1 ms"
    return f"{seconds:.3g} s"


def spread(seconds: Sequence[float]) -> str:
    """The median and the 95th percentile."""
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    return f"{duration(cuts[9])}, {duration(cuts[18])}"


def print_table(title: str, columns: Mapping[str, Mapping[str, object]]) -> None:
    """Print Markdown, as docs/performance.md holds it. Each column gives its cells by the row's name."""
    names = dict.fromkeys(name for cells in columns.values() for name in cells)
    rows: list[Sequence[str]] = [[title, *columns]]
    rows += [[name, *(str(cells.get(name, "")) for cells in columns.values())] for name in names]
    head, *body = (f"| {' | '.join(row)} |" for row in rows)
    print(head, "|---" * len(rows[0]) + "|", *body, "", sep="\n", flush=True)


def brief(costs: Mapping[str, Cost]) -> dict[str, str]:
    """A column of times, with one peak for all of them."""
    peak = f"{total(costs.values()).peak_mb:,.0f} MB"
    return {title: cost.times for title, cost in costs.items()} | {"Peak memory": peak}
