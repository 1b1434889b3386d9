"""Clock keeper at the table."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from core.clock import AMULETS, ClockKeeper, ClockState
from core.game import Event
from core.header import Header
from core.position import Position
from core.spooky.rules import PLAYERS
from drivers.voice.sounds import Sound
from firmware.games.clock import _, ngettext
from firmware.games.spooky import fixes, gains, menus, prompts, story
from firmware.games.spooky.cards import card_name
from firmware.games.spooky.guide import GUIDE as SPOOKY
from firmware.games.spooky.guide import NOTCH_DEGREES
from firmware.play.guide import Guide
from firmware.play.table import Table
from firmware.ui.icons import ICONS
from firmware.ui.language import N_
from firmware.ui.pickers import pick_number, pick_players, pick_seat, text_page
from firmware.ui.screen import Choice, Line, Screen, Then
from firmware.ui.words import capital, seat, seat_name

_TO_DO = {
    "amulet": N_("Take a fragment"),
    "pet": N_("Take or steal a pet"),
    "reroll": N_("Token face up"),
}


class ClockGuide(Guide[ClockState]):
    def rules(self, header: Header) -> ClockKeeper:
        return ClockKeeper(header)

    def own_keys(self, files: Mapping[str, Path]) -> dict[str, str]:
        # It is Spooky Tower's clock, so that game's box file serves unless it has its own.
        box = {"spooky": files["clock"]} if "clock" in files else files
        return {key: text for key, text in SPOOKY.own_keys(box).items() if key == "dial"}

    def new_game(self, table: Table[ClockState]) -> Screen:
        def start(players: int) -> Choice:
            header = Header("clock", {"players": str(players)})
            return Choice(does=partial(table.start, header), then=Then.GAME)

        return pick_players(PLAYERS, start)

    def prompt(self, table: Table[ClockState]) -> Screen:
        state = table.position.state
        if state.winner:
            return prompts.won(table, state.winner)
        choices = [
            Choice(f"{seat(player)} {ICONS['amulet']}{count}", seat_name(player), f"clock {player}")
            for player, count in enumerate(state.amulets, 1)
        ]
        return Screen(Line(_("Who moves the hand?"), brief=""), choices=choices)

    def menu(self, table: Table[ClockState]) -> list[Choice]:
        return [
            Choice(_("Scores"), opens=partial(_scores, table)),
            Choice(_("Effects"), opens=partial(menus.effects, _dial(table))),
            Choice(_("Correct"), _("correct the tower"), opens=partial(_corrections, table)),
        ]

    def tell(self, steps: Sequence[Position[ClockState]]) -> list[Line]:
        return [_line(event) for step in steps for event in step.events]

    def name_move(self, step: Position[ClockState]) -> Line:
        event = step.events[0]
        if event.kind == "fix":
            return story.correction(event)
        return Line(seat(event.player) + ICONS["clock"], f"{seat_name(event.player)}, {_('clock')}")

    def hand(self, position: Position[ClockState]) -> float:
        return position.state.clock * NOTCH_DEGREES


def _line(event: Event) -> Line:
    match event.kind:
        case "clock":
            to_do = (
                _(_TO_DO[event.what]) if event.what in _TO_DO else capital(card_name(event.what))
            )
            text = f"{seat(event.player)} {ICONS[event.what]} {to_do}"
            return Line(text, f"{seat_name(event.player)}. {to_do}", sound=Sound.BELL)
        case "amulet":
            return Line("", ngettext("That makes one.", "That makes {n}.", event.numbers[0]))
        case "win":
            return gains.win(event)
        case _:
            return story.correction(event)


def _dial(table: Table[ClockState]) -> tuple[str, ...]:
    rules = table.position.rules
    assert isinstance(rules, ClockKeeper)
    return rules.dial


def _fragments(count: int) -> str:
    return ngettext("one fragment", "{n} fragments", count) if count else _("no fragment")


def _scores(table: Table[ClockState]) -> Screen:
    lines = [
        Line(
            f"{seat(player)}  {ICONS['amulet']}{count}",
            f"{seat_name(player)}, {_fragments(count)}",
        )
        for player, count in enumerate(table.position.state.amulets, 1)
    ]
    return text_page(_("Scores"), lines)


def _corrections(table: Table[ClockState]) -> Screen:
    state = table.position.state

    def amulets(player: int) -> Screen:
        title = Line(_("{what}?", what=_("Amulets")), _("{what}: how many?", what=_("Amulets")))
        held = state.amulets[player - 1]
        return pick_number(title, AMULETS, held, lambda count: f"fix amulets {player} {count}")

    whose = partial(pick_seat, _("Correct whom?"), len(state.amulets), amulets)
    choices = [
        Choice(_("Hand"), opens=partial(fixes.notches, _dial(table), state.clock)),
        Choice(_("Amulets"), opens=whose),
    ]
    return Screen(Line(_("Correct what?")), choices=choices)


GUIDE = ClockGuide()
