"""How living workers are told from dead ones."""

from datetime import timedelta

from django.db.models.functions import Now
from procrastinate.contrib.django.models import ProcrastinateWorker

HEARTBEAT_S = 2.0
# Several missed heartbeats. Taking a slow worker for dead costs only time: a job's result is written once.
STALLED_AFTER_S = 10.0


def a_worker_is_running() -> bool:
    return ProcrastinateWorker.objects.filter(
        last_heartbeat__gt=Now() - timedelta(seconds=STALLED_AFTER_S)
    ).exists()
