from uuid import uuid4

from django.contrib.auth.models import AbstractUser
from django.core.validators import RegexValidator
from django.db import connection, models

from planlift.web.accounts.credentials import Credential, CredentialQuerySet

LABEL_LENGTH = 100
# People give their own names. A page would show two spaces as one, and so two accounts as the same.
USERNAME = r"^[\w.'@+-]+( [\w.'@+-]+)*\Z"


class User(AbstractUser):
    """A person who can sign in. What they may see comes from their memberships alone."""

    username = models.CharField(
        max_length=150,
        unique=True,
        validators=[RegexValidator(USERNAME, "Use letters, digits, single spaces and . ' - _ + @ only.")],
        error_messages={"unique": "That username is taken."},
    )


class Token(Credential):
    """Lets a script act as its user."""

    # So that people, and scanners of source code, know what they have found.
    PREFIX = "planlift_"

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=LABEL_LENGTH)
    read_only = models.BooleanField(default=False)
    last_used = models.DateTimeField(null=True)

    objects = CredentialQuerySet["Token"].as_manager()

    class Meta:
        ordering = ("-created",)


class ResetLink(Credential):
    """Lets whoever holds it choose an account's password, once."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    author = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")

    objects = CredentialQuerySet["ResetLink"].as_manager()


def lock_accounts() -> None:
    """Held to the end of the transaction, so that a name stays free, and an admin stays one."""
    with connection.cursor() as cursor:
        cursor.execute("LOCK TABLE accounts_user IN SHARE ROW EXCLUSIVE MODE")
