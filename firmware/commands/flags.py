"""What the common flags come to."""

from argparse import Namespace
from itertools import count
from pathlib import Path

from core.errors import BadHeader
from core.header import Header
from firmware.games import check_own_data, guide_for
from firmware.host.disk import in_memory
from firmware.host.errors import BadInput
from firmware.runtime.assembly import Plan
from firmware.settings import Files, Settings, read_files


def plan_of(args: Namespace, state_dir: Path, files: Files | None = None) -> Plan:
    """Everything is checked here, before the store or a part is touched."""
    files = files or read_files(args.config, state_dir)
    settings = files.settings()
    check_own_data(settings.data)
    plan = Plan(settings, state_dir, args.lang, forgetful=in_memory(state_dir), files=files)
    if args.new is not None:
        plan = plan._replace(new=_header(args.new, settings))
    if args.seed is not None:
        # SQLite's integers have 64 bits.
        plan = plan._replace(seeds=count(args.seed % 2**56).__next__)
    return plan


def _header(text: str, settings: Settings) -> Header:
    try:
        if not text.strip():
            raise BadHeader('name a game, as in "spooky players=3"')
        header = Header.read(f"game {text}")
        guide = guide_for(header.game)
        guide.rules(guide.complete(header, settings.data))
    except BadHeader as error:
        raise BadInput(f"--new: {error}") from error
    return header
