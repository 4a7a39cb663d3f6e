"""A person at a real server, who does over HTTP what a browser does."""

import io
import json
import time
from contextlib import contextmanager
from functools import cache
from hashlib import sha256

import numpy as np
import requests
from websockets.sync.client import connect

from tests.drawn_plans import draw
from tests.known_floors import floor_of, grid, with_openings

USERNAME, PASSWORD = "facilities", "stairs and corridors"
# Generous, for a machine that is busy. Nothing waits this long unless a test is failing.
PATIENCE_S = 120


def until(ask):
    """The first true answer."""
    deadline = time.monotonic() + PATIENCE_S
    while not (answer := ask()):
        assert time.monotonic() < deadline, "this never came about"
        time.sleep(0.1)
    return answer


@cache
def drawing(pages=1):
    """Four generated rooms, which are recognised in a moment."""
    random, buffer = np.random.default_rng(1), io.BytesIO()
    image, _ = draw(with_openings(floor_of(grid(random, 2, 2)), random))
    image.save(buffer, "TIFF", compression="tiff_deflate", save_all=True, append_images=[image] * (pages - 1))
    return buffer.getvalue()


class Visitor:
    def __init__(self, url, cookies=()):
        self.url, self.http = url.rstrip("/"), requests.Session()
        self.http.trust_env = False
        self.http.cookies.update(dict(cookies))

    def at(self, url):
        """The same person, with the same session, at another server."""
        return Visitor(url, self.http.cookies.get_dict())

    def become_admin(self, link):
        return self._submit(link, username=USERNAME, password1=PASSWORD, password2=PASSWORD)

    def sign_in(self):
        return self._submit(f"{self.url}/accounts/login/", login=USERNAME, password=PASSWORD)

    def _submit(self, address, **form):
        self.http.get(address)
        answer = self.http.post(address, form, headers=self._csrf(), allow_redirects=False)
        assert answer.status_code == 302, answer.text
        return self

    def _csrf(self):
        return {"X-CSRFToken": self.http.cookies.get("planlift_csrf")}

    def ask(self, method, path, **options):
        path, mark, query = path.partition("?")
        address = f"{self.url}/api/{path}/{mark}{query}"
        return self.http.request(method, address, headers=self._csrf(), timeout=PATIENCE_S, **options)

    def call(self, method, path, **options):
        """The answer's JSON, or else its bytes."""
        answer = self.ask(method, path, **options)
        assert answer.ok, (path, answer.status_code, answer.text)
        return answer.json() if answer.headers.get("Content-Type") == "application/json" else answer.content

    def get(self, path):
        return self.call("GET", path)

    def digest(self, path):
        """What to compare an answer by: its JSON, or else the hash of its bytes."""
        answer = self.get(path)
        return sha256(answer).hexdigest() if isinstance(answer, bytes) else answer

    def post(self, path, **body):
        return self.call("POST", path, json=body)

    def readiness(self):
        return self.http.get(f"{self.url}/readyz", timeout=PATIENCE_S).json()

    def new_project(self, name="School"):
        return self.post("projects", name=name)["id"]

    def upload(self, project, content, name="plan.tif"):
        return self.call("POST", f"projects/{project}/uploads", files={"file": (name, content)})["id"]

    def jobs(self, upload, **like):
        return [job for job in self.get(f"uploads/{upload}")["jobs"] if like.items() <= job.items()]

    def ended(self, upload):
        """The reasons for what failed, once all its jobs have ended."""
        until(lambda: not {job["state"] for job in self.jobs(upload)} & {"waiting", "running"})
        return [job["error"] for job in self.jobs(upload) if job["error"]]

    def floors(self, project):
        return self.get(f"projects/{project}/floors")

    def export(self, building, format):
        export = self.post(f"buildings/{building}/exports", format=format)["id"]
        until(lambda: self.get(f"exports/{export}")["state"] not in ("waiting", "running"))
        return export

    @contextmanager
    def news(self, project):
        """Gives a function that takes the next message, or None if there is none for a while."""

        def receive():
            try:
                return json.loads(socket.recv(0.5))
            except TimeoutError:
                return None

        with connect(
            f"{self.url.replace('http', 'ws', 1)}/ws/projects/{project}/",
            origin=self.url,
            additional_headers={"Cookie": f"planlift_session={self.http.cookies['planlift_session']}"},
            proxy=None,
            max_queue=None,
        ) as socket:
            until(receive)
            yield receive
