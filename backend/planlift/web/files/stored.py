from collections.abc import Iterator

from planlift.web.files.claims import Claim
from planlift.web.files.models import Discarded


def claims() -> Iterator[Claim]:
    return map(Claim, Discarded.objects.values_list("name", flat=True))
