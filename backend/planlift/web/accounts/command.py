"""The way back in when no admin can sign in."""

import click

from planlift.web.commands import start_django


@click.command("reset-password")
@click.argument("username", required=False)
@click.option("--admin", is_flag=True, help="Also make the account an active admin.")
def reset_password(username: str | None, admin: bool) -> None:
    """Print a link that sets an account's password. With no USERNAME, list the admins."""
    start_django()

    from django.conf import settings

    from planlift.web.accounts.models import User
    from planlift.web.accounts.recovery import issue_reset_link

    user = User.objects.filter(username__iexact=username).first() if username else None
    if user is None:
        admins = (
            User.objects.filter(is_superuser=True).order_by("username").values_list("username", flat=True)
        )
        problem = f"There is no account called {username}." if username else "Name an account."
        raise click.ClickException(f"{problem} The admins are: {', '.join(admins) or 'none yet'}.")
    if admin:
        user.is_active = user.is_superuser = True
        user.save(update_fields=["is_active", "is_superuser"])
    if not user.is_active:
        raise click.ClickException(f"{user.username} is deactivated. Add --admin to make it an active admin.")
    _, path = issue_reset_link(user, author=None)
    click.echo(
        f"Choose a password for {user.username} (this link works once): {settings.PUBLIC_ORIGIN}{path}"
    )
    if not settings.PUBLIC_ORIGIN:
        click.echo("Put the server's address before it, as in http://127.0.0.1:8000.")
