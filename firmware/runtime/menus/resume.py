"""Finding a stored game: to resume it, to put it away, or to bring it back."""

import logging
from collections.abc import Callable
from functools import partial

from firmware.games import guide_for, language_for, title_of
from firmware.picture.font import SOFT_HYPHEN
from firmware.play.keeper import Keeper
from firmware.play.moment import Game
from firmware.play.options import CREATURES
from firmware.store import rows
from firmware.store.archive import Listed
from firmware.store.saving import Store
from firmware.ui.icons import ICONS
from firmware.ui.language import _, current_language, ngettext
from firmware.ui.pickers import confirm
from firmware.ui.screen import Choice, Line, Screen, Then
from firmware.ui.words import all_of, creature_name

log = logging.getLogger(__name__)

# One row of keys, which leaves each game room for its name, its players and how far it is.
TO_A_PAGE = 3
# So many letters, or creatures, fit in a row under a key.
MOST_LETTERS, MOST_ICONS = 8, 4


def offer(keeper: Keeper, store: Store) -> list[Choice]:
    """For the list of games: Resume, if there is anything to resume."""
    shelf = _Shelf(keeper, store)
    resume = Choice(_("Resume"), _("resume a game"), opens=shelf.resume)
    return [resume] if shelf.games("unfinished") else []


def stored_games(keeper: Keeper, store: Store) -> Choice:
    return Choice(_("Stored games"), opens=_Shelf(keeper, store).menu)


class _Shelf:
    def __init__(self, keeper: Keeper, store: Store) -> None:
        self._keeper, self._store = keeper, store

    def games(self, *statuses: str, away: bool = False) -> list[Listed]:
        put_away = rows.ids_put_away(self._keeper.now.preferences)
        return [
            game for game in self._store.last_played(*statuses) if (game.uid in put_away) == away
        ]

    def resume(self) -> Screen:
        def choose(game: Listed, _name: Line) -> Choice:
            return Choice(does=partial(self._resume, game), then=Then.GAME)

        return self._page(_("Resume which?"), partial(self.games, "unfinished"), choose)

    def menu(self) -> Screen:
        choices = [
            Choice(_("Put away"), _("put a game away"), opens=self._put_away),
            Choice(_("Bring back"), _("bring a game back"), opens=self._bring_back),
        ]
        return Screen(Line(_("Stored games")), choices=choices)

    def _put_away(self) -> Screen:
        def choose(game: Listed, name: Line) -> Choice:
            yes = Choice(_("Put away"), does=partial(self._move, game, True), then=Then.GAME)
            detail = _("It leaves Resume and the hall of fame, until you bring it back.")
            screen = confirm(_("Put it away?"), detail, yes)
            return Choice(opens=lambda: screen._replace(lines=[name, *screen.lines]))

        return self._page(_("Put away which?"), partial(self.games, "unfinished", "over"), choose)

    def _bring_back(self) -> Screen:
        def choose(game: Listed, _name: Line) -> Choice:
            return Choice(does=partial(self._move, game, False), then=Then.GAME)

        games = partial(self.games, "unfinished", "over", away=True)
        return self._page(_("Bring back which?"), games, choose)

    def _page(
        self,
        title: str,
        find: Callable[[], list[Listed]],
        choose: Callable[[Listed, Line], Choice],
        page: int = 0,
    ) -> Screen:
        """Only this page's games are replayed, however many there are."""
        if not (games := find()):
            # Translators: no stored game is in this list.
            return Screen(Line(title), [Line(_("There is none."))])
        pages = -(-len(games) // TO_A_PAGE)
        page %= pages
        names = {game: self._name(game) for game in games[page * TO_A_PAGE :][:TO_A_PAGE]}
        more = Choice(
            _("More {page}/{pages}", page=page + 1, pages=pages),
            _("more games"),
            then=Then.BACK,
            opens=partial(self._page, title, find, choose, page + 1),
        )
        choices = [choose(game, name).named(name) for game, name in names.items()]
        return Screen(Line(title), choices=choices, ok=more if pages > 1 else None)

    def _name(self, listed: Listed) -> Line:
        title, game = title_of(listed.game), self._store.look_at(listed.id)
        short = title.replace(SOFT_HYPHEN, "").partition(" ")[0][:MOST_LETTERS]
        if not game:
            return Line(f"{short} {ICONS['warning']}", _("{game}, unavailable", game=title))
        seated = rows.seated(listed.header, CREATURES.of(game.options))
        far = _how_far(listed.game, game)
        icons = "".join(ICONS[creature] for creature in seated)
        if len(seated) > MOST_ICONS:
            icons = f"{icons[:2]}+{len(seated) - 2}"
        shown = f"{short} {icons} {far.text}"
        if not seated:
            return Line(shown, _("{game}, {how_far}", game=title, how_far=far.words))
        players = all_of([creature_name(creature) for creature in seated])
        said = _(
            "{game}, with {players}, {how_far}", game=title, players=players, how_far=far.words
        )
        return Line(shown, said)

    def _resume(self, listed: Listed) -> None:
        if game := self._store.game(listed.id):
            self._keeper.put(game)

    def _move(self, listed: Listed, away: bool) -> None:
        keeper = self._keeper
        keeper.prefer(rows.put_away(listed.uid), away)
        if away and self._store.id_of(keeper.now.game) == listed.id:
            keeper.put(None)
        keeper.announce(Line(_("The game is put away.") if away else _("The game is back.")))


def _how_far(name: str, game: Game) -> Line:
    """In the game's own words, if it has them in this language."""
    position, language = game.position, current_language()
    try:
        if position.over:
            # Translators: said of a game.
            return Line(ICONS["tick"], _("finished"))
        if language_for(name, language) == language:
            return guide_for(name).progress(position)
    except Exception:  # a plug-in may raise anything
        log.exception("A game of %s cannot say how far it is. Please report this.", name)
    return Line(
        f"({position.length})", ngettext("after one move", "after {n} moves", position.length)
    )
