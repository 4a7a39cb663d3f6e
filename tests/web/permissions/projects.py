"""The least rank that each endpoint of the projects app asks for."""

from tests.web.support import invite, member

LEAST_RANK = {
    "GET projects": "stranger",
    "POST projects": "stranger",
    "GET projects/{id}": "viewer",
    "PATCH projects/{id}": "owner",
    "DELETE projects/{id}": "owner",
    "GET projects/{project_id}/fields": "viewer",
    "POST projects/{project_id}/fields": "editor",
    "DELETE projects/{project_id}/fields/{id}": "editor",
    "GET projects/{project_id}/members": "viewer",
    "PATCH projects/{project_id}/members/{id}": "owner",
    "DELETE projects/{project_id}/members/{id}": "owner",
    "GET projects/{project_id}/invitations": "owner",
    "POST projects/{project_id}/invitations": "owner",
    "DELETE projects/{project_id}/invitations/{id}": "owner",
    # The secret in the address is the permission. tests/web/test_teams.py tries wrong and spent ones.
    "GET /invitations/{secret}": "anyone",
    "SOCKET /ws/projects/{project_id}": "viewer",
}


def another_member(project, **others):
    return f"/api/projects/{project.id}/members/{member(project, 'viewer').memberships.get().id}/"


BODIES = {
    "POST projects/{project_id}/fields": lambda **_: {"name": "Cost centre"},
    "PATCH projects/{project_id}/members/{id}": lambda **_: {"role": "editor"},
}
PATHS = {
    "DELETE projects/{project_id}/fields/{id}": lambda project, **_: (
        f"/api/projects/{project.id}/fields/{project.room_fields.create(name='Cost centre').id}/"
    ),
    "PATCH projects/{project_id}/members/{id}": another_member,
    "DELETE projects/{project_id}/members/{id}": another_member,
    "DELETE projects/{project_id}/invitations/{id}": lambda project, **_: (
        f"/api/projects/{project.id}/invitations/{invite(project)[0].id}/"
    ),
    "GET /invitations/{secret}": lambda project, **_: invite(project)[1],
}
