"""`fame`."""

import json
import sqlite3
from argparse import Namespace

from firmware.commands.folders import tower_state
from firmware.host.terminal import printable
from firmware.play.results import TABLE
from firmware.runtime.fame import lines
from firmware.runtime.fame.hall import Hall, Tally
from firmware.settings import load_settings
from firmware.store import archive, rows
from firmware.ui.language import use_language
from firmware.ui.words import use_cast


def fame(args: Namespace) -> None:
    settings, state_dir = load_settings(args.config), tower_state(args)
    use_language(args.lang or settings.language)
    use_cast(names=settings.names)
    hall, damage = archive.read(state_dir, _hall, thorough=False)
    if args.json:
        print(json.dumps(_view(hall)))
    else:
        print(*map(printable, lines.as_text(hall)), sep="\n")
    if damage:
        raise damage


def _hall(db: sqlite3.Connection) -> Hall:
    away = rows.ids_put_away(rows.read_table(db).preferences)
    return Hall((each.id, each.result) for each in rows.read_finished(db) if each.uid not in away)


def _view(hall: Hall) -> dict[str, object]:
    return {
        "games": hall.games,
        "players": {who: tally._asdict() for who, tally in hall.ranking.items()},
        "together": hall.tallies.get(TABLE, Tally())._asdict(),
        "records": [record._asdict() | {"feat": record.feat.name} for record in hall.records],
    }
