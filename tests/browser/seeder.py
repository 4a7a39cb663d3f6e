"""Puts floors and members straight into an installation's database: one request a line, in JSON."""

import json
import os
import sys
from uuid import uuid4

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "planlift.web.settings"
django.setup()

from django.test import Client  # noqa: E402

from planlift.model.document import load_building, load_floor  # noqa: E402
from planlift.web.accounts.models import Token, User  # noqa: E402
from planlift.web.projects.models import start_project  # noqa: E402
from tests.web.support import add_building, add_floor  # noqa: E402


def signed_in(user):
    client = Client()
    client.force_login(user)
    _, token = Token.objects.issue(user=user, name="Tests")
    return {"username": user.username, "session": client.session.session_key, "token": token}


for line in sys.stdin:
    kind, document, roles = json.loads(line)
    users = [User.objects.create_user(f"{role}-{uuid4().hex[:6]}") for role in roles]
    project = start_project("Town hall", users[0])
    for user, role in zip(users, roles, strict=True):
        project.memberships.update_or_create(user=user, defaults={"role": role})
    if kind == "floor":
        made = add_floor(project, load_floor(document))
    else:
        made = add_building(project.buildings.get(), load_building(document), aligned=roles[0] == "viewer")
    print(json.dumps([str(made.id), [signed_in(user) for user in users]]), flush=True)
