"""The one owner of the game on the table."""

import os
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from core.dice import FACES
from core.game import Move, verb
from core.header import Header
from core.position import Position
from firmware.play.guide import Guide
from firmware.play.moment import Game, Identity, Moment
from firmware.play.options import KEYS, Option, T
from firmware.play.results import Result
from firmware.ui.language import _
from firmware.ui.screen import Faces, Line
from firmware.ui.words import all_of

MOST_NOTICES = 6


class Arrival(Enum):
    PLAYED = auto()
    BEGUN = auto()
    RESUMED = auto()


class Owner(NamedTuple):
    """What the owner has set. Flags override the menu, which overrides the settings."""

    data: Mapping[str, Path] = {}
    settings: Mapping[str, str] = {}
    flags: Mapping[str, str] = {}
    has_reader: bool = False
    has_hand: bool = True
    # It can change with each press, in a tower that has wired keys too.
    on_pad: Callable[[], bool] = lambda: False


class Kept(NamedTuple):
    now: Moment
    owner: Owner
    next_seed: int
    # How the game came to be where it is; after a jump, the position that it left.
    arrival: Arrival | Position[Any] = Arrival.RESUMED
    # Told before the news, and after it, until the next input.
    notices: tuple[Line, ...] = ()
    postscript: tuple[Line, ...] = ()


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(7))


