"""Spooky Tower's entries under `menu`."""

from collections.abc import Sequence
from functools import partial

from core.spooky.state import House, State
from firmware.games.spooky import _, ngettext, seats
from firmware.games.spooky.cards import card_icons
from firmware.games.spooky.hints import ask_hint
from firmware.games.spooky.mending import keys
from firmware.games.spooky.story import MEANINGS, Story, last_turn
from firmware.play import (
    Choice,
    Line,
    Screen,
    Table,
    Then,
    all_of,
    capital,
    creature,
    pick_setting,
    seat,
    seat_name,
    text_page,
)


def menu(table: Table[State], story: Story) -> list[Choice]:
    rivals, playing = table.position.state.rivals, not table.position.over
    # Translators: the previous turn.
    recap = Choice(_("Last turn"), opens=partial(_recap, table, story))
    # The prompt may have no key to spare for it.
    challenge = keys.challenge(table)
    return [
        challenge or recap,
        Choice(_("Scores"), opens=partial(_scores, table)),
        *[Choice(_("Hint"), opens=partial(ask_hint, table))] * (rivals and playing),
        keys.correct(table),
        # Translators: what the pictures on the cards do.
        Choice(_("Effects"), opens=partial(effects, list(MEANINGS), story)),
        *[keys.who_plays(table)] * playing,
        *[recap] * bool(challenge),
    ]


def settings(table: Table[State]) -> list[Choice]:
    state = table.position.state
    people = [creature(player) for player in state.seats if not seats.level(table, player)]
    little = partial(seats.pick_little_ones, table, people, Choice(_("Close"), then=Then.GAME))
    return [
        # Translators: who plays each seat, a person or the tower.
        *[Choice(_("Seats"), opens=partial(_seats, table))] * state.rivals,
        Choice(_("Dice"), opens=partial(_dice, table)),
        # Translators: a child who cannot read yet.
        Choice(_("Little one"), _("help for a little one"), opens=little),
    ]


def effects(shown: Sequence[str], story: Story | None = None) -> Screen:
    story = story or Story()
    lines = [
        Line(f"{card_icons(effect)} {story.meaning(effect)}", story.meaning(effect))
        for effect in MEANINGS
        if effect in shown
    ]
    turn = _("Use one die, or both added: take a card with that number, or flip all yours.")
    return text_page(_("Effects"), [Line(turn), *lines] if "ghost" in shown else lines)


def _recap(table: Table[State], story: Story) -> Screen:
    in_full = [Line(capital(line.words)) for line in story.recap(last_turn(table.position))]
    return text_page(_("Last turn"), in_full or [Line(_("Nobody has played yet."))])


def _scores(table: Table[State]) -> Screen:
    houses = enumerate(table.position.state.houses, 1)
    return text_page(_("Scores"), [_holdings(player, house) for player, house in houses])


def _holdings(player: int, house: House) -> Line:
    held = [ngettext("one ghost", "{n} ghosts", house.ghosts) if house.ghosts else _("no ghost")]
    if house.pets:
        held[0] += " " + ngettext("(one is a pet)", "({n} are pets)", house.pets)
    if house.amulets:
        held.append(ngettext("one fragment", "{n} fragments", house.amulets))
    if house.clues:
        held.append(ngettext("one clue", "{n} clues", house.clues))
    if house.reroll:
        held.append(_("a reroll"))
    if values := [value for value, count in enumerate(house.cards, 1) for _card in range(count)]:
        held.append(ngettext("card {values}", "cards {values}", len(values), values=all_of(values)))
    return Line(f"{seat(player)} {', '.join(held)}", f"{seat_name(player)}: {', '.join(held)}")


def _seats(table: Table[State]) -> Screen:
    def give(player: int, held: str) -> Choice:
        return Choice(does=partial(seats.hand_over, table, player, held))

    choices = [
        seats.seat_choice(
            creature(player), table.option(seats.holder(player)), partial(give, player)
        )
        for player in table.position.state.seats
    ]
    done = Choice(_("Close"), then=Then.GAME)
    return Screen(Line(_("Who plays each seat?")), choices=choices, ok=done)


def _dice(table: Table[State]) -> Screen:
    labels = {"table": _("We roll"), "tower": _("Tower rolls")}
    choose = partial(table.set_option, seats.DICE)
    return pick_setting(_("Dice"), labels, table.option(seats.DICE), choose, Then.GAME)
