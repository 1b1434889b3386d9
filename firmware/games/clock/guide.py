"""Clock keeper at the table: Spooky Tower's show, for one press to each notch or ghost."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from core.clock import ClockKeeper, pet_doubts
from core.game import Move, verb
from core.header import Header
from core.position import Position
from core.spooky.state import State
from firmware.games.clock import _, ngettext, screens
from firmware.games.clock.story import ClockStory, name_move, put_back, recap
from firmware.games.spooky import ending, race
from firmware.games.spooky.cards import lesson, rules_of
from firmware.games.spooky.guide import GUIDE as SPOOKY
from firmware.games.spooky.setup import Setup
from firmware.play import ICONS, Choice, Guide, Line, Piece, Screen, StandIn, Standing, Table


class ClockSetup(Setup):
    """There are no turns here, so nobody starts and the tower holds no seat."""

    GAME = "clock"
    OFFERS = ("goals",)


class ClockGuide(Guide[State]):
    """The players referee themselves, so it never asks for dice or cards."""

    minds_dice = False

    def rules(self, header: Header) -> ClockKeeper:
        return ClockKeeper(header)

    def own_keys(self, files: Mapping[str, Path]) -> dict[str, str]:
        # It is Spooky Tower's clock, so that game's box file serves unless it has its own.
        box = {"spooky": files["clock"]} if "clock" in files else files
        return {key: text for key, text in SPOOKY.own_keys(box).items() if key == "dial"}

    def new_game(self, table: Table[State]) -> Screen:
        return ClockSetup(self, table).players()

    def opening(self, table: Table[State]) -> list[Line]:
        how = _(
            "Play as usual, and tell me when the hand must move. "
            "Tell me of the ghosts and pets on your cards too, and I will follow the race."
        )
        tale = [line.unseen() for line in SPOOKY.goal(table)]
        return [*tale, Line.taught(how, lesson("clock keeper")), *ending.hand_to_start(table)]

    def prompt(self, table: Table[State]) -> Screen:
        position = table.position
        if not (winner := position.state.winner):
            return screens.prompt(table)
        moves = [race.Turn(step.state.player, [*step.events]) for step in position.backwards()]
        goals = [house.goal for house in position.state.houses]
        rematch = ClockSetup(self, table).rematch
        other = ending.handicap_offer(table, rematch)
        return ending.screen(
            ending.won(winner), ending.best_of(moves), partial(rematch, goals), other
        )

    def menu(self, table: Table[State]) -> list[Choice]:
        return screens.menu(table)

    def tell(self, steps: Sequence[Position[State]]) -> list[Line]:
        return ClockStory().tell(steps)

    def narrate(self, table: Table[State], steps: Sequence[Position[State]]) -> list[Line]:
        return ClockStory(table).tell(steps)

    def recap(self, table: Table[State], steps: Sequence[Position[State]]) -> list[Line]:
        return recap(table.position)

    def unasked(self, table: Table[State]) -> Move | None:
        doubts = pet_doubts(table.position.state)
        return screens.placing(doubts[0]) if len(doubts) == 1 and not table.position.over else None

    def stand_in(self, table: Table[State]) -> StandIn:
        scores = [Piece("line", line.text) for line in screens.scores(table.position.state)]
        dial = [ICONS[effect] for effect in rules_of(table.position).box.dial]
        return StandIn([Piece.section(_("Scores"), *scores)], dial=dial)

    def put_back(self, table: Table[State], left: Position[State]) -> list[Line]:
        return put_back(table.position, left, table.has_hand)

    def name_move(self, step: Position[State]) -> Line:
        return name_move(step) or SPOOKY.name_move(step)

    def hand(self, position: Position[State]) -> float:
        return SPOOKY.hand(position)

    def standings(self, position: Position[State], options: Mapping[str, str]) -> list[Standing]:
        """Somebody who sat out whenever anything happened has none."""
        state = position.state
        plays = (s for s in position.backwards() if verb(s.move) in ("clock", "ghost", "pet"))
        played = {state.winner, *state.playing, *(p for s in plays for p in s.state.playing)}
        return [Standing(p, p == state.winner) for p in state.seats if p in played]

    def progress(self, position: Position[State]) -> Line:
        moves = sum(verb(step.move) == "clock" for step in position.backwards())
        said = ngettext("after one move of the hand", "after {n} moves of the hand", moves)
        return Line(f"{ICONS['clock']}{moves}", said)


GUIDE = ClockGuide()
