"""The presses that it takes to mend each kind of slip: python -m tools.bench.slips

A casual table plays until it can make the slip, and plays on for some turns. Then it says what
really happened, and answers whatever else the tower asks. Every key is counted, from `menu` on.
"""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from core.dice import ROLLS
from core.game import Move, verb
from core.spooky.box import EFFECTS
from core.spooky.corrections import any_pile
from firmware.games.spooky.cards import rules_of
from firmware.games.spooky.mending import _
from firmware.games.spooky.mending.correct import LATEST, label_of, turns_to_mend
from firmware.games.spooky.mending.mend import Step, before, plain
from firmware.testing.player import Player, playing
from firmware.ui.words import capital, in_words
from tools.autoplay import casual_move

NEW = "spooky players=3"
SLIPS = 50
# Whole turns played since the one that slipped. With three players, 5 is two rounds back.
DELAYS = (0, 2, 5)
LIMIT = 8


def _others(step: Step, *verbs: str) -> list[Move]:
    if not step.by_person or verb(step.move) not in verbs:
        return []
    return [move for move in before(step).legal if verb(move) in verbs and move != step.move]


def _against_the_dice(step: Step) -> list[Move]:
    moves = any_pile(before(step).state) if verb(step.move) == "take" else []
    return [move for move in moves if "take" in move and plain(move) not in before(step).legal]


def _not_in_the_box(step: Step) -> list[Move]:
    if verb(step.move) != "reveal":
        return []
    deck = rules_of(step).box.decks[step.events[0].numbers[0]]
    return [f"fix photo {effect}" for effect in EFFECTS if effect not in deck]


# For a move that the tower was told, what may really have happened.
KINDS: dict[str, Callable[[Step], list[Move]]] = {
    "another pile": lambda step: _others(step, "take"),
    "a pile that the dice did not allow": _against_the_dice,
    "flipped, not taken, or the reverse": lambda step: [
        move for move in _others(step, "take", "flip") if verb(move) != verb(step.move)
    ],
    "another photo": lambda step: _others(step, "reveal"),
    "a photo that is not in the box data": _not_in_the_box,
    "other dice": lambda step: [m for m in ROLLS if verb(step.move) == "roll" and m != step.move],
    "another player robbed": lambda step: _others(step, "steal"),
}

_ROUND = "ROLL {}, 3, ROLL 1 2, 3, ROLL 1 2, 3"
# Slips that are noticed at once: the inputs so far, the keys that mend, and how the record ends.
AT_ONCE = {
    "a wrong key": ("ROLL 3 6, 3", ["Undo", "take 6"], "roll 3 6, take 6"),
    "a reroll made by throwing again": ("ROLL 3 5, ROLL 6 6", ["reroll"], "reroll, roll 6 6"),
    "a photo that is not offered": (
        f"{_ROUND.format('4 4')}, ROLL 4 4, 6",
        ["Other", "Clue", "Yes"],
        "fix photo clue",
    ),
    "a photo deduced wrongly": (
        f"{_ROUND.format('5 5')}, ROLL 5 5, 6",
        ["Wrong photo", "Clue", "Yes"],
        "fix photo clue",
    ),
    "six undos too many": (_ROUND.format("4 4") + ", back" * 6, ["Menu", "Restore all"], "take 3"),
}


class Cost(NamedTuple):
    """To say what really happened, and with the answers for later moves that this unsettles."""

    told: int
    whole: int


def say_what_happened(player: Player, step: Step, move: Move) -> Iterator[str]:
    """The keys from the game's prompt. Each must be pressed before the next is asked for."""
    turns = turns_to_mend(player.keeper.position)
    index, turn = next((n, turn) for n, turn in enumerate(turns) if step in turn)
    yield "menu"
    yield from labelled(player, _("Correct"))
    yield from _nth(index) if index < LATEST else (str(LATEST + 1), *_nth(index - LATEST))
    yield from _nth(turn.index(step))
    if verb(move) == "roll":
        yield from move.split()[1:]
        return
    if not _offers(player, label := label_of(plain(move))):
        yield from labelled(player, _("Other"), _("Other pile"))
    yield from labelled(player, label)
    if _offers(player, _("Yes")):
        yield "1"


