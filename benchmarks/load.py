"""Viewers and editors at a real `./run`, on loopback, while it recognises a heap of plans.

Run from the repository root: ./run python -m benchmarks.load
It starts an installation of its own. The run lasts until the last plan is done, and fails on any error.
"""

import argparse
import asyncio
import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import psutil

from benchmarks.crowd import Person, Record, edit, view
from benchmarks.serving import launched, own_data
from launcher.places import CHECKOUT
from launcher.processes import LOOPBACK, free_port
from launcher.serve import ADDRESSES_FILE
from planlift.model.floor import Building
from tests.browser.installation import Installation
from tests.known_floors import floor_of, grid, with_openings

SAMPLE = (CHECKOUT / "backend/planlift/samples/sample-plan.png").read_bytes()
FLOORS, COLUMNS, ROWS = 3, 8, 5
GOAL_MS = 200


@contextmanager
def serving() -> Iterator[Installation]:
    port = free_port()
    with own_data() as data, launched(data, port) as pid, ExitStack() as stack:
        variables = os.environ | json.loads((data / ADDRESSES_FILE).read_text())
        yield Installation(f"http://{LOOPBACK}:{port}", "", variables, pid, stack)
        print(*(line[:600] for line in (data / "run.log").open() if line.startswith("{")), sep="\n", end="")


def school(seed: int) -> Building:
    random = np.random.default_rng(seed)
    walls = grid(random, COLUMNS, ROWS)
    floors = (replace(with_openings(floor_of(walls), random), name=f"Floor {n}") for n in range(FLOORS))
    return Building(name="School", floors=tuple(floors))


async def upload(owner: Person, count: int) -> None:
    """Returns once they are all recognised and tiled."""
    for number in range(count):
        await owner.upload(f"Plan {number}.png", SAMPLE)
    while True:
        await asyncio.sleep(1)
        jobs = (await owner.ask("jobs page", "GET", "jobs") or {"jobs": []})["jobs"]
        if jobs and not any(job["state"] in ("waiting", "running") for job in jobs):
            owner.record.errors += [reason for job in jobs for reason in job["reasons"]]
            return


async def measure(site: Installation, options: argparse.Namespace) -> Record:
    record, owners = Record(), []
    crowd: list[tuple[str, Person]] = []
    for index in range(options.projects):
        viewers, editors = (
            len(range(index, n, options.projects)) for n in (options.viewers, options.editors)
        )
        roles = ["owner", *["editor"] * editors, *["viewer"] * viewers]
        building, members = site.add_building(school(index), roles)
        people = [
            Person(site.url, member["session"], record, f"{index} {n}") for n, member in enumerate(members)
        ]
        await people[0].ask("", "POST", f"buildings/{building}/align")
        [project] = await people[0].ask("", "GET", "projects")
        for person in people:
            person.project, person.building = project["id"], building
        # So that there are tiles to look at from the start.
        await upload(people[0], 1)
        owners.append(people[0])
        crowd += zip(roles[1:], people[1:], strict=True)

    record.times_ms.clear()
    began, before = time.monotonic(), cpu_seconds(site)
    tasks = [asyncio.create_task((edit if role == "editor" else view)(person)) for role, person in crowd]
    shares = [len(range(index, options.plans, len(owners))) for index in range(len(owners))]
    await asyncio.gather(*map(upload, owners, shares))
    took_s, after = time.monotonic() - began, cpu_seconds(site)
    for task in tasks:
        task.cancel()
    ends = await asyncio.gather(*tasks, return_exceptions=True)
    record.errors += [repr(end) for end in ends if not isinstance(end, asyncio.CancelledError)]
    for person in (*owners, *(person for _, person in crowd)):
        await person.http.close()

    print(f"{options.plans} plans in {took_s:.0f} s, with {record.news} messages over the sockets")
    print("CPU seconds:", ", ".join(f"{name} {after[name] - before[name]:.0f}" for name in after))
    return record


def cpu_seconds(site: Installation) -> dict[str, float]:
    def of(*processes: Any) -> float:
        return float(sum(sum(process.cpu_times()[:4]) for process in processes))

    used = {"this client": time.process_time()}
    for part in psutil.Process(site.server_pid).children():
        name = next((word for word in ("serve", "worker") if word in part.cmdline()), part.name())
        used[name] = of(part, *part.children(recursive=True))
    machine = psutil.cpu_times()
    return used | {"other programs": machine.user + machine.nice + machine.system - sum(used.values())}


def report(record: Record) -> bool:
    print(f"{'Milliseconds':<20}{'count':>7}{'median':>8}{'95th':>8}{'worst':>8}")
    reads = [ms for (method, _), times in record.times_ms.items() if method == "GET" for ms in times]
    lines = {title: times for (_, title), times in sorted(record.times_ms.items())} | {"All reads": reads}
    for title, times in lines.items():
        print(
            f"{title:<20}{len(times):>7}"
            + "".join(f"{ms:8.0f}" for ms in np.percentile(times, [50, 95, 100]))
        )
    print(f"Errors: {len(record.errors)}", *sorted(set(record.errors))[:10], sep="\n")
    return not record.errors and bool(np.percentile(reads, 95) < GOAL_MS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"viewers": 50, "editors": 5, "plans": 100, "projects": 5}.items():
        parser.add_argument(f"--{name}", type=int, default=default, help="default: %(default)s")
    options = parser.parse_args()
    with serving() as site:
        met = report(asyncio.run(measure(site, options)))
    sys.exit(not met)


if __name__ == "__main__":
    main()
