"""What `./run` does with its arguments."""

from __future__ import annotations

import argparse
import os
import signal
from typing import NoReturn

from launcher import checks, conda, environments, postgres, serve, services
from launcher.environments import APPLICATION, DEVELOPMENT, Environment
from launcher.errors import LaunchError
from launcher.places import PROGRAMS, data_folder
from launcher.processes import LOOPBACK, Stopped, raise_on_stop_signals, running
from launcher.steps import say

DEFAULT_PORT = 8000
DATABASE_COMMANDS = ("backup", "check", "migrate", "reset-password", "restore")
# The others would only make an empty installation, and a backup of that would look like a success.
STARTING_AFRESH = ("migrate", "restore")
OTHER_COMMANDS = """other commands:
  ./run test                 run every check and test
  ./run test PATH [ARGS]     run pytest alone
  ./run planlift ARGS        call the command line, such as: ./run planlift convert plan.png -o out
  ./run planlift backup FILE write the database and all files to FILE; also restore FILE, and check
  ./run python ARGS          run Python with planlift and the development libraries
  ./run training ARGS        train or export the network
  ./run pin [--upgrade]      rewrite requirements/ from pyproject.toml

PLANLIFT_DATA chooses the data folder. See docs/deploying.md and docs/development.md."""


def main(arguments: list[str]) -> int:
    raise_on_stop_signals()
    _keep_bytecode()
    try:
        return _dispatch(arguments)
    except LaunchError as error:
        say(str(error))
        return 1
    except Stopped as stop:
        return 128 + stop.number


def _keep_bytecode() -> None:
    """Compiling at every start takes seconds. Where bytecode is unwelcome, it is kept apart."""
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ.setdefault("PYTHONPYCACHEPREFIX", str(PROGRAMS / "bytecode"))


def _dispatch(arguments: list[str]) -> int:
    command, *rest = arguments or [""]
    if command == "test":
        return checks.test(rest)
    if command == "planlift":
        if _lacks_services(rest):
            return _call_with_services(rest)
        if rest and rest[0] in (*DATABASE_COMMANDS, "serve", "worker"):
            # Django needs GDAL, even where the database is somebody else's.
            conda.SERVICES.install()
        _become(APPLICATION, "planlift", rest)
    if command == "python":
        # Anything that imports the web application's models needs GDAL.
        conda.SERVICES.install()
        _become(DEVELOPMENT, "python", rest)
    if command == "training":
        _become(DEVELOPMENT, "python", ["-m", "training", *rest])
    if command == "pin":
        environments.pin(rest)
    else:
        options = _serving_options(arguments)
        serve.serve(options.port, with_triton=options.triton)
    return 0


def _lacks_services(arguments: list[str]) -> bool:
    if not arguments or arguments[0] not in DATABASE_COMMANDS or {"-h", "--help"} & set(arguments):
        return False
    served = serve.running_variables()
    return not all(os.environ.get(name) or name in served for name in ("DATABASE_URL", "VALKEY_URL"))


def _call_with_services(arguments: list[str]) -> int:
    """Nothing is serving the data folder, so its database runs for the length of this command."""
    data = data_folder()
    if arguments[0] not in STARTING_AFRESH and not (os.environ.get("DATABASE_URL") or postgres.exists(data)):
        raise LaunchError(f"{data} holds no installation. Set PLANLIFT_DATA to the data folder.")
    command = [str(APPLICATION.install() / "planlift"), *arguments]
    with services.serving(data) as started:
        variables = {"PLANLIFT_URL": os.environ.get("PLANLIFT_URL") or f"http://{LOOPBACK}:{DEFAULT_PORT}"}
        variables.update(started.variables)
        # SIGINT lets it remove what it has half written.
        with running(
            "planlift", command, variables=variables, foreground=True, stop_signal=signal.SIGINT
        ) as call:
            return call.process.wait()


def _become(environment: Environment, program: str, arguments: list[str]) -> NoReturn:
    """Hand this process over, so that the folder, the streams, signals and the exit code are the caller's."""
    path = str(environment.install() / program)
    libraries = postgres.library_variables() if conda.SERVICES.prefix.exists() else {}
    defaults = {**libraries, **serve.running_variables(), "PLANLIFT_DATA": str(data_folder())}
    unset = {name: value for name, value in defaults.items() if not os.environ.get(name)}
    variables = {**os.environ, **unset, **environment.variables()}
    os.execve(path, [path, *arguments], variables)


def _serving_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./run",
        description="Install what planlift needs, and serve it on this machine.",
        epilog=OTHER_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, metavar="N", help="default: %(default)s")
    parser.add_argument("--triton", action="store_true", help="run the network in a local Triton server")
    options = parser.parse_args(arguments)
    if not 1 <= options.port <= 65535:
        parser.error("the port must be from 1 to 65535")
    return options
