"""Parses the command line, and turns every expected error into one line."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from companion.errors import CompanionError
from companion.games import Subcommand, all_games

# Each is a module in this folder. A game may add its own.
COMMANDS = {
    "run": "referee the table under the camera, with LEDs and dashboard",
    "demo": "watch simulated players play under a simulated camera",
    "pair": "show the code that lets a phone in, or revoke phones",
    "card": "show the card with the box's addresses and its hotspot's password",
    "backup": "save the games, photos, taught sets and family in one file",
    "restore": "add what a backup holds to what is here",
    "doctor": "check this device, and say how to mend what fails",
    "replay": "referee a recording, or a saved wrong call",
    "inspect": "draw each stage of the vision for one moment of a recording",
    "read-dice": "read the dice in pictures",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    _configure_libraries()
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.encoding.lower() != "utf-8":
        sys.stdout.reconfigure(errors="replace")  # a name with an accent must not end a replay
    games = all_games().values()
    titles = " and ".join(game.title for game in games)
    parser = argparse.ArgumentParser(prog="companion", description=f"A camera referee for {titles}.")
    parser.add_argument("--version", action="version", version=version("tabletop-companion"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    shared = [
        Subcommand(name, summary, f"{__package__}.{name.replace('-', '_')}") for name, summary in COMMANDS.items()
    ]
    for name, summary, module_name in (*shared, *(own for game in games for own in game.subcommands)):
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name in arguments[:1]:
            module = import_module(module_name)
            module.configure(command)
            command.set_defaults(run=module.run)
    return _run(parser.parse_args(arguments))


def _configure_libraries() -> None:
    """These settings only count before numpy and OpenCV are imported."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_IO_MAX_IMAGE_PIXELS", "50000000")  # refused before any memory is taken
    # Our arrays are small: worker threads would cost more than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")


def _run(options: argparse.Namespace) -> int:
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    try:
        return int(options.run(options))
    except CompanionError as error:
        print("companion:", *str(error).splitlines(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone (`| head`); keep Python from complaining again as it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
