"""What Spooky Tower asks of the table, in a turn."""

from collections.abc import Sequence
from functools import partial

from core.game import Move, verb
from core.spooky.moves import dice_values
from core.spooky.state import State
from firmware.games.spooky import _, numbers, seats
from firmware.games.spooky.cards import choice_of, choosing, lesson, rules_of
from firmware.play import Choice, Line, Screen, Table, Thought, Throw, all_of, one_of, seat_name
from firmware.play.options import VOICE
from firmware.ui.icons import dice_icons
from firmware.ui.screen import Faces

# Seconds between the moves of the tower's own seat.
PACE = 2.0


def roll_move(faces: Faces) -> Move:
    return f"roll {min(faces)} {max(faces)}"


TWO_DICE = Throw(2, lambda faces: Choice(move=roll_move(faces)))


def roll(table: Table[State], board: Sequence[str]) -> Screen:
    player = table.position.state.player
    mine, name = seats.level(table, player), seat_name(player)
    if mine:
        text, said, brief = _("Roll for me"), _("My turn! Roll the dice for me."), _("Roll for me.")
    else:
        text, said = _("Roll"), _("{player}, roll both dice.", player=name)
        brief = _("{player}'s turn.", player=name)
    if table.position.move == "reroll" and not mine:
        brief = _("Roll again.")
    title = f"{seats.badge(table, player)} {text} {dice_icons(table.faces[:1])}".strip()
    ok = None
    if mine or seats.tower_rolls(table):
        ok = Choice(_("Tower rolls"), _("I roll"), roll_move(table.roll("roll", 2)))
    return Screen(
        Line(title, said, brief),
        ok=ok,
        legend=Line(_("1-6: your dice"), _("Press the number on each die.")),
        throw=TWO_DICE,
        lesson=lesson("roll", player),
        board=board,
    )


def action(table: Table[State]) -> Screen:
    position = table.position
    state, name = position.state, seat_name(position.state.player)
    brief = all_of(state.dice)
    if table.by_number:
        question, (choices, ok) = _("Which card?"), numbers.keypad(state.player, position.legal)
        # A child may need the sum. A table that has asked for brief speech does not.
        if table.preference(VOICE) != "brief":
            brief = one_of(sorted(set(filter(None, map(numbers.value_of, position.legal)))))
    else:
        question, (choices, ok) = _("Your choice?"), _by_place(state, position.legal)
    title = Line(
        f"{seats.badge(table, state.player)} {dice_icons(state.dice)} {question}",
        _("{player}, you rolled {dice}.", player=name, dice=all_of(state.dice)),
        # If the dice were held or the tower's, nobody has been called by name yet.
        brief if position.by_person else f"{name}, {brief}",
    )
    known = choosing("action by number" if table.by_number else "action", state.player, 2)
    return Screen(title, choices=choices, ok=ok, lesson=known, seventh=table.by_number)


def _by_place(state: State, legal: list[Move]) -> numbers.Keypad:
    """The low die, the high die and their sum. The top row takes, and the second flips."""
    moves = [f"{action} {value}" for action in ("take", "flip") for value in dice_values(state)]
    choices = [choice_of(move) if move in legal else None for move in moves]
    for key, twin in ((1, choices[1]), (4, choices[4])):
        if twin and moves[key] == moves[key - 1]:
            choices[key] = twin._replace(say="")
    return numbers.Keypad(choices, choice_of("reroll") if "reroll" in legal else None)


def second_throw(table: Table[State]) -> Line | None:
    """The question about dice that came while a reroll is possible. The reroll's key says yes."""
    position = table.position
    if "reroll" not in position.legal or seats.level(table, position.state.player):
        return None
    key = str(numbers.REROLL_KEY) if table.by_number else "OK"
    return Line(
        _("{dice} A reroll? Press {key}", dice=dice_icons(table.held), key=key),
        _(
            "{dice}: was that a reroll? If so, press {key}. If not, I keep it for the next turn.",
            dice=all_of(table.held),
            key=key,
        ),
    )


def effect(table: Table[State]) -> Screen:
    moves, player = table.position.legal, table.position.state.player
    kinds = "+".join(sorted(set(map(verb, moves))))
    question = {
        "take": _("Take which card?"),
        "flip": _("Flip which card?"),
        "steal": _("Steal whose pet?"),
    }.get(kinds) or _("What first?")
    if table.by_number:
        choices, ok = numbers.keypad(player, moves)
    else:
        choices, ok = [*map(choice_of, moves)], None
    return Screen(
        Line(f"{seats.badge(table, player)} {question}", question, question),
        choices=choices,
        ok=ok,
        lesson=choosing(kinds if "+" not in kinds else "order", player),
        seventh=bool(ok),
    )


def thinking(table: Table[State], level: str) -> Screen:
    rules, state = rules_of(table.position), table.position.state

    def think() -> Choice:
        from firmware.opponent.choice import choose

        return Choice(does=partial(table.play, choose(rules, state, level), by_person=False))

    words = seats.badge(table, state.player), dice_icons(state.dice), _("Let me think")
    title = Line(" ".join(filter(None, words)), words[-1])
    return Screen(title, thought=Thought(think, PACE))


def with_one_more(screen: Screen, choice: Choice) -> Screen:
    """The choice goes on ok, or else on the last number key that is free, if there is one."""
    choices = list(screen.choices)
    if len(choices) > len(numbers.KEYS):
        return screen._replace(choices=[*choices, choice])
    if not screen.ok:
        return screen._replace(ok=choice)
    if screen.grand:
        if choices:  # its footer has room for one, and the photo is under Correct too
            return screen
        legend = Line(_("1: {choice}", choice=choice.label), "")
        return screen._replace(choices=[choice], legend=legend)
    choices += [None] * (len(numbers.KEYS) - len(choices))
    if free := [key for key, taken in enumerate(choices) if not taken and not screen.throw]:
        choices[free[-1]] = choice
    return screen._replace(choices=choices)
