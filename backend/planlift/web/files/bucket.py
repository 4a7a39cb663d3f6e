"""Files in an S3 bucket. Browsers never reach it: every file passes the permission gate on its way out."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage

from planlift.web.files.store import StoreAway

CLIENT = Config(
    # boto's own limits would hold a request for five minutes when the store is away.
    connect_timeout=3,
    read_timeout=30,
    retries={"mode": "standard", "total_max_attempts": 3},
    max_pool_connections=32,
    # boto would send the drawings through whatever proxy the machine has for the internet.
    proxies={},
    # Stores other than Amazon's have no host name for each bucket, and many lack its newer checksums.
    s3={"addressing_style": "path"},
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)


@contextmanager
def _as_os_errors() -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        code = error.response["Error"].get("Code")
        if code == "NoSuchKey":
            raise FileNotFoundError(errno.ENOENT, "The file store has no such file") from error
        raise StoreAway(errno.EIO, f"The file store answered {code}") from error
    except (BotoCoreError, Boto3Error) as error:
        raise StoreAway(errno.EIO, "The file store does not answer") from error


class _Download(File):  # type: ignore[type-arg]
    """The store may also go away halfway through."""

    @_as_os_errors()
    def read(self, size: int | None = None) -> bytes:
        body: Any = self.file
        return bytes(body.read(size))


class Bucket(S3Storage):  # type: ignore[misc]
    """Keeps to `self.bucket`. `self.connection` is made anew in each thread, and each request has its own."""

    def __init__(self, **options: str) -> None:
        # Or it would take a token or a profile that is meant for Amazon from the environment.
        super().__init__(client_config=CLIENT, security_token=None, session_profile=None, **options)

    @_as_os_errors()
    def _open(self, name: str, mode: str = "rb") -> "File[bytes]":
        """Read as it arrives, in one request, where django-storages would first download all of it."""
        return _Download(self.bucket.Object(self._normalize_name(name)).get()["Body"], name)

    @_as_os_errors()
    def _save(self, name: str, content: "File[Any]") -> str:
        return str(super()._save(name, content))

    def walk(self) -> Iterator[tuple[str, int]]:
        root = f"{self.location}/" if self.location else ""
        with _as_os_errors():
            for found in self.bucket.objects.filter(Prefix=root):
                if not found.key.endswith("/"):
                    yield found.key.removeprefix(root), found.size

    @_as_os_errors()
    def remove(self, name: str) -> None:
        # One by one, because not every store takes the checksum that boto sends with a batch.
        for found in list(self.bucket.objects.filter(Prefix=f"{self._normalize_name(name)}/")):
            found.delete()
        self.delete(name)

    @_as_os_errors()
    def probe(self) -> None:
        self.bucket.meta.client.head_bucket(Bucket=self.bucket_name)

    def tidy(self) -> None:
        """An unfinished upload is no object, and the bucket's lifecycle rules clear it."""
