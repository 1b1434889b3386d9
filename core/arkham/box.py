"""The scenarios and investigators that a game can be played with."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import unquote

from core.arkham.calls import CARDS, Call, read_calls
from core.arkham.cup import KINDS, MOST_OF_A_KIND, USUAL, Cup
from core.arkham.fields import TABLES, Fields, Text, entries, flatten
from core.arkham.skill import SKILL_OF, SKILLS
from core.data import shipped
from core.errors import BadData
from core.record import MAX_LINE_LENGTH

EDITIONS = range(1, 3)
# The base box, Dead of Night, Under Dark Waves and Secrets of the Order.
BOXES = ("base", "night", "waves", "order")
# The scenario with nothing but the usual cup.
OWN = "own"
# In a move, these stand for a sheet that the tower does not know, and for nobody.
OTHER, NOBODY = "other", "none"

_DOOM_RULES = ("anomalies", "outbreaks", "terror")
_FOCUS_LIMITS = (*"0123456789", "spells", "allies", "none")
_ROOM = MAX_LINE_LENGTH - 1000


class Scenario(NamedTuple):
    """What its sheet says. The fields are those of an owner's file."""

    title: Text
    label: Text
    box: str
    cup: Cup
    start: Text
    neighbourhoods: Text
    # How many neighbourhood decks, or 0 if only the sheet knows.
    decks: int
    other_decks: Text
    starting_doom: Text
    starting_monsters: Text
    monster_deck: Text
    note: Text
    codex: tuple[int, ...]
    calls: Mapping[str, Call]
    # What too much doom does, or "" if only the sheet knows; and the deck that this takes.
    doom: str
    anomalies: Text
    terror: Text
    reckoning: Text
    # The doom that a reckoning always puts on the sheet, and whether it puts any on the map.
    reckoning_doom: int
    reckoning_spreads: bool


class Investigator(NamedTuple):
    """What their sheet says."""

    name: str
    label: str
    box: str
    health: int
    sanity: int
    # A number, "spells" or "allies" for as many as are held, or "none" for no limit.
    focus: str
    skills: Mapping[str, int]
    money: int
    remnants: int
    sixes: bool
    # An action that they may take more than once in a round.
    repeats: str


class Kit(NamedTuple):
    """What one game is played with."""

    edition: int
    scenario: Scenario
    investigators: Mapping[str, Investigator]


class Box(NamedTuple):
    """All that there is to choose from."""

    scenarios: Mapping[str, Scenario]
    investigators: Mapping[str, Investigator]

    @classmethod
    def of(cls, keys: Mapping[str, str], edition: int = 1) -> "Box":
        """An edition, with the owner's data among the header keys. Raises BadData."""
        layers = *map(_shipped, EDITIONS[:edition]), keys
        scenarios, investigators = (entries(table, *layers).items() for table in TABLES)
        return cls(
            {id: _scenario(entry, edition) for id, entry in scenarios},
            {id: _investigator(id, entry) for id, entry in investigators},
        )


def own_keys(data: Mapping[str, Any]) -> dict[str, str]:
    """The header keys for an owner's file. Raises BadData."""
    keys = flatten(data)
    Box.of(keys, EDITIONS[-1])
    sizes = Counter[str]()
    for key, text in keys.items():
        table, id = key.split(".")[:2]
        sizes[id if table == "scenario" else ""] += len(key) + len(text) + 2
    if sizes.pop("", 0) + max(sizes.values(), default=0) > _ROOM:
        raise BadData("there is more than a record can carry: remove some investigators or calls")
    return keys


def used_by(scenario: str, keys: Mapping[str, str], edition: int) -> dict[str, str]:
    """One scenario's keys, and every investigator's, since any may join as a replacement."""
    sheets = entries("investigator", *map(_shipped, EDITIONS[:edition]), keys)
    # A change to an investigator of a later edition is no whole sheet in this one.
    used = {f"scenario.{scenario}", *(e.place for id, e in sheets.items() if _is_whole(id, e))}
    return {key: text for key, text in keys.items() if ".".join(key.split(".")[:2]) in used}


@cache
def shipped_texts() -> tuple[str, ...]:
    """The shipped scenarios' facts in English, which the catalogues translate."""
    keys = (item for edition in EDITIONS for item in _shipped(edition).items())
    return tuple(dict.fromkeys(unquote(text) for key, text in keys if key.endswith(".en")))


@cache
def _shipped(edition: int) -> dict[str, str]:
    end = f"-{edition}.toml" if edition > 1 else ".toml"
    return flatten(shipped(__file__, f"scenarios{end}") | shipped(__file__, f"investigators{end}"))


def _scenario(entry: Fields, edition: int) -> Scenario:
    entry.only(Scenario._fields)
    cup = Cup.of(USUAL | entry.counts("cup", KINDS, range(MOST_OF_A_KIND + 1)))
    if cup.empty:
        raise BadData(f"{entry.place}.cup is empty: give it at least one token")
    texts: dict[str, Any] = {
        field: entry.text(field, needed=field == "title")
        for field, kind in Scenario.__annotations__.items()
        if kind is Text
    }
    implied = next((rule for rule in _DOOM_RULES if texts.get(rule)), "")
    return Scenario(
        **texts | {"label": texts["label"] or texts["title"]},
        box=entry.word("box", BOXES, BOXES[0]),
        cup=cup,
        decks=entry.number("decks", range(1, 21), 0),
        codex=entry.numbers("codex", CARDS),
        calls=read_calls(entry) if edition > 1 else {},
        doom=entry.word("doom", _DOOM_RULES, implied),
        reckoning_doom=entry.number("reckoning_doom", range(10), 0) if edition > 1 else 0,
        reckoning_spreads=entry.switch("reckoning_spreads"),
    )


def _investigator(id: str, entry: Fields) -> Investigator:
    if id in (OTHER, NOBODY):
        raise BadData(f"{entry.place} has an id that moves use: choose another")
    entry.only([*(field for field in Investigator._fields if field != "skills"), *SKILLS])
    name = entry.name("name", needed=True)
    return Investigator(
        name=name,
        label=entry.name("label") or name.split()[0],
        box=entry.word("box", BOXES, BOXES[0]),
        health=entry.number("health", range(1, 21)),
        sanity=entry.number("sanity", range(1, 21)),
        focus=entry.word("focus", _FOCUS_LIMITS),
        skills={skill: entry.number(skill, range(10)) for skill in SKILLS},
        money=entry.number("money", range(100)),
        remnants=entry.number("remnants", range(100), 0),
        sixes=entry.switch("sixes"),
        repeats=entry.word("repeats", SKILL_OF, ""),
    )


def _is_whole(id: str, entry: Fields) -> bool:
    try:
        return bool(_investigator(id, entry))
    except BadData:
        return False
