"""The hall of fame under `menu`."""

import time
from contextlib import closing
from functools import partial

from firmware.runtime.fame import _, lines, ngettext
from firmware.store import results
from firmware.store.database import connect
from firmware.store.hall import Hall
from firmware.store.results import Result
from firmware.store.saving import Store
from firmware.ui.pickers import text_page
from firmware.ui.screen import Choice, Line, Screen, Then, Thought

# In seconds: how long games are counted before the display shows how far it has got.
STINT = 10


def entry(store: Store) -> Choice:
    return Choice(_("Hall of fame"), _("the hall of fame"), opens=partial(_hall_of_fame, store))


def _hall_of_fame(store: Store) -> Screen:
    hall, waiting = store.read(lambda db: (results.hall(db), results.uncounted(db))) or (Hall(), [])
    if waiting and store.takes_notes:
        left = ngettext("One game to go.", "{n} games to go.", len(waiting))
        thought = Thought(partial(_count, store, waiting))
        return Screen(Line(_("Counting…"), _("I am counting.")), [Line(left, "")], thought=thought)
    ranking = lines.ranking(hall) or [lines.nobody_yet()]
    if waiting or store.fault:
        ranking.append(Line(_("{warning}Some games may be missing.")))
    page = text_page(_("Hall of fame"), ranking)
    if records := lines.records(hall):
        page = page._replace(
            ok=Choice(_("Records"), opens=lambda: text_page(_("Records"), records))
        )
    return page


def _count(store: Store, games: list[int]) -> Choice:
    """Those of 1.0.0, which noted no results. Off the loop, and so on a connection of its own."""
    found: list[Result] = []
    end = time.monotonic() + STINT
    with closing(connect(store.path, "mode=ro")) as db:
        for game in games:
            found.append(results.replayed(db, game))
            if time.monotonic() > end:
                break
    again = partial(_hall_of_fame, store)
    return Choice(does=partial(store.note, found), then=Then.BACK, opens=again)
