from functools import partial

import pytest

from planlift.errors import LimitExceeded, NoPlanFound, UnreadableFile
from planlift.progress import Stage, silent
from planlift.web.jobs.child import Child, WorkFailed
from tests.web import children


def carry_on():
    pass


@pytest.fixture
def child():
    child = Child("test", children.prepare, silence_limit_s=3)
    yield child
    child.stop()


def test_a_full_disk_is_named(child):
    with pytest.raises(WorkFailed, match="No space left on device"):
        child.call(children.fill_the_disk, silent, carry_on)


def test_a_fault_of_the_file_keeps_its_kind(child):
    for kind in (NoPlanFound, UnreadableFile, LimitExceeded):
        with pytest.raises(kind, match="The reason"):
            child.call(partial(children.refuse, kind), silent, carry_on)


def test_the_child_stays_warm_and_reports_progress(child):
    reports = []
    first = child.call(children.process_id, lambda *report: reports.append(report), carry_on)
    assert reports == [(Stage.DETECTING, 0.5)]
    with pytest.raises(WorkFailed, match="fault of its own") as failure:
        child.call(children.fault, silent, carry_on)
    assert "private detail" not in str(failure.value)
    assert child.call(children.process_id, silent, carry_on) == first


@pytest.mark.parametrize(
    ("work", "message"), [(children.crash, "unexpectedly"), (children.hang, "no progress")]
)
def test_a_crash_or_a_hang_costs_one_job(child, work, message):
    first = child.call(children.process_id, silent, carry_on)
    with pytest.raises(WorkFailed, match=message):
        child.call(work, silent, carry_on)
    assert child.call(children.process_id, silent, carry_on) != first
