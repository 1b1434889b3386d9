"""Spooky Tower's guide."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from core.game import Move
from core.header import Header
from core.position import Position
from core.spooky import box
from core.spooky.box import NOTCHES, own_keys
from core.spooky.rules import Spooky
from core.spooky.state import State
from firmware.games.spooky import _, cues, ending, ngettext, prompts, race, seats
from firmware.games.spooky.cards import lesson, rules_of
from firmware.games.spooky.mending import keys
from firmware.games.spooky.story import Story
from firmware.games.spooky.unasked import moot_move
from firmware.play import (
    ICONS,
    Choice,
    Feat,
    Guide,
    Line,
    Screen,
    StandIn,
    Standing,
    Table,
    Throw,
    all_of,
    read_own_data,
    seat_name,
)

if TYPE_CHECKING:
    from firmware.games.spooky.setup import Setup

NOTCH_DEGREES = 360 // len(NOTCHES)
# What is asked once a card has moved, and until the turn is over.
MID_TURN = ("reveal", "effect")


class SpookyGuide(Guide[State]):
    """A game built on these rules has its own STORY, `setup`, `goal`, `board` and `ending`.

    What a resumed game does not need for its first prompt is imported later.
    """

    STORY: ClassVar[type[Story]] = Story

    def rules(self, header: Header) -> Spooky:
        return Spooky(header)

    def own_keys(self, files: Mapping[str, Path]) -> dict[str, str]:
        return read_own_data(files.get("spooky"), own_keys)

    def data_template(self) -> str | None:
        shipped = Path(box.__file__).with_suffix(".toml").read_text(encoding="utf-8")
        # Its first lines, on naming a copy in the settings, do not apply to a stick.
        about = "# What is in the Spooky Tower box. Change whatever differs from yours.\n#\n"
        return about + shipped[shipped.index("# A card is") :]

    def adapt(self, table: Table[State], header: Header) -> Header:
        from firmware.games.spooky.mending.memory import adapt

        return adapt(table, header)

    def setup(self, table: Table[State]) -> "Setup":
        from firmware.games.spooky.setup import Setup

        return Setup(self, table)

    def new_game(self, table: Table[State]) -> Screen:
        return self.setup(table).players()

    def opening(self, table: Table[State]) -> list[Line]:
        return [*self.goal(table), *ending.hand_to_start(table)]

    def goal(self, table: Table[State]) -> list[Line]:
        """The opening's story, and how to win."""
        state = table.position.state
        tale = cues.OPENING.saying(
            _("Crack! The amulet has broken, and the ghosts are loose. Grab your cameras!"),
            _("Who broke the amulet? The town is full of ghosts. Help me catch them!"),
            _("Dong! My amulet lies in pieces, and the ghosts are out to play."),
        )
        if len(goals := {state.goal(player) for player in state.seats}) == 1:
            ghosts = {"ghosts": goals.pop()}
            said = _("To win, catch {ghosts} ghosts, or find 3 amulet fragments.", **ghosts)
            line = Line(_("Catch {ghosts} ghosts!", **ghosts), said, cue=tale)
            return [line.only_in_full().teaching(lesson("goal", 0, 2))]
        needs = [
            _("{name} needs {ghosts}", name=seat_name(player), ghosts=state.goal(player))
            for player in state.seats
        ]
        said = _("Catch ghosts to win: {needs}. Or find 3 amulet fragments.", needs=all_of(needs))
        return [Line(_("Catch the ghosts!"), said, cue=tale)]

    def prompt(self, table: Table[State]) -> Screen:
        screen, challenge = self._awaited(table), keys.challenge(table)
        return prompts.with_one_more(screen, challenge) if challenge else screen

    def _awaited(self, table: Table[State]) -> Screen:
        position = table.position
        if position.over:
            return self.ending(table)
        player = position.state.player
        if position.ask == "roll":
            screen = prompts.roll(table, self.board(table))
        elif position.ask == "reveal":
            screen = prompts.photo(table, keys.something_else(table))
        elif level := seats.level(table, player):
            return prompts.thinking(table, level)
        else:
            screen = prompts.action(table) if position.ask == "action" else prompts.effect(table)
        if not seats.is_little(table, player):
            return screen
        from firmware.games.spooky.little_one import reworded

        return reworded(screen, table)

    def board(self, table: Table[State]) -> list[str]:
        """The race, on the roll screen."""
        return race.board(table.position.state)

    def ending(self, table: Table[State]) -> Screen:
        state, setup = table.position.state, self.setup(table)
        assert state.winner
        title = ending.won(state.winner, bool(seats.level(table, state.winner)))
        best, rematch = ending.best_moment(table.position), partial(self.rematch, table)
        if len(state.playing) in setup.COUNTS:
            return ending.screen(title, best, rematch, ending.handicap_offer(table, setup.rematch))
        # Whoever sits out is not seated unasked, and too few are left.
        again = Choice(_("Rematch"), _("play again"), opens=setup.players)
        return Screen(title, best, ok=again, grand=True)

    def rematch(self, table: Table[State], **keys: str) -> None:
        goals = [house.goal for house in table.position.state.houses]
        self.setup(table).rematch(goals, **keys)

    def menu(self, table: Table[State]) -> list[Choice]:
        from firmware.games.spooky.menus import menu

        return menu(table, self.STORY(table, teaching=False))

    def settings(self, table: Table[State]) -> list[Choice]:
        from firmware.games.spooky.menus import settings

        return settings(table)

    def tell(self, steps: Sequence[Position[State]]) -> list[Line]:
        return self.STORY().tell(steps)

    def narrate(self, table: Table[State], steps: Sequence[Position[State]]) -> list[Line]:
        return _fitted(table, self.STORY(table).tell(steps))

    def recap(self, table: Table[State], steps: Sequence[Position[State]]) -> list[Line]:
        # The prompt tells of a win, and of a roll that awaits its action.
        done = steps[:-1] if table.position.ask == "action" else steps
        if table.position.over or not (lines := self.STORY(table).recap(done)):
            return []
        return [Line.spoken(_("Here is where we were.")), *_fitted(table, lines)]

    def news(self, position: Position[State]) -> list[Position[State]]:
        """Once a turn is over, all of it from its action on."""
        steps = super().news(position)
        while steps and position.ask not in MID_TURN and (before := steps[0].previous):
            if before.ask not in MID_TURN:
                break
            steps.insert(0, before)
        return steps

    def tell_held(self, table: Table[State]) -> list[Line]:
        question = prompts.second_throw(table)
        return [question] if question else super().tell_held(table)

    def name_move(self, step: Position[State]) -> Line:
        return self.STORY().name_move(step)

    def put_back(self, table: Table[State], left: Position[State]) -> list[Line]:
        from firmware.games.spooky.mending.put_back import put_back

        return put_back(table.position, left, table.has_hand)

    def hand(self, position: Position[State]) -> float:
        return position.state.clock * NOTCH_DEGREES

    def standings(self, position: Position[State], options: Mapping[str, str]) -> list[Standing]:
        return race.standings(position, options)

    def feats(self) -> Sequence[Feat]:
        return race.FEATS

    def progress(self, position: Position[State]) -> Line:
        state = position.state
        most = max(map(state.score, state.seats))
        said = ngettext("the leader has {n} ghost", "the leader has {n} ghosts", most)
        return Line(f"{most}{ICONS['ghost']}", said if most else _("no ghost yet"))

    def stand_in(self, table: Table[State]) -> StandIn:
        from firmware.games.spooky.stand_in import StandInBox

        return StandInBox(table).show()

    def hint(self, position: Position[State]) -> Move | None:
        from firmware.games.spooky.hints import best_move

        return best_move(position) if position.state.rivals else None

    def review(self, position: Position[State]) -> list[str]:
        from firmware.games.spooky.hints import review

        return review(position) if position.state.rivals else []

    def unasked(self, table: Table[State]) -> Move | None:
        position = table.position
        if position.ask != "roll":
            return moot_move(rules_of(position), position.state)
        its_own = position.move == "reroll" or seats.level(table, position.state.player)
        if its_own and seats.tower_rolls(table):
            return prompts.roll_move(table.roll("roll", 2))
        return None

    def drawn(
        self, table: Table[State], position: Position[State], old: Move | None
    ) -> Move | None:
        """The tower's own answer at a position of a mended game, where `old` was played before."""
        return None

    def assumed(self, position: Position[State]) -> Move | None:
        """What the table is taken to have answered, if a mend raises a question never asked."""
        return None

    def holds(self, table: Table[State]) -> Throw | None:
        return None if table.position.over else prompts.TWO_DICE


def _fitted(table: Table[State], news: list[Line]) -> list[Line]:
    """The win has the display to itself. So has a question, whose orders are shown later."""
    ask, state = table.position.ask, table.position.state
    chooses = ask == "effect" and not seats.level(table, state.player)
    busy = state.winner or ask == "reveal" or chooses
    return [line.unseen() for line in news] if busy else news


GUIDE = SpookyGuide()
