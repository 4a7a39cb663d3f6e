"""The tile server that an installation may offer under a building. There is none unless it is set."""

import os
import re
from urllib.parse import urlsplit

URL = os.environ.get("PLANLIFT_BASE_MAP_URL", "").strip()
CREDIT = os.environ.get("PLANLIFT_BASE_MAP_CREDIT", "")


def origin_of(url: str) -> str:
    """Many tile servers are several hosts, as in `{a-c}.tile.example.org`, which a policy writes with `*`."""
    address = urlsplit(url)
    return f"{address.scheme}://{re.sub(r'^.*}[^.]*', '*', address.netloc)}"


ORIGINS = [origin_of(URL)] if URL else []
"""Where browsers may load pictures from, beside this server."""
