"""Log lines: JSON for programs, text for a terminal, and no secret in either."""

import json
import logging
import os
import re
import sys
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote, urlsplit

HIDDEN = "[hidden]"
UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}(?![\w.~-])"
# In an address, whatever is long and is no ID may be an invitation or a reset link, or a mistyped one.
TOKEN = re.compile(rf"(/|%2F|=|Bearer )(?!{UUID})[\w.~-]{{20,}}", re.IGNORECASE)
FRAME = re.compile(r'[ |]*File "')
SECRET_VARIABLES = ("PLANLIFT_SECRET_KEY", "PLANLIFT_S3_SECRET_KEY", "PGPASSWORD")
ADDRESS_VARIABLES = ("DATABASE_URL", "VALKEY_URL")
# A shorter value is guessed from what is left around it, and hiding it would garble ordinary words.
SHORTEST_SECRET = 9


class Lines(logging.Formatter):
    """`extra={"facts": {...}}` adds fields to a line."""

    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json
        passwords = [urlsplit(os.environ.get(name, "")).password or "" for name in ADDRESS_VARIABLES]
        self._secrets = [*(os.environ.get(name, "") for name in SECRET_VARIABLES), *map(unquote, passwords)]

    def format(self, record: logging.LogRecord) -> str:
        secrets = [*self._secrets, *_path_texts(record)]
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message = _hide(record.getMessage(), secrets)
        trace = _hide(self.formatException(record.exc_info), secrets) if record.exc_info else ""
        facts: dict[str, Any] = getattr(record, "facts", {})
        if self._as_json:
            line = {"time": time, "level": record.levelname, "logger": record.name, "message": message}
            return json.dumps(line | facts | ({"trace": trace} if trace else {}), default=str)
        pairs = "".join(f" {name}={value}" for name, value in facts.items())
        return f"{time} {record.levelname} {record.name}: {message}{pairs}\n{trace}".rstrip()


def configuration() -> dict[str, Any]:
    form = os.environ.get("PLANLIFT_LOG_FORMAT") or ("text" if sys.stderr.isatty() else "json")
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"lines": {"()": Lines, "as_json": form.lower() == "json"}},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "lines"}},
        "root": {"handlers": ["console"], "level": "WARNING"},
        "loggers": {
            # Only planlift's own. Below a warning, libraries log whole addresses and signed headers.
            "planlift": {"level": (os.environ.get("PLANLIFT_LOG_LEVEL") or "WARNING").upper()},
            "django.request": {"level": "ERROR"},
        },
    }


def _path_texts(record: logging.LogRecord) -> list[str]:
    """What the route of the record's request took from its address as text."""
    match = getattr(getattr(record, "request", None), "resolver_match", None)
    return [value for value in match.kwargs.values() if isinstance(value, str)] if match else []


def _hide(text: str, secrets: list[str]) -> str:
    for secret in secrets:
        if len(secret) >= SHORTEST_SECRET:
            text = text.replace(secret, HIDDEN)
    lines = text.split("\n")
    return "\n".join(line if FRAME.match(line) else TOKEN.sub(rf"\1{HIDDEN}", line) for line in lines)
