"""How often simulated tables win each night of Midnight: python -m tools.bench.midnight

All of them deduce without fault, and name the chief's building once they are sure, or at midnight.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import log2
from random import Random
from statistics import mean
from typing import NamedTuple

from core.dice import ROLLS
from core.game import Move
from core.header import Header
from core.midnight.chief import Hunt
from core.midnight.hauntings import dare_met
from core.midnight.nights import NIGHTS
from core.midnight.rules import Midnight, night_of
from core.midnight.state import Night
from core.spooky.box import VALUES, Card
from core.spooky.moves import HIGH, LOW
from tools.autoplay import casual

Player = Callable[[Midnight, Night, Random], Move]

# The values that each roll offers, with the ways to throw it; and how often each is on offer.
OFFERS = [({a, b, a + b}, n) for roll, n in ROLLS.items() for a, b in [map(int, roll.split()[1:])]]
ROLLED = {value: sum(n for offer, n in OFFERS if value in offer) / 36 for value in VALUES}
# A planner's rules of thumb, in ghosts.
WORTH = {"ghost": 1, "pet": 0.9, "clue": 0.5, "clock": 0.6, "grimoire": 0.65, "replay": 0.3}
TOKEN, TURN, SMALL_CARD, ANSWER = 0.1, 0.25, 0.15, 1.2


@cache
def _effects(deck: tuple[Card, ...]) -> list[tuple[str, float]]:
    counts = Counter(effect for card in deck for effect in card.split("+"))
    return [(effect, count / len(deck)) for effect, count in counts.items()]


@lru_cache(maxsize=64)
def _bits(hunt: Hunt) -> dict[int, float]:
    """How much the answer at each building would tell."""

    def entropy(building: int) -> float:
        shares = (n / len(hunt.hideouts) for n in hunt.answers_at(building).values())
        return -sum(share * log2(share) for share in shares)

    return {building: entropy(building) for building in VALUES}


@dataclass(frozen=True)
class Planner:
    """Weighs each move by what its cards hide, and by the chance of flipping them in time."""

    for_clues: bool
    heeds_hauntings: bool = True

    def __call__(self, rules: Midnight, night: Night, random: Random) -> Move:
        legal, worth = rules.legal(night), self._worth(rules, night)
        # A clock or the Grimoire comes before a choice of cards, which it may widen.
        best = max((move for move in legal if move != "reroll"), key=worth, default="reroll")
        if "reroll" not in legal or best == "reroll":
            return best
        town, held = night.town, night.house.cards
        each = {
            v: max(worth(f"take {v}") * bool(town[v - 1]), worth(f"flip {v}") * bool(held[v - 1]))
            for v in VALUES
        }
        again = sum(n * max(each[value] for value in offer) for offer, n in OFFERS) / 36
        free = self.heeds_hauntings and night.secrets.omen == ("moonrise", 0)
        return "reroll" if again - TOKEN * (not free) > worth(best) else best

    def _worth(self, rules: Midnight, night: Night) -> Callable[[Move], float]:
        hunt, secrets, held = night.hunt, night.secrets, night.house.cards
        seeking = self.for_clues and not hunt.is_solved
        bits = _bits(hunt) if seeking else {}
        turns = (night.rounds_left - 1) * (2 if len(night.playing) == 1 else 1)
        # With the ghosts caught, only answers count.
        ghost = 0.1 if seeking and night.may_name else 1
        # Answers can wait while the ghosts are far behind the clock.
        within_reach, missing = TURN * turns * len(night.playing), secrets.goal - night.ghosts
        answer = ANSWER * (min(1, within_reach / missing) if missing > 0 else 1)
        heeds = self.heeds_hauntings
        dared = heeds and secrets.omen == ("dare", 0) and not dare_met(night)
        a_round = TURN * max(len(night.playing), 2)

        def photo(value: int) -> float:
            return sum(share * effect(name) for name, share in _effects(rules.box.decks[value]))

        def effect(name: str) -> float:
            if name.startswith("flip"):
                others = (v for v in (LOW if name == "flip-low" else HIGH) if v not in (1, 5))
                return max((photo(v) + told(v) for v in others if held[v - 1]), default=0)
            if name == "pet" and not night.stray_pets:
                return answer * seeking
            return WORTH.get(name, SMALL_CARD) * (1 if name in ("clock", "replay") else ghost)

        def told(value: int) -> float:
            return answer * bits.get(value, 0)

        def later(value: int) -> float:
            each_turn = ROLLED[value] + (ROLLED[1] / 2 if value in HIGH and held[0] else 0.03)
            return float(1 - (1 - each_turn) ** turns)

        @cache
        def worth(move: Move) -> float:
            kind, _space, number = move.partition(" ")
            if not number:
                return 99
            value = int(number)
            if kind == "flip":
                count = held[value - 1] if night.dice else 1
                gain = (count * photo(value) + told(value)) * (1 - later(value) / 4)
                gain += dared * a_round * (value in (4, 8, 9, 10, 11, 12))
            else:
                gain = (photo(value) + told(value) * (not held[value - 1])) * later(value) * 0.6
                bonus = rules.box.bonuses.get(value)
                gain += WORTH["clock"] if bonus == "clock" else 0
                gain += TOKEN * (bonus == "reroll" and not night.house.reroll)
                gain += told(value) * (heeds and value == secrets.whisper)
            if heeds:
                gain += ghost * (value == secrets.glow) - a_round * (value == secrets.trap)
            return gain

        return worth


def casual_player(rules: Midnight, night: Night, random: Random) -> Move:
    return casual(rules, night, random)


LISTENER, SLEUTH = Planner(for_clues=False), Planner(for_clues=True)


def next_move(rules: Midnight, night: Night, player: Player, random: Random) -> Move:
    """For any night with a chief."""
    ask, legal, hunt = rules.ask(night), rules.legal(night), night.hunt
    if ask == "name":
        sure = hunt.is_solved or "wait" not in legal
        return f"name {hunt.odds.most_common(1)[0][0]}" if sure else "wait"
    if ask == "sniff" and isinstance(player, Planner) and player.for_clues:
        bits = _bits(hunt)
        return f"sniff {max(bits, key=bits.__getitem__)}"
    if ask == "sniff":
        return f"sniff {random.choice(hunt.suspects)}"
    return legal[0] if len(legal) == 1 else player(rules, night, random)


def play(rules: Midnight, player: Player, seed: str) -> tuple[bool, int]:
    """Whether the table won, and in how many turns. One seed gives all tables the same chief."""
    night, random, dice, turns = rules.start(), Random(seed), Random(f"{seed} dice"), 0
    hideout = random.choice(night.hunt.hideouts)
    while not night.outcome:
        if (ask := rules.ask(night)) == "trail":
            move = night.hunt.told(hideout)
        elif chances := rules.chances(night):
            luck = dice if ask == "roll" else random
            move = luck.choices(list(chances), list(chances.values()))[0]
        else:
            move = next_move(rules, night, player, random)
        turns += ask == "action" and move != "reroll"
        night = night_of(rules.apply(night, move)[0])
    return bool(night.winner), turns


class Figures(NamedTuple):
    casual: float
    listener: float
    sleuth: float
    # The share of a sleuth's choices of card that a listener would have made otherwise.
    changed: float
    turns: float


def rules_for(players: int, night: int) -> Midnight:
    return Midnight(Header("midnight", {"players": str(players), "night": str(night)}))


def measure(rules: Midnight, games: int, seeds: str = "check") -> Figures:
    changes = []

    class Compared(Planner):
        def __call__(self, rules: Midnight, night: Night, random: Random) -> Move:
            move = SLEUTH(rules, night, random)
            changes.append(move != LISTENER(rules, night, random))
            return move

    ends = [
        [play(rules, player, f"{seeds} {rules.header} {game}") for game in range(games)]
        for player in (casual_player, LISTENER, Compared(for_clues=True))
    ]
    casual, listener, sleuth = (mean(won for won, _turns in each) for each in ends)
    return Figures(casual, listener, sleuth, mean(changes), mean(n for _won, n in ends[0]))


def heeded(games: int, seeds: str) -> dict[str, float]:
    """For each haunting, the share of its rounds in which it changes a choice of three sleuths."""
    rules, blind = rules_for(3, len(NIGHTS)), Planner(for_clues=True, heeds_hauntings=False)
    rounds: dict[str, dict[tuple[int, int], bool]] = defaultdict(lambda: defaultdict(bool))

    class Compared(Planner):
        def __call__(self, rules: Midnight, night: Night, random: Random) -> Move:
            move = SLEUTH(rules, night, random)
            if night.haunting:
                changed = move != blind(rules, night, random)
                rounds[night.haunting.kind][game, night.secrets.round] |= changed
            return move

    for game in range(games):
        play(rules, Compared(for_clues=True), f"{seeds} {game}")
    return {kind: mean(changed.values()) for kind, changed in sorted(rounds.items())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300, help="for each figure")
    parser.add_argument("--nights", type=int, nargs="+", choices=NIGHTS, default=NIGHTS)
    parser.add_argument("--seeds", default="check", help="any word: tune on others")
    asked = parser.parse_args()
    if asked.games < 1:
        parser.error("--games must be 1 or more")
    print("| night | players | ghosts | rounds | casual | listener | sleuth | changed | turns |")
    print("|--:" * 9 + "|")
    for night in asked.nights:
        for players in Midnight.PLAYERS:
            rules = rules_for(players, night)
            *shares, turns = measure(rules, asked.games, asked.seeds)
            task = rules.row.ghosts[players - 1], rules.row.rounds[players - 1]
            cells = night, players, *task, *(f"{share:.0%}" for share in shares), round(turns)
            print(f"| {' | '.join(map(str, cells))} |", flush=True)
    for kind, share in heeded(asked.games, asked.seeds).items():
        print(f"{kind} changes a choice in {share:.0%} of its rounds")


if __name__ == "__main__":
    main()
