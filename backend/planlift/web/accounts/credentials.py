"""Secrets that stand for a right. Only their digests are stored, so a copy of the database opens nothing."""

import secrets
from hashlib import sha256
from typing import Any, ClassVar, Self

from django.db import models
from django.utils import timezone

# Too many to guess, which is why a quick hash is enough and attempts need no limit.
SECRET_BYTES = 32


def digest_of(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


class CredentialQuerySet[M: "Credential"](models.QuerySet[M]):
    def issue(self, **fields: Any) -> tuple[M, str]:
        """A new row and its secret, which cannot be had again."""
        # In hex, so that a double click selects it all, and no chat program trims it as punctuation.
        secret = self.model.PREFIX + secrets.token_hex(SECRET_BYTES)
        return self.create(digest=digest_of(secret), **fields), secret

    def live(self) -> Self:
        return self.exclude(expires__lte=timezone.now())

    def opened_by(self, secret: str) -> Self:
        return self.live().filter(digest=digest_of(secret))


class Credential(models.Model):
    PREFIX: ClassVar[str] = ""

    digest = models.CharField(unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    expires = models.DateTimeField(null=True)

    class Meta:
        abstract = True
