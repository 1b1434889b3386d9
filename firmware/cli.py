"""The command line."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from firmware import __version__
from firmware.host import terminal
from firmware.host.errors import Failure
from firmware.ui.language import LANGUAGES


def main(argv: Sequence[str] | None = None) -> int:
    args = parser(sys.argv[1:] if argv is None else argv).parse_args(argv)
    terminal.set_up()
    module, _, function = args.job.partition(":")
    try:
        status: int = getattr(import_module(module), function)(args) or 0
        sys.stdout.flush()
    except Failure as error:
        return _fail(str(error), error.status)
    except KeyboardInterrupt:
        return 1
    except BrokenPipeError:
        # The reader has left, as `head` does. Python must not complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return _fail(f"{error}. Check the path, its permissions and the free space", 1)
    return status


def _fail(message: str, status: int) -> int:
    print(f"towerkeeper: {terminal.printable(message)}", file=sys.stderr)
    return status


def parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    about = "A table assistant for Spooky Tower and Arkham Horror. Try: towerkeeper sim"
    top = argparse.ArgumentParser(prog="towerkeeper", description=about)
    top.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    # Each parser takes time to build, so the others are built only for help or an error.
    for name in [name for name in argv[:1] if name in COMMANDS] or COMMANDS:
        job, about, add_flags = COMMANDS[name]
        # An abbreviation that works today would break when a later release adds a flag.
        sub = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        sub.set_defaults(job=f"firmware.{job}")
        sub.add_argument("--config", type=Path, metavar="FILE", help="the settings file")
        sub.add_argument("--state-dir", type=Path, metavar="DIR", help="where games are stored")
        sub.add_argument("--lang", type=str.lower, choices=LANGUAGES, help="the language")
        if add_flags:
            add_flags(sub)
    return top


def _run_flags(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--new", metavar="HEADER", help='start a game, as in "spooky players=3"')
    sub.add_argument("--seed", type=int, metavar="N", help="fix the tower's luck in new games")


def _sim_flags(sub: argparse.ArgumentParser) -> None:
    _run_flags(sub)
    how = sub.add_mutually_exclusive_group()
    how.add_argument("--json", action="store_true", help="read keys and print JSON, line by line")
    how.add_argument("--web", action="store_true", help="play in a browser, with a stand-in box")
    sub.add_argument("--port", type=int, metavar="N", help="for --web; 0 takes any free one")
    sub.add_argument("--no-browser", action="store_true", help="for --web: only print the address")
    sub.add_argument("--shots", type=Path, metavar="DIR", help="save each frame there as a PNG")
    sub.add_argument("--speak", action="store_true", help="speak through the sound card")


def _replay_flags(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("file", metavar="FILE", help="the record, or - for standard input")
    sub.add_argument("--json", action="store_true", help="print each position as JSON")
    sub.add_argument("--hint", action="store_true", help="add best moves, or worst mistakes")


def _fame_flags(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--json", action="store_true", help="print it as JSON")


def _export_flags(sub: argparse.ArgumentParser) -> None:
    which = sub.add_mutually_exclusive_group()
    which.add_argument("id", nargs="?", type=int, metavar="ID", help="by default, the latest")
    which.add_argument("--all", type=Path, metavar="DIR", help="write every game into a folder")


def _backup_flags(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("file", type=Path, metavar="FILE", help="the backup")


def _camera_flags(sub: argparse.ArgumentParser) -> None:
    from firmware.camera.command import add_arguments

    add_arguments(sub)


COMMANDS = {
    "sim": ("commands.sim:sim", "play on a simulated tower", _sim_flags),
    "run": ("commands.start:start", "run the tower on its real parts", _run_flags),
    "replay": ("commands.replay:replay", "check a record and tell its story", _replay_flags),
    "games": ("commands.games:games", "list the stored games", None),
    "fame": ("commands.fame:fame", "show the hall of fame", _fame_flags),
    "export": ("commands.export:export", "print a stored game as a record", _export_flags),
    "backup": ("commands.backup:backup", "copy all that the tower keeps to a file", _backup_flags),
    "restore": ("commands.backup:restore", "bring a backup into the tower", _backup_flags),
    "doctor": ("commands.doctor:run", "check the settings, the store and every part", None),
    "calibrate": ("commands.calibrate:calibrate", "nudge the hand onto each notch", None),
    "camera": ("camera.command:run", "read dice with a camera", _camera_flags),
}
