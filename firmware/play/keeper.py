"""The one owner of the game on the table."""

import os
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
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
from firmware.play.history import REMATCH, Step, changed, changes
from firmware.play.moment import Game, Identity, Moment
from firmware.play.options import CREATURES, KEYS, Option, T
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


class Snapshot(NamedTuple):
    """All of the keeper's state."""

    now: Moment
    owner: Owner
    next_seed: int
    # How the game came to be where it is; after a jump, the position that it left.
    arrival: Arrival | Position[Any] = Arrival.RESUMED
    # Told before the news, and after it, until the next input.
    notices: tuple[Line, ...] = ()
    postscript: tuple[Line, ...] = ()
    # While a step of the history is being made: the moment that undo will lead back to.
    before_step: Moment | None = None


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
        self._state = Snapshot(now, owner, seeds())

    def mark(self) -> Callable[[], None]:
        return partial(setattr, self, "_state", self._state)

    @property
    def snapshot(self) -> Snapshot:
        return self._state

    @property
    def now(self) -> Moment:
        return self._state.now

    @property
    def arrival(self) -> Arrival | Position[Any]:
        return self._state.arrival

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
        return self._state.owner.data

    @property
    def asked(self) -> Header:
        return Header.read(self.game.asked) if self.game.asked else self.position.rules.header

    def past(self) -> Sequence[Result]:
        return self._past(self.now)

    # What the owner has set and fitted

    @property
    def owner(self) -> Owner:
        return self._state.owner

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
        return KEYS.of(self.now.preferences, self._state.owner.settings, fallback) == "numbers"

    @property
    def cast(self) -> tuple[str, ...]:
        """The creature in each seat. One whose joining was just undone is still called by name."""
        if not self.now.game:
            return ()
        undone = next(iter(self.steps_ahead), None)
        before_undo = CREATURES.of(changed(self.options, undone.options if undone else ()))
        return max(self.option(CREATURES), before_undo, key=len)

    def option(self, option: Option[T]) -> T:
        return option.of(self.options)

    def set_option(self, option: Option[T], value: T) -> None:
        with self.one_step():
            self._change(game=self.game._replace(options={**self.options, **option.set_to(value)}))
            self._play_on()

    def preference(self, option: Option[T]) -> T:
        owner = self._state.owner
        return option.of(owner.flags, self.now.preferences, owner.settings)

    def prefer(self, option: Option[T], value: T, undoable: bool = False) -> None:
        # A flag outranks what was chosen before the start, not the person at the keys.
        owner = self._state.owner
        flags = {name: text for name, text in owner.flags.items() if name != option.name}
        self._keep(owner=owner._replace(flags=flags))
        with self.one_step():
            chosen, before = option.set_to(value), self._state.before_step
            self._change(preferences={**self.now.preferences, **chosen})
            if before and not undoable:
                self._keep(
                    before_step=before._replace(preferences={**before.preferences, **chosen})
                )

    def remember(self, learnt: Mapping[str, int]) -> None:
        self._change(learnt=learnt)

    def adopt(self, preferences: Mapping[str, str], learnt: Mapping[str, int]) -> None:
        """Those of a backup that has been restored. That is no step of the game's history."""
        self._change(preferences=preferences, learnt=learnt)
        self._keep(before_step=None)

    # Which game is on the table

    def start(self, header: Header, options: Mapping[str, str] | None = None) -> None:
        """From the menu, which starts a game with the keys by number."""
        self.start_as(header, {**KEYS.set_to("numbers"), **(options or {})})

    def start_as(self, header: Header, options: Mapping[str, str]) -> None:
        guide = self._guide_for(header.game)
        whole = guide.adapt(self, guide.complete(header, self.own_data))
        position = Position.start(guide.rules(whole))
        self.put(Game(position, self._state.next_seed, options, Identity(), asked=str(header)))
        self._keep(next_seed=self._seeds(), arrival=Arrival.BEGUN)
        self._play_on()

    def rematch(
        self, header: Header | None = None, options: Mapping[str, str] | None = None
    ) -> None:
        finished, undone = self.game, self.now.later
        self.start_as(header or self.asked, self.options if options is None else options)
        if undone and _begins_as(undone, self.game):
            # It is the same rematch, so Redo finds its moves again.
            self._change(game=undone._replace(history=undone.history._replace(told=0)))
        self._change(earlier=finished)

    def put(
        self, game: Game | None, earlier: Game | None = None, later: Game | None = None
    ) -> None:
        """Put another game on the table, or none. The one that leaves stays stored."""
        self._change(game=game, faces=(), held=(), earlier=earlier, later=later, others=())
        self._keep(arrival=Arrival.RESUMED)

    # Moves

    def play(self, move: Move, by_person: bool = True) -> None:
        self._keep(arrival=Arrival.PLAYED)
        self._go_to(self.position.play(move, by_person))
        self._play_on()

    def leap(self, position: Position[Any]) -> None:
        left = self.position
        with self.one_step():
            self._go_to(position)
            self._play_on()
            told = self.game.history._replace(told=self.position.length)
            self._change(game=self.game._replace(history=told))
            self._keep(arrival=left)

    def enter(self, faces: Faces) -> None:
        self._change(faces=faces)

    def hold(self, faces: Faces) -> None:
        """In place of the roll that is held, if any. With no faces, that one is only dropped."""
        if self.held and self.held != faces:
            self.add_postscript(
                Line.spoken(_("I drop the roll of {dice}.", dice=all_of(self.held)))
            )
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
        self._keep(postscript=(*self.postscript, Line.spoken(used)))
        self._change(held=())
        return move

    def _go_to(self, position: Position[Any]) -> None:
        self._change(game=self.game._replace(position=position), faces=())

    # The history

    @contextmanager
    def one_step(self) -> Iterator[None]:
        """One undo takes back all that is done to the game within this."""
        if self._state.before_step:
            yield
            return
        self._keep(before_step=self.now)
        try:
            yield
            before, game = self._state.before_step, self.now.game
        finally:
            self._keep(before_step=None)
        same_game = before and before.game and game and game.identity is before.game.identity
        if before and same_game and (back := _correction(before, self.now)):
            history = self.game.history.corrected(self.position, back)
            self._change(game=self.game._replace(history=history))

    @property
    def step_back(self) -> Step | None:
        """What `undo` would do."""
        game, earlier = self.now.game, self.now.earlier
        return game and (game.history.step_back(game.position) or (REMATCH if earlier else None))

    @property
    def steps_ahead(self) -> list[Step]:
        """What `redo` can do, the last undone first."""
        if not (game := self.now.game):
            return []
        steps = game.history.steps_ahead(game.position)
        if not self.now.later:
            return [step for step in steps if step != REMATCH]
        # The rematch is still there if the game has come to another end since.
        return [*steps, REMATCH] if game.position.over and REMATCH not in steps else steps

    def undo(self) -> None:
        left, game, back = self.now, self.game, self.step_back
        assert back, "there is nothing to undo"
        if back is REMATCH and (finished := left.earlier):
            history = finished.history.offering(finished.position, REMATCH)
            self.put(finished._replace(history=history), later=game)
            return
        self._take(back)
        history = game.history.undone(game.position, self.position, _step(self.now, left))
        self._change(game=self.game._replace(history=history))

    def redo(self, steps: Sequence[Step]) -> None:
        """The news is then what to do with the cardboard, for all the steps together."""
        start = self.game
        for step in steps:
            left, game = self.now, self.game
            if step == REMATCH:
                self.put(left.later, earlier=game)
                start = self.game
                continue
            self._take(step)
            back = _correction(left, self.now)
            history = game.history.redone(step, game.position, self.position, back)
            self._change(game=self.game._replace(history=history))
            self._keep(arrival=start.position)

    def put_back(self, since: Sequence[Snapshot], key: Callable[[Game], Hashable]) -> None:
        """Undo, as one step of each game, all that was done since the first of these snapshots.

        `key` tells games apart: one that was resumed is a new value of a game that may be here too.
        The cardboard is taken to have stayed as it was.
        """
        began, end = since[0].now, self.now
        first: dict[Hashable, Game] = {}
        last: dict[Hashable, Game] = {}
        for moment in (*(snapshot.now for snapshot in since), end):
            for seen in filter(None, (moment.earlier, moment.later, moment.game)):
                first.setdefault(key(seen), seen)
                last[key(seen)] = seen

        def restored(game: Game) -> Game:
            old, new = Moment(first.pop(key(game))), Moment(last[key(game)])
            if game is began.game:
                old, new = began, end._replace(game=new.game)
            if not (_correction(old, new) or _step(old, new).moves):
                return game
            history = game.history.offering(game.position, _step(old, new))
            return game._replace(history=history._replace(told=game.history.told))

        rematch = began.game and end.earlier and key(end.earlier) == key(began.game)
        game, earlier, later = (g and restored(g) for g in (began.game, began.earlier, began.later))
        if rematch and not later and end.game:
            later = restored(first[key(end.game)])
        others = tuple(map(restored, list(first.values())))
        now = began._replace(game=game, earlier=earlier, later=later, others=others)
        owner = self.owner._replace(flags=since[0].owner.flags)
        self._keep(now=now, owner=owner, arrival=Arrival.RESUMED, before_step=None)

    def _take(self, step: Step) -> None:
        game, preferences = self.game, changed(self.now.preferences, step.preferences)
        position, options = step.taken_from(game.position), changed(game.options, step.options)
        self._change(game=game._replace(position=position, options=options))
        self._change(preferences=preferences, faces=())
        # Moving through the history adds no step to it.
        self._keep(arrival=game.position, before_step=None)

    # What there is to tell

    @property
    def notices(self) -> tuple[Line, ...]:
        return self._state.notices

    @property
    def postscript(self) -> tuple[Line, ...]:
        return self._state.postscript

    def announce(self, line: Line) -> None:
        self._keep(notices=(*self.notices, line)[-MOST_NOTICES:])

    def add_postscript(self, line: Line) -> None:
        self._keep(postscript=(*self.postscript, line))

    def withdraw(self, lines: Collection[Line]) -> None:
        self._keep(notices=tuple(line for line in self.notices if line not in lines))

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
        return self._luck_at(self.position, kind)

    def _luck_at(self, position: Position[Any], kind: str) -> Random:
        return Random(f"{self.game.seed} {kind} {position.draws.get(kind, 0)}")

    def secret(self, name: str) -> Random:
        return Random(f"{self.game.seed} {name}")

    def luck_to_come(self) -> Random:
        return Random(f"{self._state.next_seed} set-up")

    def roll(self, kind: str, dice: int) -> Faces:
        luck = self.luck(kind)
        # Only random() is promised to give the same numbers in every version of Python.
        return tuple(FACES[int(luck.random() * len(FACES))] for _die in range(dice))

    def draw(self, position: Position[Any] | None = None, among: Collection[Move] = ()) -> Move:
        position = position or self.position
        chances = position.rules.chances(position.state)
        cup = [move for move, weight in chances.items() for _copy in range(weight)]
        cup = [move for move in cup if move in among] or cup
        return cup[int(self._luck_at(position, verb(cup[0])).random() * len(cup))]

    def _change(self, **fields: Any) -> None:
        self._keep(now=self.now._replace(**fields))

    def _keep(self, **fields: Any) -> None:
        self._state = self._state._replace(**fields)


def _step(start: Moment, end: Moment) -> Step:
    """From one moment of a game to another."""
    assert start.game and end.game
    return Step.between(start.game.position, end.game.position)._replace(
        options=changes(start.game.options, end.game.options),
        preferences=changes(start.preferences, end.preferences),
    )


def _correction(start: Moment, end: Moment) -> Step | None:
    """The way back, unless moves were only added."""
    back = _step(end, start)
    return back if back.moves or back.options or back.preferences else None


def _begins_as(undone: Game, new: Game) -> bool:
    same = (undone.position.rules.header, undone.options) == (
        new.position.rules.header,
        new.options,
    )
    return same and not undone.history.step_back(undone.position)
