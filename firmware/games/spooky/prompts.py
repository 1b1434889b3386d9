"""What Spooky Tower asks of the table."""

from functools import partial

from core.game import Move, S, verb
from core.spooky.box import GRIMOIRE
from core.spooky.moves import dice_values
from core.spooky.state import State
from firmware.games.spooky import _, ngettext, seats
from firmware.games.spooky.cards import choice_of, rules_of
from firmware.play.table import Table
from firmware.ui.icons import ICONS, dice_icons
from firmware.ui.screen import Choice, Faces, Line, Screen, Thought, Throw
from firmware.ui.words import all_of, one_of, seat, seat_name

# Seconds between the moves of the tower's own seat.
PACE = 2.0


def roll_move(faces: Faces) -> Move:
    return f"roll {min(faces)} {max(faces)}"


TWO_DICE = Throw(2, lambda faces: Choice(move=roll_move(faces)))


def prompt(table: Table[State]) -> Screen:
    position = table.position
    state = position.state
    if state.winner:
        return won(table, state.winner)
    if position.ask == "roll":
        return _roll(table, state)
    if position.ask == "reveal":
        return _reveal(table, state)
    if level := seats.level(table.options, state.player):
        return _thinking(table, state, level)
    return _action(table, state) if position.ask == "action" else _effect(table, state)


def won(table: Table[S], winner: int) -> Screen:
    title = Line(
        _("{player} wins!", player=seat(winner)), _("{player} has won!", player=seat_name(winner))
    )
    rematch = Choice(_("Rematch"), _("play a rematch"), does=table.rematch)
    return Screen(title, ok=rematch, grand=True)


def _roll(table: Table[State], state: State) -> Screen:
    badge, name = seats.badge(table.options, state.player), seat_name(state.player)
    mine = seats.level(table.options, state.player)
    said = _("{player} is my seat. Roll for me.", player=name) if mine else None
    title = Line(
        _("{player} Roll {dice}", player=badge, dice=dice_icons(table.faces[:1])).strip(),
        said or _("{player}, roll the dice.", player=name),
        name,
    )
    lines = [] if table.position.length else [Line(_("Throw both dice, and press each face."), "")]
    ok = None
    if mine or seats.tower_rolls(table.options):
        ok = Choice(_("Tower rolls"), _("I roll"), roll_move(table.roll("roll", 2)))
    legend = Line(_("1-6: dice"), _("Press the number on each die."))
    return Screen(title, lines, ok=ok, legend=legend, throw=TWO_DICE)


def _action(table: Table[State], state: State) -> Screen:
    legal = table.position.legal
    moves = [f"{action} {value}" for action in ("take", "flip") for value in dice_values(state)]
    choices = [choice_of(move) if move in legal else None for move in moves]
    for key, twin in ((1, choices[1]), (4, choices[4])):
        if twin and moves[key] == moves[key - 1]:
            choices[key] = twin._replace(say="")
    title = Line(
        _("{player} {dice} Take or flip?", player=seat(state.player), dice=dice_icons(state.dice)),
        f"{seat_name(state.player)}, {all_of(state.dice)}",
        ", ".join(map(str, state.dice)),
    )
    return Screen(title, choices=choices, ok=choice_of("reroll") if "reroll" in legal else None)


def _reveal(table: Table[State], state: State) -> Screen:
    deck, position = state.flipped[0], table.position
    # The commonest first, and always in the same order.
    order = rules_of(position).box.decks[deck]
    moves = sorted(position.legal, key=lambda move: -order.count(move.removeprefix("reveal ")))
    badge, left = seats.badge(table.options, state.player), len(state.flipped)
    if deck == GRIMOIRE:
        text = _("{player} Which {grimoire} card?", player=badge)
        said = _("Which Grimoire card is it?")
    else:
        shown = {"player": badge, "value": deck}
        text = ngettext(
            "{player} Photo on the {value}?", "{player} Photo on {value}? {n} left", left, **shown
        )
        said = ngettext(
            "What is on the {value}?",
            "What is on the next {value}? You have {n} left.",
            left,
            value=deck,
        )
    return _offer(text, said, moves)


def _effect(table: Table[State], state: State) -> Screen:
    moves, player = table.position.legal, seat(state.player)
    kinds, name = set(map(verb, moves)), seat_name(state.player)
    if kinds == {"take"}:
        text, said = _("{player} Take which?", player=player), _("take which card?")
    elif kinds == {"flip"}:
        text, said = _("{player} Flip which?", player=player), _("flip which card?")
    elif kinds == {"steal"}:
        text, said = _("{player} Steal whose {pet}?", player=player), _("steal whose pet?")
    else:
        text, said = _("{player} Which first?", player=player), _("which effect first?")
    return _offer(text, f"{name}, {said}", moves, question=said if kinds == {"take"} else None)


def _offer(text: str, said: str, moves: list[Move], question: str | None = None) -> Screen:
    """The brief voice names the choices in the order of their keys."""
    choices = [choice_of(move) for move in moves]
    if question and moves[:6] == [f"take {value}" for value in range(1, 7)]:
        brief = question
    elif len(choices) <= 6:
        brief = _("{choices}?", choices=one_of([choice.say for choice in choices]))
    else:
        brief = None
    return Screen(Line(text, said, brief), choices=choices)


def _thinking(table: Table[State], state: State, level: str) -> Screen:
    rules = rules_of(table.position)

    def think() -> Choice:
        from firmware.opponent.choice import choose

        return Choice(does=partial(_play_own, table, choose(rules, state, level)))

    badge = seat(state.player) + ICONS["tower"]
    title = Line(
        _("{player} {dice} Thinking", player=badge, dice=dice_icons(state.dice)),
        _("I am thinking, for {player}.", player=seat_name(state.player)),
    )
    return Screen(title, thought=Thought(think, PACE))


def _play_own(table: Table[State], move: Move) -> None:
    dice = table.position.state.dice
    if dice:
        table.announce(Line("", _("I have {dice}.", dice=all_of(dice)), ""))
    table.announce(Line("", _("My choice: {move}.", move=choice_of(move).say), ""))
    table.play(move, by_person=False)