class Keeper:
    """Games see it as a `Table`, where most of its verbs are explained.

    All its state is one immutable value, which only its verbs replace. So `mark` can put back
    whatever an input has done.
    """

    def __init__(
        self,
        guide_for: Callable[[str], Guide[Any]],
        now: Moment,
        owner: Owner,
        seeds: Callable[[], int] = fresh_seed,
        past: Callable[[Moment], Sequence[Result]] = lambda now: (),
    ) -> None:
        self._guide_for, self._seeds, self._past = guide_for, seeds, past
        self._kept = Kept(now, owner, seeds())

    def mark(self) -> Callable[[], None]:
        return partial(setattr, self, "_kept", self._kept)

    @property
    def now(self) -> Moment:
        return self._kept.now

    @property
    def arrival(self) -> Arrival | Position[Any]:
        return self._kept.arrival

    @property
    def game(self) -> Game:
        assert self.now.game, "there is no game on the table"
        return self.now.game

    @property
    def position(self) -> Position[Any]:
        return self.game.position

    @property
    def guide(self) -> Guide[Any]:
        return self._guide_for(self.position.rules.header.game)

    @property
    def faces(self) -> Faces:
        return self.now.faces

    @property
    def held(self) -> Faces:
        return self.now.held

    @property
    def own_data(self) -> Mapping[str, Path]:
        return self._kept.owner.data

    @property
    def asked(self) -> Header:
        if self.game.asked:
            return Header.read(self.game.asked)
        # Release 1.0.0 did not note which keys came from the owner's file.
        game, keys = self.position.rules.header
        return Header(game, {key: keys[key] for key in ("players", "scenario") if key in keys})

    def past(self) -> Sequence[Result]:
        return self._past(self.now)

    # What the owner has set and fitted

    @property
    def owner(self) -> Owner:
        return self._kept.owner

    def set_owner(self, owner: Owner) -> None:
        self._keep(owner=owner)

    @property
    def has_reader(self) -> bool:
        return self.owner.has_reader

    @property
    def has_hand(self) -> bool:
        return self.owner.has_hand

    @property
    def on_pad(self) -> bool:
        return self.owner.on_pad()

    # Options and preferences

    @property
    def options(self) -> Mapping[str, str]:
        return self.game.options

    @property
    def by_number(self) -> bool:
        if self.on_pad:
            return True
        fallback = self.options if self.now.game else KEYS.set_to("numbers")
        return KEYS.of(self.now.preferences, self._kept.owner.settings, fallback) == "numbers"

    def option(self, option: Option[T]) -> T:
        return option.of(self.options)

    def set_option(self, option: Option[T], value: T) -> None:
        self._change(game=self.game._replace(options={**self.options, **option.set_to(value)}))
        self._play_on()

    def preference(self, option: Option[T]) -> T:
        owner = self._kept.owner
        return option.of(owner.flags, self.now.preferences, owner.settings)

    def prefer(self, option: Option[T], value: T) -> None:
        # A flag outranks what was chosen before the start, not the person at the keys.
        owner = self._kept.owner
        flags = {name: text for name, text in owner.flags.items() if name != option.name}
        self._keep(owner=owner._replace(flags=flags))
        self._change(preferences={**self.now.preferences, **option.set_to(value)})

    def remember(self, learnt: Mapping[str, int]) -> None:
        self._change(learnt=learnt)

    def adopt(self, preferences: Mapping[str, str], learnt: Mapping[str, int]) -> None:
        """Those of a backup that has been restored."""
        self._change(preferences=preferences, learnt=learnt)

    # Which game is on the table

    def start(self, header: Header, options: Mapping[str, str] | None = None) -> None:
        """From the menu, which starts a game with the keys by number."""
        self.start_as(header, {**KEYS.set_to("numbers"), **(options or {})})

    def start_as(self, header: Header, options: Mapping[str, str]) -> None:
        guide = self._guide_for(header.game)
        whole = guide.adapt(self, guide.complete(header, self.own_data))
        position = Position.start(guide.rules(whole))
        self.put(Game(position, self._kept.next_seed, options, Identity(), asked=str(header)))
        self._keep(next_seed=self._seeds(), arrival=Arrival.BEGUN)
        self._play_on()

    def rematch(
        self, header: Header | None = None, options: Mapping[str, str] | None = None
    ) -> None:
        finished = self.game
        self.start_as(header or self.asked, self.options if options is None else options)
        self._change(earlier=finished)

    def put(
        self, game: Game | None, earlier: Game | None = None, later: Game | None = None
    ) -> None:
        """Put another game on the table, or none. The one that leaves stays stored."""
        self._change(game=game, faces=(), held=(), earlier=earlier, later=later)
        self._keep(arrival=Arrival.RESUMED)

    def restore(self, now: Moment) -> None:
        """Go back to a moment at which the cardboard has stayed."""
        self._keep(now=now, arrival=Arrival.RESUMED)

    # Moves

    def play(self, move: Move, by_person: bool = True) -> None:
        self._keep(arrival=Arrival.PLAYED)
        self._go_to(self.position.play(move, by_person))
        self._play_on()

    def leap(self, position: Position[Any]) -> None:
        left, history = self.position, self.game.history
        self._go_to(position)
        self._play_on()
        self.jump(self.game._replace(history=history.leapt(left, self.position)), left)

    def jump(self, game: Game, left: Position[Any]) -> None:
        """The same game at another place. The news is then what to do with the cardboard."""
        self._change(game=game, faces=())
        self._keep(arrival=left)

    def enter(self, faces: Faces) -> None:
        self._change(faces=faces)

    def hold(self, faces: Faces) -> None:
        """In place of the roll that is held, if any. With no faces, that one is only dropped."""
        if self.held and self.held != faces:
            self.add_postscript(Line("", _("I drop the roll of {dice}.", dice=all_of(self.held))))
        self._change(held=faces)

    def _play_on(self) -> None:
        while move := self._held_roll() or self.guide.unasked(self):
            self._go_to(self.position.play(move, by_person=False))

    def _held_roll(self) -> Move | None:
        if not self.held:
            return None
        if not (throw := self.guide.holds(self)):
            self.hold(())
            return None
        if (move := throw.done(self.held).move) not in self.position.legal:
            return None
        used = _("I use the dice already thrown: {dice}.", dice=all_of(self.held))
        self._keep(postscript=(*self.postscript, Line("", used)))
        self._change(held=())
        return move

    def _go_to(self, position: Position[Any]) -> None:
        self._change(game=self.game._replace(position=position), faces=(), later=None)

    # What there is to tell

    @property
    def notices(self) -> tuple[Line, ...]:
        return self._kept.notices

    @property
    def postscript(self) -> tuple[Line, ...]:
        return self._kept.postscript

    def announce(self, line: Line) -> None:
        self._keep(notices=(*self.notices, line)[-MOST_NOTICES:])

    def add_postscript(self, line: Line) -> None:
        self._keep(postscript=(*self.postscript, line))

    def clear_notices(self) -> None:
        self._keep(notices=(), postscript=())

    def news(self) -> list[Line]:
        """How the game came to be where it is, and what that asks of the cardboard."""
        guide, arrival = self.guide, self.arrival
        if isinstance(arrival, Position):
            return guide.put_back(self, arrival)
        steps = [step for step in guide.news(self.position) if step.length > self.game.history.told]
        if arrival is Arrival.RESUMED:
            return guide.recap(self, steps)
        opening = guide.opening(self) if arrival is Arrival.BEGUN else []
        return opening + guide.narrate(self, steps)

    # The tower's luck

    def luck(self, kind: str) -> Random:
        return Random(f"{self.game.seed} {kind} {self.position.draws.get(kind, 0)}")

    def secret(self, name: str) -> Random:
        return Random(f"{self.game.seed} {name}")

    def luck_to_come(self) -> Random:
        return Random(f"{self._kept.next_seed} set-up")

    def roll(self, kind: str, dice: int) -> Faces:
        luck = self.luck(kind)
        # Only random() is promised to give the same numbers in every version of Python.
        return tuple(FACES[int(luck.random() * len(FACES))] for _die in range(dice))

    def draw(self) -> Move:
        chances = self.position.rules.chances(self.position.state)
        cup = [move for move, weight in chances.items() for _copy in range(weight)]
        return cup[int(self.luck(verb(cup[0])).random() * len(cup))]

    def _change(self, **fields: Any) -> None:
        self._keep(now=self.now._replace(**fields))

    def _keep(self, **fields: Any) -> None:
        self._kept = self._kept._replace(**fields)
