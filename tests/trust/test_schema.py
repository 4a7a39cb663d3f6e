"""Schemathesis against the OpenAPI schema: no request brings a 5xx, and each answer is as the schema says.

FUZZ_EFFORT=20 runs twenty times as many requests, from a seed of that number.
"""

import json
import math
import os
from collections import defaultdict
from contextlib import contextmanager, suppress
from random import Random
from urllib.parse import parse_qsl, urlsplit
from uuid import UUID

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections, connection, transaction
from django.test import Client
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from planlift.web.accounts.models import User
from planlift.web.buildings.aligning import record
from planlift.web.buildings.models import Method
from tests.buildings.towers import offices, tower
from tests.sharing.links import link_headers, make_link
from tests.trust.endpoints import API, BODIES, ENDPOINTS, LEAST_RANK, address, furnish
from tests.web.conftest import isolated  # noqa: F401
from tests.web.support import add_building, add_floor, two_rooms

EFFORT = int(os.environ.get("FUZZ_EFFORT", 1))
EXAMPLES = {GenerationMode.POSITIVE: 5, GenerationMode.NEGATIVE: 4}
# It takes some thirty operations, each with a body of its own.
WEIGHTS = {"POST floors/{id}/edits": 15}
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]
DESCRIBED = [entry for entry in API if entry != "GET schema"]
# What databases, encoders and geometry choke on, and chance seldom finds.
AWKWARD = ["a\x00", "\ud800", "NaN", 1e308, 10**400, [[]]]
CSRF = "x" * 32

pytestmark = pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")


@pytest.fixture(scope="module")
def document():
    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True)))


@pytest.fixture(scope="module")
def schema(document):
    django = WSGIHandler()

    def application(environ, start_response):
        if environ["PATH_INFO"] == "/openapi.json":
            start_response("200 OK", [("Content-Type", "application/json")])
            return [json.dumps(document).encode()]
        return django(environ, start_response)

    # As Django's test client does, so that requests share the test's transaction.
    ends = (signals.request_started, signals.request_finished)
    for signal in ends:
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/openapi.json", application)
    for signal in ends:
        signal.connect(close_old_connections)


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        # A commit would check these, and could fail.
        connection.check_constraints()
        transaction.set_rollback(True)


def real_ids(objects):
    """By the names of the fields that take them."""
    floor, ids = objects["floor"], defaultdict(list)
    content = floor.at(1).content
    for kind in ("wall", "junction", "opening", "room"):
        ids[kind] = ids[f"{kind}s"] = [each.id for each in getattr(content, f"{kind}s")]
    ids["ids"] = [*ids["walls"], *ids["junctions"], *ids["openings"], *ids["rooms"]]
    ids["start"] = ids["end"] = ids["rooms"]
    ids["first"] = ids["second"] = ids["walls"]
    for name in ("floor", "onto", "ground", "order", "absorbs"):
        ids[name] = list(floor.building.floors.values_list("id", flat=True))
    ids["building"], ids["page"] = [floor.building_id], [objects["page"].id]
    return ids


