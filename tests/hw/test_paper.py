import tomllib
from xml.etree import ElementTree

import pytest

from firmware.ui.icons import EMBLEMS
from firmware.ui.language import LANGUAGES
from tools.hw import art, paper
from tools.hw.solids import HW, sizes

SHEETS = sorted((HW / "paper").glob("*.svg"))


@pytest.mark.parametrize("file", SHEETS, ids=lambda file: file.name)
def test_a_sheet_prints_at_true_size_on_a4_and_letter(file):
    root = ElementTree.parse(file).getroot()
    _, _, width, height = root.get("viewBox").split()
    assert (root.get("width"), root.get("height")) == (f"{width}mm", f"{height}mm")
    assert float(width) <= 190
    assert float(height) <= 259


def test_the_seats_have_the_emblems_that_the_tower_shows():
    assert tuple(art.EMBLEMS) == EMBLEMS


def test_the_spooky_dial_has_the_effects_that_the_tower_applies():
    box = tomllib.loads((HW.parent / "core/spooky/box.toml").read_text("utf-8"))
    assert list(paper.NOTCHES) == box["dial"]


def test_there_is_an_arkham_dial_in_each_language():
    assert {file.name for file in SHEETS} >= {f"dial-arkham-{code}.svg" for code in LANGUAGES}


def test_the_arkham_phases_run_clockwise_from_the_top():
    root = ElementTree.fromstring(paper.arkham_dial(sizes(), "en"))
    places = {
        group.findtext("{*}text"): group.get("transform") for group in root.iterfind(".//{*}g")
    }
    assert [places[name] for name in ("Action", "Monster", "Encounter", "Mythos")] == [
        f"translate({place}) scale(1)" for place in ("0 -32", "32 0", "0 32", "-32 0")
    ]


def test_each_die_has_its_pips():
    assert [art.die(face).count("<circle") for face in range(1, 7)] == [1, 2, 3, 4, 5, 6]
