"""People for load.py. Each keeps a socket open, and answers its news as a browser does."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any
from uuid import uuid4

import aiohttp

# The mean pause between one step and the next. Both are brisk for a person.
VIEWER_PAUSE_S, EDITOR_PAUSE_S = 5.0, 2.0
# As in frontend/src/api/live.ts.
SUMMARY_DELAY_S, LIST_INTERVAL_S = 0.7, 5.0
CSRF_TOKEN = "x" * 32


@dataclass
class Record:
    times_ms: dict[tuple[str, str], list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    news: int = 0


class Person:
    project: str
    building: str

    def __init__(self, url: str, session: str, record: Record, seed: str) -> None:
        self.url, self.record, self.random = url, record, Random(seed)
        cookies = f"planlift_session={session}; planlift_csrf={CSRF_TOKEN}"
        self.http = aiohttp.ClientSession(
            headers={"Cookie": cookies, "X-CSRFToken": CSRF_TOKEN}, cookie_jar=aiohttp.DummyCookieJar()
        )
        self.floors: list[Any] = []
        self.floor: Any = None
        """The one that is open. With none, the project's page is."""
        self.revision = 0
        self._list_is_stale = asyncio.Event()

    async def ask(self, title: str, method: str, path: str, **options: Any) -> Any:
        """Timed to the answer's last byte. After an error it gives None."""
        began = time.perf_counter()
        try:
            async with self.http.request(method, f"{self.url}/api/{path}/", **options) as answer:
                body = await answer.read()
        except aiohttp.ClientError as error:
            self.record.errors.append(f"{title}: {error!r}")
            return None
        self.record.times_ms[method, title].append(1000 * (time.perf_counter() - began))
        if not answer.ok:
            self.record.errors.append(f"{title}: {answer.status} {body[:200]!r}")
            return None
        return json.loads(body) if answer.content_type == "application/json" else body

    async def upload(self, name: str, content: bytes) -> None:
        form = aiohttp.FormData()
        form.add_field("file", content, filename=name)
        await self.ask("upload", "POST", f"projects/{self.project}/uploads", data=form)

    async def pause(self, mean_s: float) -> None:
        await asyncio.sleep(self.random.expovariate(1 / mean_s))

    async def list_floors(self) -> None:
        self.floors = (
            await self.ask("list of floors", "GET", f"projects/{self.project}/floors") or self.floors
        )

    async def open_project(self) -> None:
        self.floor = None
        await asyncio.gather(self.list_floors(), self.ask("project", "GET", f"projects/{self.project}"))

    async def open_floor(self, floor: Any = None) -> Any:
        floor = floor or self.random.choice(self.floors)
        path, sheet = f"floors/{floor['id']}", floor["sheet"]
        tiles = [f"pages/{sheet['page']}/tiles/0/{x}/{y}" for x in (0, 1) for y in (0, 1)] if sheet else []
        plan, *_ = await asyncio.gather(
            self.ask("plan", "GET", f"{path}/plan"),
            self.ask("floor", "GET", path),
            *(self.ask("tile", "GET", tile) for tile in tiles),
        )
        self.floor, self.revision = floor, plan["revision"]
        return plan

    async def search(self) -> None:
        words = {"q": self.random.choice(["office", "room", "1"])}
        await self.ask("search", "GET", f"projects/{self.project}/search", params=words)

    async def list_rooms(self) -> None:
        await self.ask("rooms", "GET", f"floors/{(self.floor or self.floors[0])['id']}/rooms")

    async def show_model(self) -> None:
        await self.ask("3D model", "GET", f"floors/{(self.floor or self.floors[0])['id']}/export/glb")

    async def with_news(self, act: Callable[[], Awaitable[None]]) -> None:
        """Act, again and again, while listening."""
        await self.pause(EDITOR_PAUSE_S)
        await self.open_project()
        address = f"{self.url}/ws/projects/{self.project}/"
        async with self.http.ws_connect(address, origin=self.url) as socket, asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen(socket, tasks))
            tasks.create_task(self._keep_list_fresh())
            while True:
                await act()

    async def _keep_list_fresh(self) -> None:
        while await self._list_is_stale.wait():
            self._list_is_stale.clear()
            await asyncio.gather(self.list_floors(), asyncio.sleep(LIST_INTERVAL_S))

    async def _listen(self, socket: Any, tasks: asyncio.TaskGroup) -> None:
        waiting: dict[str, asyncio.Task[None]] = {}
        async for message in socket:
            self.record.news += 1
            if (news := message.json())["type"] != "floor":
                continue
            revision = news.get("revision", 0)
            if self.floor and self.floor["id"] == news["id"] and revision > self.revision:
                since, self.revision = {"since": self.revision}, revision
                tasks.create_task(self.ask("changes", "GET", f"floors/{news['id']}/changes", params=since))
            if self.floor is None and revision <= 1:
                tasks.create_task(self.list_floors())
                continue
            if news["id"] in waiting:
                waiting[news["id"]].cancel()
            waiting[news["id"]] = tasks.create_task(
                self._summary(news["id"], SUMMARY_DELAY_S * (revision > 1), tasks)
            )
        raise ConnectionError("A socket was closed.")

    async def _summary(self, floor_id: str, delay_s: float, tasks: asyncio.TaskGroup) -> None:
        await asyncio.sleep(delay_s)
        self._list_is_stale.set()
        if self.floor and self.floor["id"] == floor_id:
            tasks.create_task(self.ask("floor", "GET", f"floors/{floor_id}"))


async def view(person: Person) -> None:
    steps: dict[Callable[[], Awaitable[Any]], int] = {
        person.open_floor: 5,
        person.open_project: 1,
        person.search: 2,
        person.list_rooms: 1,
        person.show_model: 1,
    }

    async def step() -> None:
        await person.pause(VIEWER_PAUSE_S)
        await person.random.choices(list(steps), list(steps.values()))[0]()

    await person.with_news(step)


async def edit(person: Person) -> None:
    """Names rooms, and moves corners a little and back, on one of the first floors."""
    elements: dict[str, list[Any]] = defaultdict(list)

    async def step() -> None:
        if not elements:
            for feature in (await person.open_floor(person.random.choice(person.floors[:3])))["features"]:
                elements[feature["properties"]["kind"]].append(feature)
        await person.pause(EDITOR_PAUSE_S)
        room, corner = (person.random.choice(elements[kind]) for kind in ("room", "junction"))
        x_m, y_m = (at + person.random.uniform(-0.05, 0.05) for at in corner["geometry"]["coordinates"])
        operation = person.random.choice(
            [
                {"op": "edit_rooms", "rooms": [room["id"]], "name": f"Office {uuid4().hex[:4]}"},
                {"op": "move_junction", "junction": corner["id"], "to": [x_m, y_m]},
            ]
        )
        body = {"operation": operation, "since": person.revision}
        if answer := await person.ask("edit", "POST", f"floors/{person.floor['id']}/edits", json=body):
            person.revision = max(person.revision, answer["revision"])

    await person.with_news(step)
