"""What an operator must provide, and what to say where it is missing. This needs no Django."""

import os
from contextlib import suppress
from ctypes.util import find_library
from urllib.parse import urlsplit

import click

ADDRESSES = {
    "DATABASE_URL": (("postgis", "postgres", "postgresql"), "postgis://USER:PASSWORD@HOST/NAME"),
    "VALKEY_URL": (("redis", "rediss", "unix"), "redis://:PASSWORD@HOST:PORT"),
}
SPATIAL_LIBRARIES = {"GDAL_LIBRARY_PATH": "gdal", "GEOS_LIBRARY_PATH": "geos_c"}
INSUFFICIENT_PRIVILEGE = "42501"
PREPARATION = """As a superuser, run this in the database, with planlift's role for ROLE:
  CREATE EXTENSION IF NOT EXISTS postgis;
  GRANT INSERT ON spatial_ref_sys TO ROLE;
  GRANT CREATE ON SCHEMA public TO ROLE;"""


def check_prerequisites() -> None:
    if missing := [name for name in ADDRESSES if not os.environ.get(name)]:
        raise click.ClickException(f"Set {' and '.join(missing)}, or start planlift with ./run.")
    for name, (schemes, form) in ADDRESSES.items():
        # The value is not shown, since it may hold a password.
        if not _is_address(os.environ[name], schemes):
            raise click.ClickException(
                f"{name} must look like {form}. In a password, write / as %2F, # as %23 and ? as %3F."
            )
    url = os.environ.get("PLANLIFT_URL")
    if url and (not _is_address(url, ("http", "https")) or urlsplit(url).path.strip("/")):
        raise click.ClickException(
            f"PLANLIFT_URL must start with http:// or https://, and have no path, but is {url}."
        )
    for name, library in SPATIAL_LIBRARIES.items():
        if not (os.environ.get(name) or find_library(library)):
            raise click.ClickException(
                f"lib{library} was not found. Install GDAL and GEOS (on Debian or Ubuntu: "
                f"sudo apt-get install gdal-bin), or set {name}."
            )
    for name, allowed in {
        "PLANLIFT_LOG_LEVEL": ("info", "warning", "error"),
        "PLANLIFT_LOG_FORMAT": ("json", "text"),
    }.items():
        if (value := os.environ.get(name)) and value.lower() not in allowed:
            raise click.ClickException(f"{name} must be {' or '.join(allowed)}, but is {value}.")


def _is_address(value: str, schemes: tuple[str, ...]) -> bool:
    with suppress(ValueError):
        parts = urlsplit(value)
        # Such a password ends the host early, and part of it would be looked up as a name.
        cut_short = parts.netloc and "@" in parts.path + parts.fragment
        return parts.scheme in schemes and parts.port != 0 and not cut_short
    return False


def explain(error: Exception) -> str:
    """With the remedy, where PostgreSQL has refused planlift's role something."""
    refused = getattr(error.__cause__, "sqlstate", None) == INSUFFICIENT_PRIVILEGE
    return f"{error}\n{PREPARATION}" if refused else str(error)
