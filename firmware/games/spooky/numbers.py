"""Keys by number: a card up to 6 lies on its own key, bigger ones on ok, and the reroll on 1.

Where one key stands for several moves, it asks a second question.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from core.game import Move, verb
from firmware.games.spooky import _
from firmware.games.spooky.cards import choosing
from firmware.games.spooky.moves import choice_of
from firmware.play import ICONS, Choice, Line, Screen, one_of, seat

KEYS = range(1, 7)
# The reroll has to share a key, and the 1 is the card least often on offer.
REROLL_KEY = 1


class Keys(NamedTuple):
    choices: list[Choice | None]
    ok: Choice | None


def lay_out(player: int, moves: Sequence[Move]) -> Keys:
    """Moves that are no card take the keys that are left, or else lie behind ok."""
    cards: dict[int, list[Move]] = {}
    others = []
    for move in moves:
        if value := REROLL_KEY if move == "reroll" else value_of(move):
            cards.setdefault(value, []).append(move)
        else:
            others.append(choice_of(move))
    # In a second question a card's own key takes it. A big card borrows one that is no card's.
    spare = next((key for key in KEYS if key not in map(value_of, moves)), KEYS[0])
    keys = {v: _key(player, v, v if v in KEYS else spare, cards[v]) for v in sorted(cards)}
    choices = _laid(keys, 0, others)
    big = {value: key for value, key in keys.items() if value not in KEYS}
    if len(big) > 1 and len(big) == len(keys):
        return Keys(_laid(big, len(KEYS), others), None)
    return Keys(choices[: len(KEYS)], _rest(player, big, choices[len(KEYS) :]))


def value_of(move: Move) -> int | None:
    return int(move.split()[1]) if verb(move) in ("take", "flip") else None


def _laid(
    cards: Mapping[int, Choice], offset: int, others: Sequence[Choice | None]
) -> list[Choice | None]:
    spare = iter(others)
    return [*(cards.get(key + offset) or next(spare, None) for key in KEYS), *spare]


def _key(player: int, value: int, take_key: int, moves: list[Move]) -> Choice:
    if moves == ["reroll"]:
        return choice_of("reroll")._replace(label=ICONS["reroll"])
    if len(moves) == 1:
        return choice_of(moves[0])
    label = "".join(ICONS[verb(move)] for move in moves if move != "reroll") + str(value)
    say = _("take or flip the {value}", value=value)
    if len(cards := [move for move in moves if move != "reroll"]) == 1:
        say = choice_of(cards[0]).say or ""
    if "reroll" in moves:
        label, say = f"{label} {ICONS['reroll']}", _("{move}, or roll again", move=say)
    return Choice(label, say, opens=partial(_which_move, player, take_key, moves))


def _which_move(player: int, take_key: int, moves: list[Move]) -> Screen:
    by_verb = {verb(move): choice_of(move) for move in moves}
    keys = {take_key: by_verb.get("take")}
    if reroll := by_verb.get("reroll"):
        keys[REROLL_KEY + 1] = reroll._replace(label=ICONS["reroll"])
    both = {"take", "flip"} <= set(by_verb)
    question = _("Take or flip?") if both else _("Card or reroll?")
    return Screen(
        Line(f"{seat(player)} {question}", question, question),
        choices=[keys.get(key) for key in KEYS],
        ok=by_verb.get("flip"),
        lesson=choosing(" or ".join(by_verb), 0 if reroll else player),
        large_ok=True,
    )


def _rest(player: int, big: Mapping[int, Choice], others: Sequence[Choice | None]) -> Choice | None:
    rest = [*big.values(), *filter(None, others)]
    if len(rest) <= 1:
        return next(iter(rest), None)
    question = _("Which one?")
    screen = Screen(
        Line(f"{seat(player)} {question}", question, question),
        choices=_laid(big, len(KEYS), others),
        lesson=choosing("big cards", 0),
    )
    label = " ".join([*map(str, big), *(other.label for other in others if other)])
    values = one_of(list(big)) if big else ""
    say = _("another choice") if any(others) else _("the {value}", value=values)
    if flips := [value for value, key in big.items() if ICONS["flip"] in key.label]:
        label = ICONS["flip"] + label
        if len(flips) == len(rest):
            say = _("flip the {value}", value=values)
    return Choice(label, say, opens=lambda: screen)
