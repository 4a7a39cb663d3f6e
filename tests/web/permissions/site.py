"""The least rank that each endpoint outside the apps asks for."""

LEAST_RANK = {
    "GET schema": "stranger",
    # The same page for everyone who is signed in. What it shows comes from the API.
    "GET /{page}": "stranger",
}
PATHS = {"GET /{page}": lambda project, **_: f"/projects/{project.id}"}
