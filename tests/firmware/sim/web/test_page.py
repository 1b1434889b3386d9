"""The page in a real Chromium. Set TOWERKEEPER_SHOTS to a folder to see what it looked like."""

import os
from base64 import b64decode
from pathlib import Path
from random import Random

import pytest
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select

from firmware.picture.bitmap import HEIGHT, WIDTH, is_lit
from tools.browser import DESKTOP, PHONE, Page, chromium

NEW = ("--new", "spooky players=2")


@pytest.fixture(scope="module")
def browser(need):
    with chromium(need("chromium"), need("chromedriver")) as driver:
        yield driver


@pytest.fixture
def visit(browser, request):
    yield lambda served, size=DESKTOP: Page(browser, served.url, size)
    if folder := os.environ.get("TOWERKEEPER_SHOTS"):
        browser.save_screenshot(Path(folder) / f"{request.node.name}.png")
    browser.get("about:blank")
    errors = [entry for entry in browser.get_log("browser") if entry["source"] != "network"]
    assert not [entry for entry in errors if entry["level"] == "SEVERE"]


@pytest.mark.parametrize(
    ("game", "language", "size"),
    [("spooky players=2 goals=3,3", "en", DESKTOP), ("midnight players=1 level=easy", "fr", PHONE)],
    ids=["spooky", "midnight"],
)
def test_a_whole_game_is_played_with_no_box(serve, visit, game, language, size):
    served = serve("--new", game, "--lang", language)
    page, luck, photos = visit(served, size), Random(1), 0
    for _press in range(400):
        photos += bool(page.all(".photo.waits"))
        if not page.play(luck):
            break
        assert page.run("return document.documentElement.scrollWidth") <= size[0]
    box = served.scene()["box"]
    assert photos and not any(house["turn"] for house in box["houses"])
    assert len(page.all(".house.won")) == sum(house["won"] for house in box["houses"])
    assert len(page.all(".caught .icon")) == sum(len(house["ghosts"]) for house in box["houses"])


def test_the_display_is_the_towers_pixel_for_pixel(serve, visit):
    served = serve(*NEW)
    page = visit(served)
    page.throw()
    read = "return [...display.getContext('2d').getImageData(0, 0, 128, 64).data]"

    def same():
        frame = b64decode(served.scene()["frame"])
        lit = [is_lit(frame, x, y) for y in range(HEIGHT) for x in range(WIDTH)]
        return any(lit) and [alpha == 255 for alpha in page.run(read)[3::4]] == lit

    page.wait(same)


def test_the_keyboard_plays_and_a_reload_loses_nothing(serve, visit, browser):
    page = visit(serve(*NEW))
    for typed in ("4", Keys.BACKSPACE, "3", "5"):
        page.act(ActionChains(browser).send_keys(typed).perform)
    assert [card.get_attribute("data-value") for card in page.all(".offered")] == ["3", "5", "8"]
    page.act(lambda: Select(page.one("#language")).select_by_value("fr"))
    page.one("#sound").click()
    page.one("[data-part=hand]").click()
    page.wait(lambda: "aiguille" in page.all("#said p")[-1].get_attribute("textContent"))

    look = "return [document.body.innerText, [...document.querySelectorAll('input')].map(i => i.checked)]"  # noqa: E501
    before = page.run(look)
    page.reload()
    assert page.run(look) == before
    assert "Lancer les dés" in before[0] and before[1].count(False) == 2
    page.one("#sound").click()


def test_the_page_finds_a_tower_that_is_started_again(serve, visit):
    served = serve(*NEW)
    page = visit(served)
    page.throw()
    served.stop()
    page.wait(page.one("#gone").is_displayed)
    serve(port=served.port)
    page.wait(lambda: not page.one("#gone").is_displayed())
    assert page.all(".offered") and len(page.all("#said p")) == 1


def test_an_owners_text_stays_text(serve, visit, tmp_path):
    (config := tmp_path / "config.toml").write_text('[names]\nowl = "<b>A&amp;"\n')
    page = visit(serve(*NEW, "--config", config))
    assert page.one(".house h3").text.startswith("<b>A&amp;")
    assert "<b>A&amp;" in page.one("#said").get_attribute("textContent")
    assert not page.all("b")


def test_a_screen_reader_is_given_a_name_for_everything(serve, visit):
    served = serve(*NEW)
    page = visit(served)
    page.throw()
    for element in page.all("button, input, select, canvas, #belfry, #said"):
        assert element.accessible_name, element.get_attribute("outerHTML")
    scene = served.scene()
    assert scene["screen"][0] in page.one("canvas").accessible_name
    assert page.one("[data-key='1']").accessible_name == f"1, {scene['keys']['1']['name']}"
    assert page.one("#said").aria_role == "log"
    assert "Building 12: 3 cards" in page.one("#town").get_attribute("textContent")


SPY = """
window.heard = [];
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () {
  heard.push(this.buffer.duration);
  start.call(this, 0, this.buffer.duration);
  setTimeout(this.onended);
};
speechSynthesis.speak = (words) => { heard.push(`${words.lang} ${words.text}`); words.onend(); };
"""


@pytest.mark.parametrize("engine", [True, False])
def test_it_speaks_with_the_towers_engine_or_else_the_browsers(serve, visit, need, engine):
    need("espeak-ng")
    served = serve(*NEW, "--lang", "fr", env=os.environ | ({} if engine else {"PATH": ""}))
    page = visit(served)
    page.run(SPY)
    page.throw()
    clips = served.scene()["said"][-1]["clips"]
    page.wait(lambda: len(page.run("return heard")) == len(clips))
    for clip, heard in zip(clips, page.run("return heard"), strict=True):
        if not clip["text"]:
            assert heard > 0
        else:
            assert heard > 0.3 if engine else heard == f"fr {clip['text']}"
