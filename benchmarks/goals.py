"""The goals on 2 CPU cores, and what one run is asked for and has found."""

import math
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from benchmarks.drawings import Drawing
from benchmarks.timing import duration, print_table

FEW_PLANS = 5


class Goal(Enum):
    """What is measured, the most that it may be, and its unit."""

    PLAN = "A real plan, from file to model, warm, with OCR: the median", 1.3, "s"
    OPTIMISER = "Its topology optimisation: the median", 0.03, "s"
    COLD = "`planlift convert` of one plan, cold", 3, "s"
    UPLOAD = "Upload to rooms on screen", 2.5, "s"
    FLOOR_TIME = "A 300-room floor: time", 15, "s"
    FLOOR_MEMORY = "A 300-room floor: memory", 1500, "MB"
    SITE_TIME = "Ten times the area: time, against that floor's", 12, "times"
    SITE_MEMORY = "Ten times the area: memory", 3000, "MB"
    HELP = "`planlift --help`", 0.2, "s"
    SERVING = "`./run`, when set up, until it serves", 5, "s"
    PAPER = "A real plan's whole time, against the paper's network alone", 10, "%"


@dataclass(frozen=True)
class Run:
    plans: list[Path]
    """Real plans that nothing was tuned on. There may be none."""
    drawings: list[Drawing]
    """For the library."""
    most_rooms: int
    """Of a drawing that also goes through the command line and the server."""
    floors: int
    """Of the tall building."""
    measured: dict[Goal, float] = field(default_factory=dict)
    failed: list[str] = field(default_factory=list)

    @property
    def cases(self) -> dict[str, list[Path]]:
        """What each interface is given."""
        real = self.plans[:: math.ceil(len(self.plans) / FEW_PLANS)] if self.plans else []
        return ({f"{len(real)} real plans": real} if real else {}) | {
            each.title: each.repeated for each in self.drawings if each.rooms <= self.most_rooms
        }

    @property
    def ordinary(self) -> list[Path]:
        """The case that the goals for one plan are held to: real plans, or else the house."""
        return next(iter(self.cases.values()))

    @contextmanager
    def surviving(self, title: str) -> Iterator[None]:
        """A run is long, so one failure is noted and costs none of the other figures."""
        try:
            yield
        except Exception:
            traceback.print_exc()
            self.failed.append(title)

    def tabulate[T](
        self, title: str, cases: Mapping[str, T], column: Callable[[T], Mapping[str, object]]
    ) -> None:
        """Measure and print a table, with a column for each case that does not fail."""
        columns = {}
        for name, case in cases.items():
            with self.surviving(f"{title}: {name}"):
                columns[name] = column(case)
        print_table(title, columns)

    def print_goals(self) -> None:
        columns: dict[str, dict[str, str]] = {"At most": {}, "Measured": {}, "Met": {}}
        for goal in (goal for goal in Goal if goal in self.measured):
            (title, most, unit), found = goal.value, self.measured[goal]
            columns["At most"][title] = _amount(most, unit)
            columns["Measured"][title] = _amount(found, unit)
            columns["Met"][title] = "Yes" if found <= most else "No"
        print_table("Goal", columns)


def _amount(value: float, unit: str) -> str:
    if unit == "s":
        return duration(value)
    return f"{value:,.0f} MB" if unit == "MB" else f"{value:.3g} {unit}"
