"""What the game calls its players, phases, actions and tokens."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from core.arkham.box import Investigator, Kit
from core.arkham.fields import Text
from core.arkham.rules import Arkham
from core.arkham.state import State
from core.position import Position
from firmware.games.arkham import _, ngettext, pgettext
from firmware.play import N_, Lesson, Line, all_of, seat, seat_name
from firmware.ui.words import capital, emblem

# Seconds. Arkham's players talk a choice over for long before they are in doubt about the keys.
_PATIENCE = 60


class Name(NamedTuple):
    """One for the eye, which is short, and one for the ear."""

    label: str
    said: str


PHASES = {
    "setup": Name(N_("Set-up"), N_("Set-up")),
    "action": Name(N_("Action"), N_("Action phase")),
    "monster": Name(N_("Monster"), N_("Monster phase")),
    "encounter": Name(N_("En\xadcounter"), N_("Encounter phase")),
    "mythos": Name(N_("Mythos"), N_("Mythos phase")),
}
ACTIONS = {
    "move": Name(N_("Move"), N_("move")),
    "gather": Name(N_("Gather"), N_("gather resources")),
    "focus": Name(N_("Focus"), N_("focus")),
    "ward": Name(N_("Ward"), N_("ward")),
    "research": Name(N_("Research"), N_("research")),
    "attack": Name(N_("Attack"), N_("attack")),
    "evade": Name(N_("Evade"), N_("evade")),
    "trade": Name(N_("Trade"), N_("trade")),
    "component": Name(N_("Compo\xadnent"), N_("component action")),
    "stand": Name(N_("Stand up"), N_("stand up")),
}
TOKENS = {
    "doom": Name(N_("Doom"), N_("Spread doom")),
    "monster": Name(N_("Monster"), N_("Spawn monster")),
    "clue": Name(N_("Clue"), N_("Spawn clue")),
    "headline": Name(N_("Headline"), N_("Read headline")),
    "gate": Name(N_("Gate"), N_("Gate burst")),
    "reckoning": Name(N_("Reckoning"), N_("Reckoning")),
    "blank": Name(N_("Blank"), N_("Blank")),
    "terror": Name(N_("Terror"), N_("Terror")),
}
SKILLS = {
    "lore": N_("Lore"),
    "influence": N_("Influence"),
    "observation": N_("Obser\xadvation"),
    "strength": N_("Strength"),
    "will": N_("Will"),
}
LUCK = {
    "normal": Name(N_("Normal"), N_("neither blessed nor cursed")),
    "blessed": Name(N_("Blessed"), N_("blessed")),
    "cursed": Name(N_("Cursed"), N_("cursed")),
    "sixes": Name(N_("Only 6s"), N_("only sixes succeed")),
}
FATES = {"defeated": N_("Defeated"), "devoured": N_("Devoured"), "retired": N_("Retired")}
CONDITIONS = {
    "engaged": N_("Engaged"),
    "delayed": N_("Delayed"),
    "blessed": N_("Blessed"),
    "cursed": N_("Cursed"),
}
TRACKS = {"doom": N_("Doom"), "clues": N_("Clues"), "total": N_("Doom and clues together")}
DIFFICULTIES = {
    "story": Name(N_("Story"), N_("story, with one doom token fewer")),
    "standard": Name(N_("Standard"), N_("standard")),
    "challenge": Name(N_("Chal\xadlenge"), N_("challenge, with one doom token more")),
}
BOXES = {
    "night": Name(N_("Dead of Night"), N_("Dead of Night")),
    "waves": Name(N_("Dark Waves"), N_("Under Dark Waves")),
    "order": Name(N_("Secrets"), N_("Secrets of the Order")),
}
DEPTHS = {
    "brisk": Name(N_("Brisk"), N_("brisk, for a table that knows the game")),
    "guided": Name(N_("Guided"), N_("guided, step by step")),
}


def named(name: Name) -> Name:
    return Name(_(name.label), _(name.said))


def about(name: Name, message: str, **values: object) -> Line:
    """A message whose {name} is shown in one form, and spoken in the other."""
    return Line(_(message, name=name.label, **values), _(message, name=name.said, **values))


def note(name: Name, what: str) -> Line:
    return about(name, N_("{name}: {what}"), what=what)


def sentences(*parts: str) -> str:
    return " ".join(capital(p if p[-1] in ".?!:" else f"{p}.") for p in parts if p)


def unseen(lines: Iterable[Line]) -> list[Line]:
    """For the ear alone."""
    return [line._replace(text="", say=line.say or line.text) for line in lines]


def lesson(name: str, times: int = 1, a_choice: bool = False) -> Lesson:
    """The table plays together, and so it learns together."""
    return Lesson(f"arkham {name}", 0, times, _PATIENCE if a_choice else None)


def some_tokens(kinds: Iterable[str]) -> str:
    return all_of(
        [
            ngettext("{n} {kind} token", "{n} {kind} tokens", n, kind=_(TOKENS[kind].label))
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


def who(position: Position[State], player: int) -> Name:
    """A player goes by their investigator's name, or else by their seat's."""
    if sheet := sheet_of(position, player):
        return Name(emblem(player) + sheet.label, sheet.label)
    return Name(seat(player), seat_name(player))


def everyone(position: Position[State], players: list[int]) -> Name:
    labels, said = zip(*(who(position, player) for player in players), strict=True)
    return Name(" ".join(labels), all_of(said))


def local(text: Text) -> str:
    """A fact in the table's language, or "" where the players must read their sheet."""
    return text.get(pgettext("language code", "en")) or text.get("", "")


def any_language(text: Text) -> str:
    return local(text) or text.get("en") or next(iter(text.values()))


def percent(ways: int, total: int) -> Name:
    """Rounded, but never to a certainty that is not one."""
    n = (200 * ways + total) // (2 * total)
    if n == 0 and ways:
        return Name(_("<1%"), _("under 1 percent"))
    if n == 100 and ways < total:
        return Name(_(">99%"), _("over 99 percent"))
    return Name(_("{n}%", n=n), _("{n} percent", n=n))
