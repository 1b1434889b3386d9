"""The strongest opponent's advice, in words. Nothing of the opponent loads until it is asked."""

from functools import partial
from typing import TYPE_CHECKING

from core.game import Move
from core.position import Position
from core.spooky.state import State
from firmware.games.spooky import _, ngettext
from firmware.games.spooky.cards import card_name, rules_of
from firmware.games.spooky.moves import choice_of
from firmware.play import N_, Choice, Line, Screen, Table, Then, Thought, capital, seat, who

if TYPE_CHECKING:
    from firmware.opponent.hint import Hint, Reason

CHOICES = ("action", "effect")
# What a card will do, and what it may.
_HIDES = N_("The {value} always hides {photo}."), N_("The {value} may hide {photo}.")
_ANOTHER = N_("The {value} wins you another card."), N_("The {value} may win you another card.")
_PROMISES = {
    "take-low": _ANOTHER,
    "take-any": _ANOTHER,
    "flip-low": (N_("The {value} can flip a small card for you."),) * 2,
    "flip-high": (N_("The {value} can flip a big card for you."),) * 2,
    "clock": (
        N_("The {value} moves my hand, for a gift."),
        N_("The {value} may move my hand, for a gift."),
    ),
    "grimoire": (N_("The {value} opens the Grimoire, for a surprise."), _HIDES[1]),
    "replay": (N_("The {value} may give you another turn."),) * 2,
}


def ask_hint(table: Table[State]) -> Screen:
    position = table.position
    if position.ask not in CHOICES:
        line = Line(_("Ask again when there is a choice to make."))
        return Screen(Line(_("Hint")), [line], ok=Choice(_("Close"), then=Then.GAME))

    def think() -> Choice:
        from firmware.opponent.hint import hint

        found = hint(rules_of(position), position.state)
        return Choice(then=Then.BACK, opens=partial(_advice, position.state.player, found))

    return Screen(Line(_("Hint")), [Line.shown(_("Thinking"))], thought=Thought(think))


def best_move(position: Position[State]) -> Move | None:
    from firmware.opponent.choice import choose

    return choose(rules_of(position), position.state, "strong") if position.ask in CHOICES else None


def review(position: Position[State]) -> list[str]:
    from firmware.opponent.hint import worst_mistakes

    return [
        _(
            "Mistake at move {number}: player {player} chose {played}. "
            "Better was {better}, by {points} points of winning chance.",
            number=mistake.length,
            player=mistake.player,
            played=mistake.played,
            better=mistake.better,
            points=round(100 * mistake.loss),
        )
        for mistake in worst_mistakes(position)
    ]


def _advice(player: int, hint: "Hint") -> Screen:
    choice = choice_of(hint.move)
    title = Line(f"{seat(player)} {capital(choice.say or '')}", choice.say)
    return Screen(title, [because(hint.reason)], ok=Choice(_("Play it"), move=hint.move))


def because(reason: "Reason") -> Line:
    match reason.kind, *reason.numbers:
        case ("wins",):
            return Line(_("It wins the game!"))
        case ("only-move",):
            return Line(_("It is all that you can do."))
        case "hopes", int(value) if reason.what == "flip":
            return Line(_("Roll {value}, and you could flip yours.", value=value))
        case "hopes", int(value):
            return Line(_("You might get the {value}, a better card.", value=value))
        case "steals", int(victim), int(needed):
            return Line.of(partial(_needs, ghosts=needed), who(victim))
        case "flips", flipper, target:
            return Line(_("Your {a} can flip your {b}.", a=flipper, b=target))
        case "chain", flipper, target:
            return Line(
                _(
                    "You will have the {a} and the {b}: the {a} can flip the {b}.",
                    a=flipper,
                    b=target,
                )
            )
        case "pair", value:
            return Line(_("You have the {value} already: one roll will flip both.", value=value))
        case "ghosts", int(count):
            return Line(
                ngettext("You are sure to get a ghost.", "You are sure to get {n} ghosts.", count)
            )
        case "amulet", _total:
            return Line(_("You are sure to get a fragment."))
        case "token", _value:
            return Line(_("It gives you your reroll back."))
        case "hides", int(value):
            always, _maybe = _PROMISES.get(reason.what, _HIDES)
            return Line(_(always, value=value, photo=card_name(reason.what)))
        case "may-hide", int(value):
            _always, maybe = _PROMISES.get(reason.what, _HIDES)
            return Line(_(maybe, value=value, photo=card_name(reason.what)))
        case _:
            return Line(_("Do this first, then see what you get."))


def _needs(name: str, ghosts: int) -> str:
    return ngettext(
        "{who} needs only one more ghost.",
        "{who} needs {n} more ghosts: slow them down!",
        ghosts,
        who=name,
    )
