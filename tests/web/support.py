"""Small things to test with."""

import io
from datetime import timedelta
from uuid import uuid4

from django.core.files.base import ContentFile
from django.utils import timezone
from PIL import Image

from planlift.model.affine import Affine
from planlift.model.elements import Hinge, Junction, Opening, OpeningKind, Side, Swing, Wall
from planlift.model.floor import Floor
from planlift.model.rooms import form_rooms
from planlift.web.accounts.models import User
from planlift.web.buildings.aligning import record
from planlift.web.buildings.models import Method
from planlift.web.drawings.accept import accept_upload
from planlift.web.floors import models
from planlift.web.floors.commit import Operation, commit
from planlift.web.projects.models import Invitation

PASSWORD = "stairs and corridors"


def member(project, role):
    user = User.objects.create_user(uuid4().hex, password=PASSWORD)
    if role:
        project.memberships.create(user=user, role=role)
    return user


def invite(project, role="viewer", days=1):
    """An invitation by the project's first owner, and its path."""
    author = project.memberships.filter(role="owner").earliest("user__date_joined").user
    expires = timezone.now() + timedelta(days=days)
    invitation, secret = Invitation.links.issue(project=project, author=author, role=role, expires=expires)
    return invitation, f"/invitations/{secret}/"


def two_rooms():
    """Net areas of 3.8 x 3.8 and 5.8 x 3.8 m, with a door between them."""
    points = [Junction(x_m=x, y_m=y) for x, y in [(0, 0), (4, 0), (10, 0), (10, 4), (4, 4), (0, 4)]]
    ends = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 0), (1, 4)]
    walls = tuple(Wall(start=points[a].id, end=points[b].id, thickness_m=0.2) for a, b in ends)
    swing = Swing(Hinge.START, Side.LEFT)
    door = Opening(wall=walls[-1].id, kind=OpeningKind.DOOR, start_m=1, end_m=1.9, swing=swing)
    to_sheet = Affine(50, 0, 20, 0, -50, 220)
    return form_rooms(
        Floor(name="Ground", junctions=tuple(points), walls=walls, openings=(door,), to_sheet=to_sheet)
    )


def add_floor(project, content):
    floor = models.Floor.objects.create(building=project.buildings.get(), name=content.name)
    commit(floor, 0, uuid4(), Operation("recognise", lambda _: content))
    floor.refresh_from_db()
    return floor


def add_building(building, content, aligned=False):
    """Puts the floors of a model building on top of a stored one."""
    for position, each in enumerate(content.floors, building.floors.count()):
        floor = models.Floor.objects.create(id=each.id, building=building, name=each.name, position=position)
        commit(floor, 0, uuid4(), Operation("recognise", lambda _, each=each: each))
        if aligned:
            record(floor.id, Method.BY_HAND)
    return building


def picture(size=(600, 300), format="PNG", **options):
    buffer = io.BytesIO()
    Image.new("L", size, "white").save(buffer, format, **options)
    return buffer.getvalue()


def add_upload(project, content, name="plan.png"):
    return accept_upload(project, name, ContentFile(content), project.memberships.get(role="owner").user)
