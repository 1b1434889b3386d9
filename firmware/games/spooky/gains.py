"""What a player gains in some moves, added up."""

from collections.abc import Iterator, Mapping

from core.game import Event
from core.spooky.state import AMULETS_TO_WIN, GHOSTS_TO_WIN
from drivers.voice.sounds import Sound
from firmware.games.spooky import _, ngettext
from firmware.games.spooky.cards import card_name, icons_of
from firmware.ui.screen import Line
from firmware.ui.words import seat, seat_name

ByKind = Mapping[str, list[Event]]


def hand_moves(notches: list[Event]) -> Iterator[Line]:
    if notches:
        effects = icons_of(notch.what for notch in notches)
        yield Line(_("{clock}+{count}: {effects}", count=len(notches), effects=effects), "")
    for notch in notches:
        yield Line(
            "", _("The hand moves on: {effect}.", effect=card_name(notch.what)), "", Sound.BELL
        )


def gains(events: ByKind) -> Iterator[Line]:
    yield from _ghosts(events)
    yield from _pets(events)
    yield from _clues(events)
    if totals := [
        e.numbers[-1] for kind in ("ghost", "pet", "steal", "park") for e in events[kind]
    ]:
        total = max(totals)
        yield Line(
            _("{ghost}{total}/{goal}", total=total, goal=GHOSTS_TO_WIN),
            ngettext("That makes one ghost.", "That makes {n} ghosts.", total),
            "",
        )
    if events["amulet"]:
        yield amulets(events["amulet"])
    if events["token"]:
        yield Line(_("{reroll} is back"), _("Turn your reroll token face up."), _("Token back."))
    if count := len(events["replay"]):
        more = ngettext("Play again", "Play {n} more turns", count)
        yield Line(more)
    if lost := [event.what for event in events["lost"]]:
        said = _("No use: {effects}", effects=", ".join(map(card_name, dict.fromkeys(lost))))
        yield Line(_("No use: {effects}", effects=icons_of(lost)), said, "")


def amulets(events: list[Event]) -> Line:
    count, total = len(events), events[-1].numbers[0]
    held = {"total": total, "goal": AMULETS_TO_WIN}
    return Line(
        ngettext("Take {amulet} {total}/{goal}", "Take {n}{amulet} {total}/{goal}", count, **held),
        ngettext(
            "Take an amulet fragment: you have {total} of {goal}.",
            "Take {n} amulet fragments: you have {total} of {goal}.",
            count,
            **held,
        ),
        ngettext("A fragment.", "{n} fragments.", count),
    )


def win(event: Event) -> Line:
    who = {"name": seat_name(event.player), "player": event.player}
    if event.what == "ghosts":
        said = _("{name}, player {player}, wins with five ghosts!", **who)
    else:
        said = _("{name}, player {player}, wins with the whole amulet!", **who)
    return Line("", said, "", Sound.WIN)


def _ghosts(events: ByKind) -> Iterator[Line]:
    if count := len(events["ghost"]):
        yield Line(
            ngettext("{ghost} right of house", "{n}{ghost} right of house", count),
            ngettext(
                "Lay the ghost right of your house.", "Lay {n} ghosts right of your house.", count
            ),
            ngettext("A ghost.", "{n} ghosts.", count),
        )


def _pets(events: ByKind) -> Iterator[Line]:
    if count := len(events["pet"]):
        yield Line(
            ngettext("Take a {pet}", "Take {n}{pet}", count),
            ngettext("Take a pet from the centre.", "Take {n} pets from the centre.", count),
            ngettext("A pet.", "{n} pets.", count),
        )
    victims = [event.numbers[0] for event in events["steal"]]
    for victim in dict.fromkeys(victims):
        count, name = victims.count(victim), seat_name(victim)
        yield Line(
            ngettext(
                "Steal {pet} from {who}", "Steal {n}{pet} from {who}", count, who=seat(victim)
            ),
            ngettext("Steal a pet from {who}.", "Steal {n} pets from {who}.", count, who=name),
        )


def _clues(events: ByKind) -> Iterator[Line]:
    if count := len(events["clue"]):
        brief = ngettext("A clue.", "{n} clues.", count)
        text = ngettext("{clue} under house", "{n}{clue} under house", count)
        say = ngettext("Keep the clue under your house.", "Keep {n} clues under your house.", count)
        # When the park takes them at once, there is nothing to put away.
        yield Line("", brief) if events["park"] else Line(text, say, brief)
    if count := len(events["park"]):
        cost = sum(event.numbers[0] for event in events["park"])
        paid = ngettext("one clue", "{n} clues", cost)
        yield Line(
            _("Pay {cost}{clue}: take {count}{park}", cost=cost, count=count),
            ngettext(
                "Pay {clues}, and take a ghost from the park.",
                "Pay {clues}, and take {n} ghosts from the park.",
                count,
                clues=paid,
            ),
            ngettext("A park ghost.", "{n} park ghosts.", count),
            Sound.GHOST,
        )
