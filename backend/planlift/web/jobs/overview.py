"""Work as a person thinks of it: one line for each upload, and one for each export."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Count, Q, QuerySet

from planlift.web.accounts.models import User
from planlift.web.drawings.models import Upload
from planlift.web.exports.models import Export
from planlift.web.jobs.control import CANCELLED
from planlift.web.jobs.models import UNFINISHED, JobKind, JobState
from planlift.web.projects.access import Action
from planlift.web.projects.models import Project

# What needs attention comes first, so only the oldest finished work is left out.
MOST_LINES = 200
STATES = ("running", "waiting", "failed", "cancelled", "done")


@dataclass(frozen=True)
class Line:
    id: UUID
    kind: str
    name: str
    project: Project
    author: User | None
    created: datetime
    state: str
    errors: list[str]
    may_cancel: bool
    may_retry: bool
    done: float
    pages: int = 0
    pages_done: int = 0


def overview(user: User, uploads: QuerySet[Upload], exports: QuerySet[Export]) -> list[Line]:
    lines = [*_of_uploads(user, uploads), *map(_of_export, _with_projects(exports))]
    lines.sort(key=lambda line: (STATES.index(line.state), -line.created.timestamp()))
    return lines[:MOST_LINES]


def _of_uploads(user: User, uploads: QuerySet[Upload]) -> list[Line]:
    editable = set(Project.objects.restrict(user, Action.EDIT).values_list("id", flat=True))
    recognising, failed = Q(jobs__kind=JobKind.RECOGNISE), Q(jobs__state=JobState.FAILED)
    counted = uploads.select_related("project", "author").annotate(
        states=ArrayAgg("jobs__state", distinct=True),
        reasons=ArrayAgg("jobs__error", distinct=True, filter=failed, default=[]),
        page_count=Count("jobs", filter=recognising),
        pages_done=Count("jobs", filter=recognising & Q(jobs__state__in=(JobState.DONE, JobState.EMPTY))),
        unfinished=Count("jobs", filter=Q(jobs__state__in=UNFINISHED)),
        retriable=Count("jobs", filter=failed & Q(jobs__hopeless=False)),
        failures=Count("jobs", filter=failed & ~Q(jobs__error=CANCELLED)),
    )
    return [
        Line(
            id=upload.id,
            kind="upload",
            name=upload.name,
            project=upload.project,
            author=upload.author,
            created=upload.created,
            state=_state(upload.states, upload.reasons),
            errors=[reason for reason in upload.reasons if reason != CANCELLED],
            may_cancel=upload.project_id in editable and upload.unfinished > 0,
            may_retry=upload.project_id in editable and upload.retriable > 0,
            done=upload.pages_done / upload.page_count if upload.page_count else float(not upload.unfinished),
            pages=upload.page_count,
            pages_done=upload.pages_done,
        )
        for upload in counted.order_by("-unfinished", "-failures", "-created")[:MOST_LINES]
    ]


def _with_projects(exports: QuerySet[Export]) -> QuerySet[Export]:
    return exports.select_related("building__project", "author").defer("pinned")[:MOST_LINES]


def _of_export(export: Export) -> Line:
    return Line(
        id=export.id,
        kind="export",
        name=export.filename,
        project=export.building.project,
        author=export.author,
        created=export.created,
        state=_state([export.state], [export.error]),
        errors=[export.error] if export.error not in ("", CANCELLED) else [],
        may_cancel=export.state in UNFINISHED,
        may_retry=export.state == JobState.FAILED,
        done=export.done,
    )


def _state(states: Sequence[str], reasons: Sequence[str]) -> str:
    state = next((state for state in STATES if state in states), "done")
    return "cancelled" if state == JobState.FAILED and set(reasons) == {CANCELLED} else state
