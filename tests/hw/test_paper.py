import io
import re
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from babel.messages.pofile import read_po

from firmware.ui.icons import EMBLEMS
from firmware.ui.language import LANGUAGES, LOCALE, use_language
from tools.hw import art, leaflet, paper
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


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guide_fits_its_page(language):
    use_language(language)
    keys, *others = leaflet.columns()
    assert keys.y <= leaflet.TOP
    assert max(column.y for column in others) <= leaflet.HIGH - leaflet.MARGIN


def test_the_guide_names_keys_that_the_tower_has():
    named = re.findall(r'label\("(\w+)", "(.+?)"\)', Path(leaflet.__file__).read_text())
    assert named
    for domain, words in named:
        assert words in read_po(io.BytesIO((LOCALE / "fr" / f"{domain}.po").read_bytes()))


def test_the_guide_finds_no_key_by_its_place():
    words = " ".join(ElementTree.fromstring(leaflet.leaflet("en")).itertext())
    assert not re.search(r"(top|bottom) (left|middle|right|row)|corner", words)


def test_a_pad_has_its_low_numbers_below():
    root = ElementTree.fromstring(paper.pad_labels("en"))
    places = {
        group.findtext("{*}text"): re.findall(r"-?\d+", group.get("transform"))[:2]
        for group in root.iterfind("{*}g/{*}g")
    }
    assert [places[key] for key in "456123"] == [
        [x, y] for y in ("0", "21") for x in ("-33", "-11", "11")
    ]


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
