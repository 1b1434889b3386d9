"""Games as packages, found as pip would leave them."""

import gettext
import json
import sys

import pytest
from babel.messages import pofile

from firmware import games
from firmware.testing.suite import GameSuite
from firmware.ui.language import current_language
from tests.commands import ROOT, towerkeeper
from tools.autoplay import finish

EXAMPLE = ROOT / "examples" / "matches"
MATCHES = "matches = towerkeeper_matches.guide"
RAISING = """
from towerkeeper_matches.guide import MatchesGuide
class Raising(MatchesGuide):
    def {hook}(self, *_): raise RuntimeError("a bug")
GUIDE = Raising()
"""
ENGLISH_ONLY = "from towerkeeper_matches.guide import GUIDE"


@pytest.fixture
def install(tmp_path, monkeypatch):
    site = tmp_path / "site"
    (info := site / "some_games-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: some-games\nVersion: 1.0\n")
    for folder in (site, EXAMPLE):
        monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", f"{ROOT}:{site}:{EXAMPLE}")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    written = set()

    def forget():
        games.plug_ins.cache_clear()
        games.guide_for.cache_clear()
        for name in written:
            sys.modules.pop(name, None)

    def install(*entries, **modules):
        (info / "entry_points.txt").write_text("\n".join(["[towerkeeper.games]", *entries]))
        for name, source in modules.items():
            (site / f"{name}.py").write_text(source)
        written.update(modules)
        forget()

    yield install
    forget()


class TestTheExample(GameSuite):
    HEADERS = ("matches players=2", "matches players=4")

    @pytest.fixture(autouse=True)
    def installed(self, install):
        install(MATCHES)


def test_it_is_played_in_french_with_its_show_and_its_record(tower, install):
    install(MATCHES)
    player = tower(language="fr")
    assert "Il reste 13 allumettes" in player.choose("Allumettes", "2")["said"]
    assert player.answer["pages"][0][0].startswith("allumette allumette")
    assert "Hibou gagne" in player.press("3", "3", "3", "1", "3")["said"]
    guide = sys.modules["towerkeeper_matches.guide"]
    assert guide.STRIKE.sound in player.tower.said
    assert player.tower.page_timer.frame != player.tower.page_timer.picture.frame
    fame = towerkeeper("fame", "--state-dir", tower.state_dir, "--lang", "fr").stdout
    assert "Hibou a gagné avec 3 allumettes" in fame


def test_its_catalogue_is_compiled():
    path = EXAMPLE / "towerkeeper_matches" / "locale" / "fr" / "matches.po"
    with path.open("rb") as po, path.with_suffix(".mo").open("rb") as mo:
        messages, compiled = pofile.read_po(po), gettext.GNUTranslations(mo)
    singular = {m.id: m.string for m in messages if m.id and not m.pluralizable}
    assert singular and singular == {text: compiled.gettext(text) for text in singular}


def test_a_game_that_lacks_the_language_is_wholly_english_voice_and_all(tower, install):
    install("sticks = sticks", sticks=ENGLISH_ONLY)
    player = tower(language="fr")
    assert player.choose("Matches")["said"].startswith("How many players?")
    assert current_language() == "en"
    assert player.press("back")["said"].startswith("Quel jeu")
    player = tower("sticks players=2", language="fr")
    voices = []
    player.tower.parts.voice.say = lambda parts, language, interrupt: voices.append(language)
    assert "End game" in player.press("menu")["said"]
    assert "Quel jeu" in player.choose("End game", "End it")["said"]
    assert voices == ["en", "en", "fr"]


@pytest.mark.parametrize(
    ("entry", "source", "why"),
    [
        ("bad = missing", "", "ModuleNotFoundError"),
        ("bad = bad", "1 / 0", "ZeroDivisionError"),
        ("bad = bad", "raise SystemExit(3)", "SystemExit"),
        ("bad = bad", "GUIDE = 1", "no instance of Guide"),
        (
            "bad = bad",
            "import firmware.play as p; p.catalogue('web', p.__path__)",
            "already",
        ),
        ("bad = bad", "from firmware.play import *; add_icon('ghost', '#', str)", "already"),
        ("spooky = bad", ENGLISH_ONLY, "another game has that name"),
        ("Two Words = bad", ENGLISH_ONLY, "header"),
    ],
)
def test_a_broken_one_is_named_by_doctor_and_stops_nothing(tower, install, entry, source, why):
    install(entry, MATCHES, bad=source)
    [(name, trouble)] = games.troubles()
    assert name == entry.partition(" =")[0] and why in trouble
    player = tower()
    assert [key["label"] for key in player.answer["keys"].values()][3:5] == ["Midnight", "Matches"]
    assert player.choose("Spooky Tower")["screen"][0] == "Players?"


def test_doctor_names_each(install):
    install("bad = missing", MATCHES)
    lines = [line.split()[:3] for line in towerkeeper("doctor").stdout.splitlines()]
    assert ["game", "bad", "FAIL"] in lines and ["game", "matches", "ok"] in lines


@pytest.mark.plants_a_bug
@pytest.mark.parametrize(
    "hook", ["rules", "prompt", "tell", "hand", "menu", "standings", "feats", "progress", "recap"]
)
def test_one_that_raises_in_play_stops_no_other_game(tower, install, hook):
    install(MATCHES)
    finish(tower("matches players=2"))
    tower("matches players=3").press("1")
    tower.off()
    install("matches = raising", raising=RAISING.format(hook=hook))
    player = tower()
    player.press("1", "menu", "1", "menu", "back", "back")
    if tower().answer["game"]:
        (player := tower()).press("menu")
        player.choose("End game", "End it")
    player = tower()
    assert "Spooky Tower" in player.answer["said"]
    player.choose("Resume") if "Resume" in str(player.answer["keys"]) else None
    player.press("menu")
    assert player.choose("Hall of fame")["screen"][0] == "Hall of fame"
    assert finish(tower("spooky players=2 goals=3,3"))[-1]["game"]["ask"] == "over"
    for command in ("games", "fame"):
        assert towerkeeper(command, "--state-dir", tower.state_dir).returncode == 0


def test_its_games_wait_while_it_is_uninstalled(tower, install):
    install(MATCHES)
    tower("matches players=2").press("3")
    tower.off()
    install()
    assert tower().answer["game"] is None
    tower.off()
    install(MATCHES)
    record = towerkeeper("export", "1", "--state-dir", tower.state_dir).stdout
    last = towerkeeper("replay", "--json", "-", stdin=record).stdout.splitlines()[-1]
    assert json.loads(last)["state"] == {"left": 10, "player": 2}
    assert "damaged" not in towerkeeper("games", "--state-dir", tower.state_dir).stdout


def test_resuming_one_of_ours_looks_for_no_plug_in(tower, install):
    tower("spooky players=2").press("3", "5")
    install(MATCHES)
    tower().press("1", "menu")
    assert games.plug_ins.cache_info().currsize == 0


def test_of_two_packages_with_one_name_the_first_is_played_and_the_second_named(install):
    install(MATCHES, "matches = zzz", zzz=ENGLISH_ONLY)
    assert games.ALL["matches"].module == "towerkeeper_matches.guide"
    [(name, why)] = games.troubles()
    assert name == "matches" and why.startswith("zzz is left out")
