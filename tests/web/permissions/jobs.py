"""The least rank that each endpoint of the jobs app asks for."""

LEAST_RANK = {"GET jobs": "stranger", "POST jobs/{id}/cancel": "editor", "POST jobs/{id}/retry": "editor"}
PATHS = {
    "POST jobs/{id}/cancel": lambda upload, **others: f"/api/jobs/{upload.id}/cancel/",
    "POST jobs/{id}/retry": lambda upload, **others: f"/api/jobs/{upload.id}/retry/",
}
