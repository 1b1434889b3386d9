"""The screens, the words and the show."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from core.header import Header
from core.position import Position
from firmware.play import (
    CHIME,
    N_,
    NOISE,
    Choice,
    Cue,
    Feat,
    Guide,
    Line,
    Note,
    Piece,
    Screen,
    Sound,
    Stage,
    StandIn,
    Standing,
    Table,
    Then,
    add_icon,
    catalogue,
    film,
    pick_players,
    tune,
    who,
)
from towerkeeper_matches.rules import MATCHES, PLAYERS, Matches, State

_, ngettext, pgettext = catalogue("matches", Path(__file__).with_name("locale"))

MATCH = add_icon("match", "### ### ### .#. .#. .#. .#. .#.", lambda: _("match"))


@film("match")
def flame(stage: Stage) -> None:
    stage.line((24, 18), (24, 35), width=3)
    stage.disc(24 + stage.sway(1, 4), 12, stage.go(2, 6, 0, 6), tall=1.7)


STRIKE = Cue("strike", Sound(Note(6000, 0.2, NOISE), *tune("C5 E5 G5", 0.1, CHIME)), film=flame)


def _last_handful(holder: Line, count: int) -> Line:
    return Line.of(lambda who: _("{who} won with {n} matches at once.", who=who, n=count), holder)


class MatchesGuide(Guide[State]):
    title = N_("Matches")

    def rules(self, header: Header) -> Matches:
        return Matches(header)

    def new_game(self, table: Table[State]) -> Screen:
        def start(players: int) -> Choice:
            header = Header("matches", {"players": str(players)})
            return Choice(does=partial(table.start, header), then=Then.GAME)

        return pick_players(PLAYERS, start)

    def prompt(self, table: Table[State]) -> Screen:
        left, player = table.position.state
        if not left:
            title = Line.of(lambda who: _("{who} wins!", who=who), who(player))
            return Screen(title, ok=Choice(_("Rematch"), does=table.rematch))
        title = Line.of(lambda who: _("{who}, how many?", who=who), who(player))
        pile = Line(MATCH * left, ngettext("One match is left.", "{n} matches are left.", left))
        return Screen(title, [pile], [Choice(move[-1], move=move) for move in table.position.legal])

    def menu(self, table: Table[State]) -> list[Choice]:
        return []

    def tell(self, steps: Sequence[Position[State]]) -> list[Line]:
        return [self.name_move(step).performing(STRIKE if step.over else None) for step in steps]

    def name_move(self, step: Position[State]) -> Line:
        [event] = step.events
        return Line.of(
            lambda who: _("{who} took {n}.", who=who, n=event.numbers[0]), who(event.player)
        )

    def hand(self, position: Position[State]) -> float:
        return 20 * (MATCHES - position.state.left)

    def standings(self, position: Position[State], options: Mapping[str, str]) -> list[Standing]:
        [last] = position.events
        seats = range(1, position.rules.header.number("players", PLAYERS) + 1)
        winner = Standing(last.player, won=True, feats={"handful": last.numbers[0]})
        return [winner if seat == last.player else Standing(seat, won=False) for seat in seats]

    def feats(self) -> list[Feat]:
        return [Feat("handful", _last_handful, least=2)]

    def stand_in(self, table: Table[State]) -> StandIn:
        keys = [Piece("line", MATCH * int(move[-1]), move=move) for move in table.position.legal]
        return StandIn([Piece.section(_("Matches"), *keys)])


GUIDE = MatchesGuide()
