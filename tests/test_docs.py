"""The docs' examples work, and their links lead somewhere."""

import re
import sys
from types import ModuleType

import pytest
from PIL import Image

from firmware.games import GAMES, Registration, guide_for
from firmware.settings import Settings
from firmware.ui.language import N_
from tests.commands import ROOT, towerkeeper
from tools import pictures
from tools.autoplay import finish

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.*")), *sorted(ROOT.glob("hw/*.md"))]
CHANGELOG = (ROOT / "CHANGELOG.md").read_text()


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def upgraded(source):
    """By the changelog's table of new names."""
    table = re.findall(r"^\| `(\w+\.[\w.]+)` \| `([\w.]+)` \|$", CHANGELOG, re.MULTILINE)
    for old, new in table:
        source = source.replace(f"from {old} import", f"from {new} import")
    return source


@pytest.mark.parametrize(("release", "upgrade"), [("1.0.0", upgraded), ("1.1.0", str)])
def test_the_game_that_a_release_added_to_our_package_can_be_played(
    tower, monkeypatch, request, release, upgrade
):
    folder = ROOT / "tests" / "releases" / f"{release}-example"
    rules, guide, registration = (
        (folder / f"{part}.txt").read_text() for part in ("rules", "guide", "registration")
    )
    for name, source in (("core.matches", rules), ("firmware.games.matches", guide)):
        monkeypatch.setitem(sys.modules, name, module := ModuleType(name))
        exec(upgrade(source), vars(module))
    [(name, entry)] = eval(f"{{{registration}}}", {"Registration": Registration, "N_": N_}).items()
    monkeypatch.setitem(GAMES, name, entry)
    request.addfinalizer(guide_for.cache_clear)
    player = tower()
    player.choose("Matches", "2")
    assert "wins!" in finish(player)[-1]["said"]
    assert tower().press("back")["game"]["ask"] == "take"


def test_the_arkham_examples_work(tower, tmp_path):
    page = (ROOT / "docs" / "arkham.md").read_text()
    data, record = re.findall(r"```(?:toml)?\n(.*?)```", page, re.DOTALL)
    (file := tmp_path / "own.toml").write_text(data)
    player = tower(
        "arkham players=1 scenario=fog setup=yes", settings=Settings(data={"arkham": file})
    )
    assert player.answer["game"]["state"]["cup"]["terror"] == 1
    assert "investigator 1 keeper" in player.answer["game"]["legal"]
    assert '"outcome": "won"' in towerkeeper("replay", "--json", "-", stdin=record).stdout


def test_the_pictures_are_current(tmp_path, monkeypatch):
    kept = sorted(pictures.FOLDER.glob("*-??.png"))  # the page's depends on the machine's fonts
    monkeypatch.setattr(pictures, "FOLDER", tmp_path)
    pictures.main()
    for file in kept:
        with Image.open(file) as old, Image.open(tmp_path / file.name) as new:
            assert old.convert("RGB") == new.convert("RGB"), "run make pictures"


def test_the_python_example_runs(capsys):
    exec(examples("interfaces.md")[0], {})
    assert capsys.readouterr().out.startswith("game spooky players=2\nroll 3 6\n")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text()):
        file, _, anchor = target.partition("#")
        path = page.parent / file if file else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], target