def answer_the_rest(player: Player, random: Random) -> Iterator[str]:
    while player.tower.navigator.views:
        screen = player.tower.navigator.shown.screen
        yield random.choice("123456") if screen.legend else min(player.answer["keys"])


def _nth(index: int) -> list[str]:
    return [*["ok"] * (index // 6), str(index % 6 + 1)]


def _offers(player: Player, label: str) -> bool:
    return any(key and key.label == label for key in player.tower.navigator.shown.screen.choices)


def labelled(player: Player, *labels: str) -> Iterator[str]:
    wanted = [capital(in_words(label)) for label in labels]
    for _page in range(4):
        if keys := [name for name, key in player.answer["keys"].items() if key["label"] in wanted]:
            yield keys[0]
            return
        yield "ok"
    raise LookupError(f"no key for {wanted} on {player.answer['screen']}")


def press(player: Player, keys: Iterator[str]) -> int:
    return sum(1 for key in keys if player.press(key))


def slip(player: Player, kind: str, delay: int, random: Random) -> tuple[Step, Move] | None:
    """Play until a slip of this kind lies so many turns back, unless the game ends first."""
    soonest = random.randrange(60)
    while not (position := player.keeper.position).over:
        between_turns = position.ask == "roll" and position.move != "reroll"
        turns = turns_to_mend(position) if between_turns and position.length > soonest else []
        if steps := [step for turn in turns[delay:][:1] for step in turn if KINDS[kind](step)]:
            player.answer = player.start()
            step = random.choice(steps)
            return step, random.choice(KINDS[kind](step))
        player.keeper.play(casual_move(position, random))
    return None


@contextmanager
def _table() -> Iterator[Player]:
    with tempfile.TemporaryDirectory() as folder, playing(Path(folder), NEW) as player:
        yield player


def costs(kind: str, delay: int, slips: int) -> list[Cost]:
    found: list[Cost] = []
    random = Random(f"{kind} {delay}")
    with _table() as player:
        while len(found) < slips:
            if slipped := slip(player, kind, delay, random):
                found.append(_mend(player, *slipped, random))
            player.keeper.rematch()
    return found


def _mend(player: Player, step: Step, move: Move, random: Random) -> Cost:
    told = press(player, say_what_happened(player, step, move))
    asked = press(player, answer_the_rest(player, random))
    mended = player.keeper.position.since(step.length - 1)[0]
    assert plain(mended.move) == plain(move), (step.move, move, mended.move)
    return Cost(told, told + asked)


def at_once(kind: str) -> int:
    inputs, labels, ending = AT_ONCE[kind]
    with _table() as player:
        player.press(*inputs.split(", "))
        start = player.tower.inputs
        player.choose(*labels)
        moves = ", ".join(step.move for step in player.keeper.position.since(0))
        assert moves.endswith(ending), moves
        return player.tower.inputs - start


def main() -> None:
    for kind in AT_ONCE:
        print(f"{kind:<38}{at_once(kind)}")
    print(f"\nMean (worst) of {SLIPS}: to say what happened / with the questions that follow.")
    print(f"{'turns played since':<38}" + "".join(f"{delay:<22}" for delay in DELAYS))
    for kind in KINDS:
        cells = (_cell(costs(kind, delay, SLIPS)) for delay in DELAYS)
        print(f"{kind:<38}" + "".join(f"{cell:<22}" for cell in cells))


def _cell(found: list[Cost]) -> str:
    return " / ".join(f"{mean(part):.1f} ({max(part)})" for part in zip(*found, strict=True))


if __name__ == "__main__":
    main()
