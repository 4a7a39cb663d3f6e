from collections.abc import Iterator

from planlift.web.exports.models import Export
from planlift.web.files.claims import Claim
from planlift.web.jobs.models import JobState


def claims() -> Iterator[Claim]:
    for export in Export.objects.defer("pinned").iterator():
        owner = f"the export “{export.filename}”" if export.state == JobState.DONE else ""
        yield Claim(export.path, owner, export.size_bytes)
