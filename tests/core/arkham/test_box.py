import tomllib

import pytest

from core.arkham.box import Box, own_keys
from core.errors import BadData, BadHeader
from core.header import Header
from tests.records import played

SHEET = """health = 6\nsanity = 6\nfocus = 2\nmoney = 3
lore = 1\ninfluence = 2\nobservation = 3\nstrength = 4\nwill = 3\n"""


def through_a_header(text):
    header = Header("arkham", own_keys(tomllib.loads(text)))
    return Box.of(Header.read(str(header).upper()).keys)


def test_the_shipped_investigators():
    investigators = Box.of({}).investigators
    assert len(investigators) == 12
    assert all(sum(sheet.skills.values()) == 13 for sheet in investigators.values())
    assert [id for id, sheet in investigators.items() if sheet.sixes] == ["rex"]
    assert (investigators["dexter"].focus, investigators["rex"].focus) == ("spells", "none")


def test_an_owners_text_survives_the_header():
    box = through_a_header(
        '[scenario.Fog]\ntitle = "Brume # Été = 100% {doom}"\ncup = { terror = 2 }\n'
        f'[investigator.zoe]\nname = "Zoë O\'Neil"\n{SHEET}'
    )
    assert box.scenarios["fog"].title == {"": "Brume # Été = 100% {doom}"}
    assert box.scenarios["fog"].cup.mix["terror"] == 2
    assert box.investigators["zoe"].label == "Zoë"


def test_an_accent_typed_apart_joins_its_letter():
    box = through_a_header('[scenario.fog]\ntitle = "Ble\u0302me"')
    assert box.scenarios["fog"].title == {"": "Blême"}


def test_an_owner_amends_the_shipped_data_a_field_at_a_time():
    box = through_a_header('[scenario.dead]\ncup.gate = 2\ntitle = "Ours"\nlabel.fr = "Cri"')
    dead = box.scenarios["dead"]
    assert (dead.cup.mix["gate"], dead.cup.mix["doom"]) == (2, 4)
    assert (dead.title, dead.label) == ({"": "Ours"}, {"en": "Dead", "fr": "Cri"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title = 'x'", r"under \[scenario.ID\]"),
        ("[scenario.fog]", "is empty"),
        ("[scenario.fog]\nstart = 'Inn'", "scenario.fog.title is missing"),
        ("[scenario.'my fog']\ntitle = 'x'", "will not do as a name"),
        ("[scenario.veil]\ntitel = 'x'", "no field 'titel'"),
        ("[scenario.veil]\ncup = { fear = 1 }", "cup has 'fear'"),
        ("[scenario.veil]\ncup = { doom = -1 }", "from 0 to 20"),
        ("[scenario.veil]\ncup = { doom = 1.5 }", "whole number"),
        ("[scenario.veil]\ncup = 3", "counts like"),
        ("[scenario.veil]\ncodex = [2, 'x']", "codex has 'x'"),
        ("[scenario.veil]\ndoom = 'lots'", "anomalies, outbreaks"),
        ('[scenario.veil]\nstart = "\\u0007"', "plain text"),
        ("[scenario.veil]\nstart.french = 'x'", "each language"),
        ("[investigator.zoe]\nname = 'Zoe'", "health is missing"),
        ("[investigator.rex]\nlore = true", "lore has 'true'"),
        (f"[investigator.none]\nname = 'No'\n{SHEET}", "choose another"),
        ("".join(f"[investigator.n{n}]\nname = 'N'\n{SHEET}" for n in range(300)), "can carry"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_data_is_refused_with_its_place(text, cause):
    with pytest.raises(BadData, match=cause):
        own_keys(tomllib.loads(text))


@pytest.mark.parametrize(
    "keys",
    [
        "players=2",
        "players=7 scenario=veil",
        "players=2 scenario=fog",
        "players=2 scenario=veil depth=deep",
        "players=2 scenario=veil edition=3",
        "players=2 scenario=veil difficulty=easy",
        "players=2 scenario=veil colour=red",
        "players=2 scenario=veil scenario.veil=x",
        "players=2 scenario=veil scenario.veil.title=%20",
    ],
)
def test_a_bad_header_is_refused(keys):
    with pytest.raises(BadHeader):
        played(f"arkham {keys}")
