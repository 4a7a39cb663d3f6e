"""Stand-ins for the server's commands, so that the command line works without the server's libraries."""

from importlib import import_module

import click


def _stand_in(name: str, summary: str, module: str = "commands") -> click.Command:
    @click.command(
        name,
        help=summary,
        add_help_option=False,
        context_settings={"ignore_unknown_options": True, "allow_extra_args": True},
    )
    @click.pass_context
    def hand_over(context: click.Context) -> None:
        try:
            # First, or the command would ask for a database before it found that it cannot use one.
            import_module("django")
            command: click.Command = getattr(import_module(f"planlift.web.{module}"), name.replace("-", "_"))
            with command.make_context(name, context.args, parent=context.parent) as real_context:
                command.invoke(real_context)
        except ModuleNotFoundError as error:
            if (error.name or "").startswith("planlift"):
                raise
            raise click.ClickException(
                f"`planlift {name}` needs the server extra, and {error.name} is not installed. "
                "Install it with: pip install 'planlift[server]'"
            ) from error

    return hand_over


SERVER_COMMANDS = [
    _stand_in("serve", "Run the web server."),
    _stand_in("worker", "Run the worker that recognises uploaded plans."),
    _stand_in("migrate", "Bring the database up to date."),
    _stand_in("backup", "Write the database and all files to one file.", "operations.commands"),
    _stand_in("restore", "Fill an empty installation from a backup.", "operations.commands"),
    _stand_in("check", "Check that rows and files agree.", "operations.commands"),
    _stand_in("reset-password", "Print a link that sets an account's password.", "accounts.command"),
]
