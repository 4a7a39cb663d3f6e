"""The database, Valkey and files."""

import os
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from planlift.web.database import POOL_PATIENCE, check_connection
from planlift.web.settings.places import DATA_FOLDER, VALKEY_URL

# A host that has vanished refuses nothing, so without limits each attempt would take minutes.
CONNECT_TIMEOUT_S = 5


def _bucket(url: str) -> dict[str, Any]:
    address = urlsplit(url)
    bucket, _, prefix = address.path.strip("/").partition("/")
    if address.scheme not in ("http", "https") or not bucket or address.username:
        raise ImproperlyConfigured("PLANLIFT_S3_URL must look like https://HOST/BUCKET, with no keys in it.")
    # With no keys, boto would ask the network for some. With no secret, each machine would make its own.
    needed = ("PLANLIFT_S3_ACCESS_KEY", "PLANLIFT_S3_SECRET_KEY", "PLANLIFT_SECRET_KEY")
    if missing := [name for name in needed if not os.environ.get(name)]:
        raise ImproperlyConfigured(f"With PLANLIFT_S3_URL, also set {' and '.join(missing)}.")
    options = {
        "endpoint_url": f"{address.scheme}://{address.netloc}",
        "bucket_name": bucket,
        "location": prefix,
        "access_key": os.environ["PLANLIFT_S3_ACCESS_KEY"],
        "secret_key": os.environ["PLANLIFT_S3_SECRET_KEY"],
        "region_name": os.environ.get("PLANLIFT_S3_REGION") or "us-east-1",
    }
    return {"BACKEND": "planlift.web.files.bucket.Bucket", "OPTIONS": options}


DATABASES = {"default": dj_database_url.config()}
DATABASES["default"]["ENGINE"] = "django.contrib.gis.db.backends.postgis"
DATABASES["default"]["OPTIONS"] = {
    "connect_timeout": CONNECT_TIMEOUT_S,
    **DATABASES["default"].get("OPTIONS", {}),
    "pool": {"min_size": 1, "max_size": 12, "check": check_connection, **POOL_PATIENCE},
}
GDAL_LIBRARY_PATH = os.environ.get("GDAL_LIBRARY_PATH")
GEOS_LIBRARY_PATH = os.environ.get("GEOS_LIBRARY_PATH")

_valkey = {"socket_connect_timeout": CONNECT_TIMEOUT_S, "socket_timeout": CONNECT_TIMEOUT_S}
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": VALKEY_URL,
        "OPTIONS": _valkey,
    }
}
CHANNEL_LAYERS = {
    "default": {"BACKEND": "planlift.web.operations.relay.Relay", "CONFIG": {"url": VALKEY_URL, **_valkey}}
}

_s3_url = os.environ.get("PLANLIFT_S3_URL")
STORAGES = {
    "default": _bucket(_s3_url) if _s3_url else {"BACKEND": "planlift.web.files.disk.Disk"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
MEDIA_ROOT = DATA_FOLDER / "files"
