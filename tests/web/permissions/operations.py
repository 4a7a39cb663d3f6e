"""The least rank that each endpoint of the operations app asks for."""

LEAST_RANK = {"GET /healthz": "anyone", "GET /readyz": "anyone"}
