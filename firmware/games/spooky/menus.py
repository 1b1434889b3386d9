"""Spooky Tower's entries under `menu`."""

from functools import partial

from core.spooky.state import House, State
from firmware.games.spooky import _, ngettext, seats
from firmware.games.spooky.cards import card_icons, card_name
from firmware.games.spooky.fixes import corrections
from firmware.games.spooky.hints import ask_hint
from firmware.games.spooky.setup import seats_screen
from firmware.games.spooky.story import last_turn, tell
from firmware.play.options import Option
from firmware.play.table import Table
from firmware.ui.language import N_
from firmware.ui.pickers import pick_setting, text_page
from firmware.ui.screen import Choice, Line, Screen, Then
from firmware.ui.words import all_of, capital, seat, seat_name

EFFECTS = {
    "ghost": N_("Lay it right of your house. Five ghosts win."),
    "pet": N_("Take one, or steal one if none is left. It counts as a ghost."),
    "clue": N_("Clues buy park ghosts at the end of your turn."),
    "amulet": N_("Three fragments win."),
    "clock": N_("The hand moves a notch, and you get its effect."),
    "reroll": N_("Your reroll token is ready again."),
    "replay": N_("Play another turn."),
    "grimoire": N_("Turn up the top Grimoire card, and apply it."),
    "take-low": N_("Take a building of 8 or less, with its bonus."),
    "take-any": N_("Take any building, with its bonus."),
    "flip-low": N_("Flip one of your cards of 8 or less."),
    "flip-high": N_("Flip one of your cards of 9 or more."),
}
TURN = N_("Use one die, or the sum: take a card of that value, or flip all those you hold.")


def menu(table: Table[State]) -> list[Choice]:
    return [
        Choice(_("Last turn"), opens=partial(_recap, table)),
        Choice(_("Scores"), opens=partial(_scores, table)),
        Choice(_("Hint"), opens=partial(ask_hint, table)),
        Choice(_("Effects"), opens=effects),
        Choice(_("Correct"), _("correct the tower"), opens=partial(corrections, table)),
        Choice(_("Seats"), opens=partial(_seats, table)),
        Choice(_("Dice"), opens=partial(_dice, table)),
    ]


def effects(shown: tuple[str, ...] = tuple(EFFECTS)) -> Screen:
    lines = [
        Line(f"{card_icons(effect)} {_(meaning)}", f"{capital(card_name(effect))}. {_(meaning)}")
        for effect, meaning in EFFECTS.items()
        if effect in shown
    ]
    return text_page(_("Effects"), [Line(_(TURN)), *lines] if "ghost" in shown else lines)


def _recap(table: Table[State]) -> Screen:
    lines = tell(last_turn(table.position))
    in_full = [line._replace(brief=None, sound=None) for line in lines]
    return text_page(_("Last turn"), in_full or [Line(_("Nobody has played yet."))])


def _scores(table: Table[State]) -> Screen:
    state = table.position.state
    houses = list(enumerate(state.houses, 1))
    lines = [_score(player, house) for player, house in houses]
    lines += [_cards(player, house) for player, house in houses if any(house.cards)]
    return text_page(_("Scores"), lines)


def _score(player: int, house: House) -> Line:
    counts = house._asdict()
    text = _("{ghost}{ghosts} ({pet}{pets})  {amulet}{amulets}  {clue}{clues}", **counts)
    said = [ngettext("one ghost", "{n} ghosts", house.ghosts) if house.ghosts else _("no ghost")]
    if house.pets:
        said.append(ngettext("one being a pet", "{n} being pets", house.pets))
    if house.amulets:
        said.append(ngettext("one fragment", "{n} fragments", house.amulets))
    if house.clues:
        said.append(ngettext("one clue", "{n} clues", house.clues))
    if house.reroll:
        text += f"  {card_icons('reroll')}"
        said.append(_("a reroll"))
    return Line(f"{seat(player)}  {text}", f"{seat_name(player)}, {', '.join(said)}")


def _cards(player: int, house: House) -> Line:
    values = [value for value, count in enumerate(house.cards, 1) for _card in range(count)]
    return Line(
        _("{player} holds {values}", player=seat(player), values=" ".join(map(str, values))),
        _("{player} holds {values}", player=seat_name(player), values=all_of(values)),
    )


def _seats(table: Table[State]) -> Screen:
    done = Choice(_("Close"), then=Then.GAME)
    players = len(table.position.state.houses)
    return seats_screen(players, table.options, partial(_set, table), done)


def _dice(table: Table[State]) -> Screen:
    labels = {"table": _("We roll"), "tower": _("Tower rolls")}
    current = "tower" if seats.tower_rolls(table.options) else "table"
    return pick_setting(_("Dice"), labels, current, partial(_set, table, "dice"), Then.GAME)


def _set(table: Table[State], name: str, value: str) -> None:
    table.set_option(Option(name, "", str), value)
