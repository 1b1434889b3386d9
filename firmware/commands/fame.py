"""`fame`."""

import json
import os
import sqlite3
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from firmware.commands.folders import tower_state
from firmware.host.errors import Failure
from firmware.host.lock import locked
from firmware.host.terminal import printable
from firmware.runtime.fame import lines
from firmware.settings import load_settings
from firmware.store import archive, results
from firmware.store.database import FILE
from firmware.store.hall import Hall
from firmware.store.results import Result
from firmware.store.saving import Store
from firmware.ui.language import use_language
from firmware.ui.words import use_cast


def fame(args: Namespace) -> None:
    settings, state_dir = load_settings(args.config), tower_state(args)
    use_language(args.lang or settings.language)
    use_cast(names=settings.names)
    (hall, replayed), damage = archive.read(state_dir, _count, thorough=False)
    if args.json:
        print(json.dumps(_view(hall)))
    else:
        print(*map(printable, lines.as_text(hall)), sep="\n")
    if damage:
        raise damage
    if len(replayed) > results.BATCH:
        _keep(replayed, state_dir)


def _count(db: sqlite3.Connection) -> tuple[Hall, list[Result]]:
    replayed = [results.replayed(db, game) for game in results.uncounted(db)]
    return results.hall(db, replayed), replayed


def _keep(replayed: list[Result], state_dir: Path) -> None:
    """So that the next look is quick. A running tower sees to that itself."""
    # Another user's files in the state folder would lock the service out.
    if (state_dir / FILE).stat().st_uid == os.getuid():
        with suppress(Failure), locked(state_dir), closing(Store(state_dir)) as store:
            store.note(replayed)


def _view(hall: Hall) -> dict[str, object]:
    return {
        "games": hall.games,
        "players": {who: tally._asdict() for who, tally in hall.ranking.items()},
        "records": [record._asdict() for record in hall.records],
    }
