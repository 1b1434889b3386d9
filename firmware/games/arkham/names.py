"""What the game calls its players, phases, actions and tokens."""

from collections import Counter
from collections.abc import Iterable

from core.arkham.box import Investigator, Kit, shipped_texts
from core.arkham.fields import Text
from core.arkham.rules import Arkham
from core.arkham.state import State
from core.position import Position
from firmware.games.arkham import _, ngettext, pgettext
from firmware.play import (
    N_,
    Choice,
    Lesson,
    Line,
    Table,
    all_of,
    capital,
    current_language,
    seat,
    seat_name,
)

# Seconds. Arkham's players talk a choice over for long before they are in doubt about the keys.
_PATIENCE = 60
# What a catalogue gives for a scenario's fact whose words in that language are not known.
_UNKNOWN = "-"


PHASES = {
    "setup": Line(N_("Set-up"), N_("Set-up")),
    "action": Line(N_("Action"), N_("Action phase")),
    "monster": Line(N_("Monster"), N_("Monster phase")),
    "encounter": Line(N_("En\xadcounter"), N_("Encounter phase")),
    "mythos": Line(N_("Mythos"), N_("Mythos phase")),
}
ACTIONS = {
    "move": Line(N_("Move"), N_("move")),
    "gather": Line(N_("Gather"), N_("gather resources")),
    "focus": Line(N_("Focus"), N_("focus")),
    "ward": Line(N_("Ward"), N_("ward")),
    "research": Line(N_("Research"), N_("research")),
    "attack": Line(N_("Attack"), N_("attack")),
    "evade": Line(N_("Evade"), N_("evade")),
    "trade": Line(N_("Trade"), N_("trade")),
    "component": Line(N_("Compo\xadnent"), N_("component action")),
    "stand": Line(N_("Stand up"), N_("stand up")),
}
TOKENS = {
    "doom": Line(N_("Doom"), N_("Spread doom")),
    "monster": Line(N_("Monster"), N_("Spawn monster")),
    "clue": Line(N_("Clue"), N_("Spawn clue")),
    "headline": Line(N_("Headline"), N_("Read headline")),
    "gate": Line(N_("Gate"), N_("Gate burst")),
    "reckoning": Line(N_("Reckoning"), N_("Reckoning")),
    "blank": Line(N_("Blank"), N_("Blank")),
    "terror": Line(N_("Terror"), N_("Terror")),
}
SKILLS = {
    "lore": N_("Lore"),
    "influence": N_("Influence"),
    "observation": N_("Obser\xadvation"),
    "strength": N_("Strength"),
    "will": N_("Will"),
}
LUCK = {
    "normal": Line(N_("Normal"), N_("neither blessed nor cursed")),
    "blessed": Line(N_("Blessed"), N_("blessed")),
    "cursed": Line(N_("Cursed"), N_("cursed")),
    "sixes": Line(N_("Only 6s"), N_("only sixes succeed")),
}
FATES = {"defeated": N_("Defeated"), "devoured": N_("Devoured"), "retired": N_("Retired")}
CONDITIONS = {
    "engaged": N_("Engaged"),
    "delayed": N_("Delayed"),
    "blessed": N_("Blessed"),
    "cursed": N_("Cursed"),
    "reckoning": N_("Reckoning"),
}
_CONDITIONS_LOST = {
    "engaged": N_("not engaged"),
    "delayed": N_("not delayed"),
    "blessed": N_("not blessed"),
    "cursed": N_("not cursed"),
    "reckoning": N_("no reckoning"),
}
TRACKS = {"doom": N_("Doom"), "clues": N_("Clues"), "total": N_("Doom and clues together")}
DIFFICULTIES = {
    "story": Line(N_("Story"), N_("story, with one doom token fewer")),
    "standard": Line(N_("Standard"), N_("standard")),
    "challenge": Line(N_("Chal\xadlenge"), N_("challenge, with one doom token more")),
}
BOXES = {
    "night": Line(N_("Dead of Night"), N_("Dead of Night")),
    "waves": Line(N_("Dark Waves"), N_("Under Dark Waves")),
    "order": Line(N_("Secrets"), N_("Secrets of the Order")),
}
DEPTHS = {
    "brisk": Line(N_("Brisk"), N_("brisk, for a table that knows the game")),
    "guided": Line(N_("Guided"), N_("guided, step by step")),
}


def named(name: Line) -> Choice:
    return Choice().named(name.translated(_))


def labelled(name: Line, what: str) -> Line:
    return Line.of(lambda name: _("{name}: {what}", name=name, what=what), name)


def sentences(*parts: str) -> str:
    return " ".join(capital(p if p[-1] in ".?!:" else f"{p}.") for p in parts if p)


def lesson(name: str, times: int = 1, a_choice: bool = False) -> Lesson:
    """The table plays together, and so it learns together."""
    return Lesson(f"arkham {name}", 0, times, _PATIENCE if a_choice else None)


def some_tokens(kinds: Iterable[str]) -> str:
    return all_of(
        [
            ngettext("{n} {kind} token", "{n} {kind} tokens", n, kind=_(TOKENS[kind].text))
            for kind, n in Counter(kinds).items()
        ]
    )


def rules_of(position: Position[State]) -> Arkham:
    assert isinstance(position.rules, Arkham)
    return position.rules


def kit_of(position: Position[State]) -> Kit:
    return rules_of(position).kit


def sheet_of(position: Position[State], player: int) -> Investigator | None:
    return kit_of(position).investigators.get(position.state.seat(player).investigator)


def who(position: Position[State], player: int) -> Line:
    """A player goes by their investigator's name, or else by their seat's."""
    if sheet := sheet_of(position, player):
        return Line(seat(player) + sheet.label, sheet.label)
    return Line(seat(player), seat_name(player))


def everyone(position: Position[State], players: list[int]) -> Line:
    names = [who(position, player) for player in players]
    return Line(" ".join(name.text for name in names), all_of([name.words for name in names]))


def few_letters(position: Position[State], players: list[int]) -> str:
    """Some players, in part of a row."""
    return "".join(map(seat, players)) if players[1:] else who(position, players[0]).text


def condition_name(condition: str, holds: bool) -> str:
    return _(CONDITIONS[condition] if holds else _CONDITIONS_LOST[condition])


def in_round(table: Table[State], text: str) -> str:
    return _("Round {n}: {what}", n=table.position.state.round, what=text)


def local(text: Text) -> str:
    """A fact in the table's language, or "" where the players must read their sheet."""
    if given := text.get(current_language()) or text.get(""):
        return given
    # An owner's text is never a message: it could hold braces.
    found = pgettext("scenario", text["en"]) if text.get("en") in shipped_texts() else _UNKNOWN
    return "" if found == _UNKNOWN else found


def any_language(text: Text) -> str:
    return local(text) or text.get("en") or next(iter(text.values()))


def percent(ways: int, total: int) -> Line:
    """Rounded, but never to a certainty that is not one."""
    n = (200 * ways + total) // (2 * total)
    if n == 0 and ways:
        return Line(_("<1%"), _("under 1 percent"))
    if n == 100 and ways < total:
        return Line(_(">99%"), _("over 99 percent"))
    return Line(_("{n}%", n=n), _("{n} percent", n=n))
