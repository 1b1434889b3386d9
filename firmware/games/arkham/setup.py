"""The eleven steps of the set-up."""

from core.arkham.state import SETUP_STEPS, State
from firmware.games.arkham import _, cup, facts, sheet, tokens
from firmware.games.arkham.names import about, any_language, kit_of, lesson, unseen, who
from firmware.games.arkham.reference import how, paragraph
from firmware.play import N_, Choice, Line, Screen, Table

# Each step's title and summary. The scenario's facts join some of them, or take their place.
_STEPS = (
    (N_("Scenario"), N_("Its sheet lists the tiles, tokens and cards.")),
    (N_("The map"), N_("Lay the sheet's tiles, {doom} and monsters.")),
    (N_("Events"), N_("Shuffle the scenario's events. Put them face down in the holder.")),
    (
        N_("Monsters"),
        N_(
            "Shuffle the sheet's other monsters, ready side up. Those on the map count in its list."
        ),
    ),
    (N_("Mythos cup"), ""),
    (N_("Headlines"), N_("Deal 13 headlines at random into a deck.")),
    (
        N_("Assets"),
        N_("Shuffle items, allies, spells. Display 5 items. Special cards and conditions: A to Z."),
    ),
    (N_("Token pools"), N_("Six pools: damage, horror, focus, money, clue/doom, remnants.")),
    (N_("Archive"), N_("Keep the archive at hand, in number order.")),
    (N_("Investigators"), N_("Figure, cards, money.")),
    (N_("Last touches"), N_("Spawn 3{clue}, spread {doom}.")),
)


def step(table: Table[State]) -> Screen:
    index = table.position.state.step
    name, count = _(_STEPS[index][0]), {"step": index + 1, "steps": SETUP_STEPS}
    said = _("Set-up, step {step} of {steps}: {name}.", name=name, **count)
    scenario = kit_of(table.position).scenario
    if not index and facts.neighbourhoods(scenario):
        name = any_language(scenario.label)  # the tiles take all the lines
    title, lines = Line(f"{index + 1}/{SETUP_STEPS} {name}", said), _lines(table, index)
    last = table.position.ask == "phase"
    keys = [how(table)] if last else [how(table), None, Choice(_("Skip"), move="end setup")]
    ok = (
        Choice(_("Play"), _("start the game"), "end setup")
        if last
        else Choice(_("Next"), move="next")
    )
    legend, taught = _legend(table.by_number, skips=not last), lesson(f"set-up {index}", 2)
    return Screen(title, lines, keys, ok, legend, lesson=taught)


def _legend(by_number: bool, skips: bool) -> Line:
    said = _("Press 1: how it is done.") if by_number else _("Top left: how it is done.")
    if not skips:
        return Line(_("1: how?"), said, "")
    skip = _("Press 3: skip the set-up.") if by_number else _("Top right: skip the set-up.")
    return Line(_("1: how? 3: skip all"), f"{said} {skip}", "")


def _lines(table: Table[State], index: int) -> list[Line]:
    position = table.position
    state, scenario = position.state, kit_of(position).scenario
    text = _STEPS[index][1] and _(_STEPS[index][1])
    summary = Line(text, paragraph("setup", index), text)
    spoken = summary._replace(text="", brief="")
    match index + 1:
        case 1 if tiles := facts.neighbourhoods(scenario):
            return [Line("", any_language(scenario.title)), spoken, *tiles]
        case 1:
            return [*facts.title(scenario), summary]
        case 2:
            placed = facts.on_the_map(scenario)
            return [spoken if placed else summary, *placed, *facts.decks(scenario)]
        case 4:
            return [summary, *facts.monster_deck(scenario)]
        case 5 if cup.tower_draws(table):
            line = Line(_("The tower is the cup. Leave the mythos tokens in the box."))
            return [line, Line(cup.tokens_left(state.cup))]
        case 5:
            return [spoken, *facts.tokens(state.cup)]
        case 10:
            leader = about(who(position, state.leader), N_("Leader: {name}"))
            return [summary, *facts.start(scenario), leader]
        case 11:
            # Calls that have just been checked are not told again.
            calls = unseen(sheet.armed(position)) if position.move == "next" else []
            doom = [*facts.doom_deck(scenario), *tokens.doom_rule(position, "set-up")]
            return [summary, *facts.codex(scenario), *calls, *doom]
    return [summary]
