"""The hall of fame under `menu`."""

from functools import partial

from firmware.runtime.fame import _, lines
from firmware.runtime.fame.hall import Hall
from firmware.store.saving import Store
from firmware.ui.pickers import text_page
from firmware.ui.screen import Choice, Line, Screen


def entry(store: Store) -> Choice:
    return Choice(_("Hall of fame"), _("the hall of fame"), opens=partial(_hall_of_fame, store))


def _hall_of_fame(store: Store) -> Screen:
    hall = Hall((each.id, each.result) for each in store.finished())
    ranking = lines.ranking(hall) or [lines.nobody_yet()]
    if store.fault:
        ranking.append(Line(_("{warning}Some games may be missing.")))
    page = text_page(_("Hall of fame"), ranking)
    if records := lines.records(hall):
        page = page._replace(
            ok=Choice(_("Records"), opens=lambda: text_page(_("Records"), records))
        )
    return page
