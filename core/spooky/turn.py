"""What a move does, and all that follows from it without another.

The events, each with the player whom it concerns:

    roll (low, high)      reroll            stuck: neither take nor flip
    take (value)          flip (value, count)
    reveal (deck) card    grimoire          clock (notch) effect
    ghost (total)         clue (total)      amulet (total)
    token                 replay            pet (ghosts)
    steal (victim, ghosts)                  lost effect
    park (cost, ghosts)   win "ghosts" or "amulets"
    turn: this player begins one            fix (numbers) what
    sit out               come back         join
"""

from core.game import Event, Move
from core.spooky.box import GRIMOIRE, INSTANT_EFFECTS, Box, Card
from core.spooky.moves import due_effects, effect_moves
from core.spooky.state import State, added, replaced, without


class Turn:
    """A scratch pad on which one move is worked out."""

    def __init__(self, box: Box, state: State) -> None:
        self.box = box
        self.state = state
        self.events: list[Event] = []

    def play(self, move: Move) -> None:
        match move.split():
            case ["roll", low, high]:
                self.state = self.state._replace(dice=(int(low), int(high)))
                self._tell("roll", *self.state.dice)
            case ["reroll"]:
                self.state = self.state._replace(dice=())
                self._reroll()
            case ["reveal", card]:
                self.reveal(card)
            case _ if self.state.dice:
                self._act(move)
            case _:
                self._use_effect(move)

    def reveal(self, card: Card) -> None:
        state, deck = self.state, self.state.flipped[0]
        unseen = replaced(state.unseen, deck, without(state.unseen[deck], card))
        self.state = state._replace(flipped=state.flipped[1:], unseen=unseen)
        self._tell("reveal", deck, what=card)
        for effect in card.split("+"):
            self._gain(effect, urgent=deck == GRIMOIRE)

    def settle(self) -> None:
        """Go on until somebody has won, or a move is awaited."""
        if self._call_win() or not self.state.acted or self.state.flipped:
            return
        self._lose_idle_effects()
        if self.state.urgent or self.state.pool:
            return
        self._visit_park()
        if not self._call_win():
            self.pass_turn()

    def pass_turn(self) -> None:
        state = self.state
        if state.plays_again:
            self.begin(state.player, state.replays - 1)
        else:
            self.begin(state.next_player)

    def begin(self, player: int, replays: int = 0) -> None:
        self.state = self.state._replace(
            player=player, replays=replays, dice=(), acted=False, flipped=(), urgent=(), pool=()
        )
        self._tell("turn")

    def _reroll(self) -> None:
        self._hold(reroll=False)
        self._tell("reroll")

    def _act(self, move: Move) -> None:
        self.state = self.state._replace(dice=(), acted=True)
        if move == "clock":
            self._tell("stuck")
        self._perform(move, whole_pile=True)

    def _use_effect(self, move: Move) -> None:
        state = self.state
        if state.urgent:
            self.state = state._replace(urgent=state.urgent[1:])
        else:
            effect = next(e for e in due_effects(state) if move in effect_moves(state, e))
            self.state = state._replace(pool=without(state.pool, effect))
        self._perform(move, whole_pile=False)

    def _perform(self, move: Move, whole_pile: bool) -> None:
        match move.split():
            case ["take", value]:
                self._take(int(value))
            case ["flip", value]:
                self._flip(int(value), self.state.house.cards[int(value) - 1] if whole_pile else 1)
            case ["clock"]:
                self._move_hand()
            case ["grimoire"]:
                left = self.state.grimoire - 1
                self.state = self.state._replace(grimoire=left, flipped=(GRIMOIRE,))
                self._tell("grimoire")
            case ["pet"]:
                self._add_pet(self.state.player, 1)
                self._tell("pet", self.state.house.ghosts)
            case ["steal", victim]:
                self._add_pet(int(victim), -1)
                self._add_pet(self.state.player, 1)
                self._tell("steal", int(victim), self.state.house.ghosts)

    def _take(self, value: int) -> None:
        self.state = self.state._replace(town=added(self.state.town, value, -1))
        self._hold(cards=added(self.state.house.cards, value, 1))
        self._tell("take", value)
        if bonus := self.box.bonuses.get(value):
            self._gain(bonus, urgent=True)

    def _flip(self, value: int, count: int) -> None:
        self.state = self.state._replace(flipped=(value,) * count)
        self._hold(cards=added(self.state.house.cards, value, -count))
        self._tell("flip", value, count)

    def _move_hand(self) -> None:
        notch = (self.state.clock + 1) % len(self.box.dial)
        self.state = self.state._replace(clock=notch)
        self._tell("clock", notch, what=self.box.dial[notch])
        self._gain(self.box.dial[notch], urgent=True)

    def _add_pet(self, player: int, count: int) -> None:
        house = self.state.houses[player - 1]
        pets, ghosts = house.pets + count, house.ghosts + count
        self.state = self.state.with_house(player, pets=pets, ghosts=ghosts)

    def _gain(self, effect: str, urgent: bool) -> None:
        state = self.state
        if effect in INSTANT_EFFECTS:
            self._gain_at_once(effect)
        elif urgent:
            self.state = state._replace(urgent=(effect, *state.urgent))
        else:
            self.state = state._replace(pool=tuple(sorted((*state.pool, effect))))

    def _gain_at_once(self, effect: str) -> None:
        if effect == "replay":
            self.state = self.state._replace(replays=self.state.replays + 1)
            self._tell("replay")
        elif effect != "reroll":
            total = getattr(self.state.house, f"{effect}s") + 1
            self._hold(**{f"{effect}s": total})
            self._tell(effect, total)
        elif not self.state.house.reroll:
            self._hold(reroll=True)
            self._tell("token")

    def _lose(self, effect: str) -> None:
        self._tell("lost", what=effect)

    def _lose_idle_effects(self) -> None:
        while self.state.urgent and not effect_moves(self.state, self.state.urgent[0]):
            self._lose(self.state.urgent[0])
            self.state = self.state._replace(urgent=self.state.urgent[1:])
        state = self.state
        # One in the pool waits, since another may yet make it possible.
        if state.pool and not state.urgent and not any(effect_moves(state, e) for e in state.pool):
            for effect in state.pool:
                self._lose(effect)
            self.state = self.state._replace(pool=())

    def _visit_park(self) -> None:
        while self.state.park and not self.state.wins(self.state.player):
            house, cost = self.state.house, self.box.park[-self.state.park]
            if house.clues < cost:
                return
            self.state = self.state._replace(park=self.state.park - 1)
            self._hold(clues=house.clues - cost, ghosts=house.ghosts + 1)
            self._tell("park", cost, house.ghosts + 1)

    def _call_win(self) -> bool:
        state = self.state
        for player in state.seats:
            if state.wins(player):
                self.state = state._replace(winner=player)
                how = "ghosts" if state.score(player) >= state.goal(player) else "amulets"
                self.events.append(Event("win", player, what=how))
                return True
        return False

    def _hold(self, **changes: object) -> None:
        self.state = self.state.with_house(self.state.player, **changes)

    def _tell(self, kind: str, *numbers: int, what: str = "") -> None:
        self.events.append(Event(kind, self.state.player, numbers, what))
