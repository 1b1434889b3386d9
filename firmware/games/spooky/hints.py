"""The strongest opponent's advice, in words. Nothing of the opponent loads until it is asked."""

from functools import partial
from typing import TYPE_CHECKING

from core.game import Move
from core.position import Position
from core.spooky.state import State
from firmware.games.spooky import _, ngettext
from firmware.games.spooky.cards import card_icons, card_name, choice_of, rules_of
from firmware.play.table import Table
from firmware.ui.screen import Choice, Line, Screen, Then, Thought
from firmware.ui.words import capital, seat, seat_name

if TYPE_CHECKING:
    from firmware.opponent.hint import Hint, Reason

CHOICES = ("action", "effect")


def ask_hint(table: Table[State]) -> Screen:
    position = table.position
    if position.ask not in CHOICES:
        line = Line(_("Ask again when there is a choice to make."))
        return Screen(Line(_("Hint")), [line], ok=Choice(_("Close"), then=Then.GAME))

    def think() -> Choice:
        from firmware.opponent.hint import hint

        found = hint(rules_of(position), position.state)
        return Choice("", then=Then.BACK, opens=partial(_advice, position.state.player, found))

    return Screen(Line(_("Hint")), [Line(_("Thinking"), "")], thought=Thought(think))


def best_move(position: Position[State]) -> Move | None:
    from firmware.opponent.choice import choose

    return choose(rules_of(position), position.state, "strong") if position.ask in CHOICES else None


def review(position: Position[State]) -> list[str]:
    from firmware.opponent.review import worst_mistakes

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
    title = Line(f"{seat(player)} {choice.label}", capital(choice.say or ""))
    return Screen(title, [because(hint.reason)], ok=Choice(_("Play it"), move=hint.move))


def because(reason: "Reason") -> Line:
    match reason.kind, *reason.numbers:
        case ("wins",):
            return Line(_("It wins the game."))
        case ("only-move",):
            return Line(_("It is the only move."))
        case ("poor-roll",):
            return Line(_("New dice promise more than these."))
        case "steals", int(victim), int(ghosts):
            return Line(_steals(seat(victim), ghosts), _steals(seat_name(victim), ghosts))
        case "flips", flipper, target:
            return Line(_("Your {a} can flip your {b}.", a=flipper, b=target))
        case "chain", flipper, target:
            return Line(_("A {a} can flip the {b}, and you will hold both.", a=flipper, b=target))
        case "ghosts", int(count):
            return Line(ngettext("You are sure of a ghost.", "You are sure of {n} ghosts.", count))
        case "amulet", _total:
            return Line(_("You are sure of an amulet fragment."))
        case "token", _value:
            return Line(_("It gives your reroll token back."))
        case "shows", int(value), int(count), int(of):
            shows = partial(_shows, value, count, of)
            return Line(shows(card_icons(reason.what)), shows(card_name(reason.what)))
        case _:
            return Line(_("Your best chance of winning: {percent}%.", percent=reason.numbers[0]))


def _steals(who: str, ghosts: int) -> str:
    return ngettext("{who} has one ghost.", "{who} has {n} ghosts.", ghosts, who=who)


def _shows(value: int, count: int, of: int, effect: str) -> str:
    values = {"value": value, "count": count, "of": of, "effect": effect}
    return _("Hidden {value}s that show {effect}: {count} of {of}.", **values)
