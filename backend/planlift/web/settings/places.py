"""Where this installation is."""

import os
from pathlib import Path
from urllib.parse import urlsplit

PACKAGE = Path(__file__).parents[1]
DATA_FOLDER = Path(os.environ.get("PLANLIFT_DATA") or "~/.local/share/planlift").expanduser().absolute()
DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)
VALKEY_URL = os.environ.get("VALKEY_URL", "")

_public = urlsplit(os.environ.get("PLANLIFT_URL", ""))
PUBLIC_ORIGIN = f"{_public.scheme}://{_public.netloc}".lower() if _public.netloc else ""