def grounded(value, ids, name=""):
    """Most made-up IDs, revisions and measures become real ones, or few requests would get far."""
    if isinstance(value, dict):
        return {key: grounded(each, ids, key) for key, each in value.items()}
    if isinstance(value, list):
        return [grounded(each, ids, name) for each in value]
    if name in ("revision", "base_revision", "since") and type(value) is int and value % 8:
        return 1
    if type(value) is float and math.isfinite(value) and hash(value) % 8 != 7:
        # Onto the floor, and in steps that often meet its walls.
        return hash(value) % (8 if name.endswith("_m") else 21) / 2
    try:
        number = UUID(value).int
    except (AttributeError, TypeError, ValueError):
        return value
    return str(ids[name][number // 8 % len(ids[name])]) if ids[name] and number % 8 != 7 else value


def spoilt(value):
    """With an awkward value in each place in turn, and in the first of a list's places."""
    yield from AWKWARD
    if isinstance(value, dict):
        yield from (value | {key: changed} for key in value for changed in spoilt(value[key]))
    elif isinstance(value, list) and value:
        yield from ([changed, *value[1:]] for changed in spoilt(value[0]))


def test_the_schema_describes_every_endpoint_and_types_every_answer(document):
    operations = {
        f"{method.upper()} {path.removeprefix('/api/').rstrip('/')}": operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }
    assert set(operations) == set(DESCRIBED)
    untyped = [
        entry
        for entry, operation in operations.items()
        for response in operation["responses"].values()
        for content in response.get("content", {}).values()
        if content["schema"].get("type") == "object" and "properties" not in content["schema"]
    ]
    assert untyped == []


@pytest.mark.parametrize("entry", DESCRIBED)
def test_no_request_breaks_it(schema, project, owner, entry):
    floor = add_floor(project, two_rooms())
    objects = furnish(project, floor) | {"user": owner}
    if entry.startswith("GET buildings") and "{name}" not in entry:
        # Stairs, lifts and a second floor, so that the answers' lists are not empty.
        add_building(floor.building, tower(offices(), 2), aligned=True)
        record(floor.id, Method.BY_HAND)
    User.objects.update(is_superuser=True)
    client = Client()
    client.force_login(owner)
    headers = {"X-CSRFToken": CSRF}
    cookies = {"planlift_session": client.session.session_key, "planlift_csrf": CSRF}
    if LEAST_RANK[entry] == "link":
        headers = link_headers(make_link(floor.building))
    headers["Accept-Encoding"] = "identity"

    operation, good = schema[ENDPOINTS[entry]][entry.split()[0]], urlsplit(address(entry, objects))
    steps = zip(ENDPOINTS[entry].split("/"), good.path.split("/"), strict=True)
    in_path = {name[1:-1]: step for name, step in steps if name.startswith("{")}
    query, ids, faults = dict(parse_qsl(good.query)), real_ids(objects), {}
    body = json.loads(json.dumps(BODIES[entry](**objects), default=str)) if entry in BODIES else {}

    pick = Random(EFFORT).choice

    def send(case):
        # Credentials are not fuzzed: the permission test has those.
        case.headers.clear()
        case.cookies.clear()
        with taken_back():
            response = case.call(headers=headers, cookies=cookies)
        assert response.status_code not in (401, 403), response.text
        try:
            case.validate_response(response, checks=CHECKS)
        except schemathesis.errors.FailureGroup as group:
            for failure in group.exceptions:
                faults[str(failure)[:400]] = f"{case.path_parameters} {case.query!a} {case.body!a:.600}"
        return response

    def send_body(body):
        send(operation.Case(path_parameters=in_path, body=body, media_type="application/json"))

    if entry.startswith("GET") or body:
        sent = {"body": body, "media_type": "application/json"} if body else {}
        assert send(operation.Case(path_parameters=in_path, query=query, **sent)).status_code < 300
        for changed in spoilt(body) if body else ():
            send_body(changed)

    if entry == "POST buildings/{id}/room-data":
        sheet = {"file": b"Number,Name\n999,Nowhere\n"}
        case = operation.Case(path_parameters=in_path, body=sheet, media_type="multipart/form-data")
        assert send(case).status_code == 200

    for mode, examples in EXAMPLES.items():

        @seed(EFFORT)
        @settings(
            max_examples=examples * EFFORT * WEIGHTS.get(entry, 1),
            phases=[Phase.generate],
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode))
        def fuzz(case):
            case.path_parameters |= {name: step for name, step in in_path.items() if name.endswith("id")}
            case.query, case.body = grounded(dict(case.query or {}), ids), grounded(case.body, ids)
            send(case)
            if EFFORT > 1 and isinstance(case.body, dict) and case.media_type == "application/json":
                send_body(pick(list(spoilt(case.body))))

        if operation.body or operation.query or any(not name.endswith("id") for name in in_path):
            with suppress(Unsatisfiable):
                fuzz()
    assert not faults, "\n".join(f"{fault}\nFor {request}" for fault, request in faults.items())


@pytest.mark.parametrize("body", [b"[" * 100_000, b'{"name": "\xff"}', b"1" * 5000, b"", b"null"], ids=len)
def test_a_body_that_is_no_json_object_is_refused(api, body):
    assert api.post("/api/projects/", body, "application/json").status_code == 400
