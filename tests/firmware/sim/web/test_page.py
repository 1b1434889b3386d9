"""The page in a real Chromium. Set TOWERKEEPER_SHOTS to a folder to see what it looked like."""

import os
from base64 import b64decode
from pathlib import Path
from random import Random

import pytest
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select

from drivers.voice.engines import Engines
from firmware.picture.bitmap import HEIGHT, WIDTH, is_lit
from firmware.sim.shots import Shots
from firmware.sim.web.stage import Stage
from firmware.sim.web.voice import PageVoice
from firmware.ui.language import LANGUAGES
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
    [("spooky players=2 goals=3,3", "en", DESKTOP), ("midnight players=1 night=1", "fr", PHONE)],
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
    assert photos and page.all(".house") and not page.all(".house.turn, .photo.slip")
    assert page.all(".caught .icon")


def test_the_chief_is_tracked_on_the_town_and_named_by_a_click(serve, visit):
    page, luck = visit(serve("--new", "midnight players=2 night=1")), Random(2)
    while not page.all("[data-plays^='name']"):
        assert page.play(luck)
    assert page.all(".answer.hot") and page.all(".answer.cold") and page.all(".card.crossed")
    page.act(page.one(".town .card:not(.crossed)").click)
    assert page.all(".answer.here") and len(page.all(".house.won")) == 2


def test_a_little_one_is_told_a_key_and_may_click_the_card(serve, visit):
    page = visit(serve(*NEW))
    for label in ("Menu", "More", "Settings", "More", "Little one", "Owl", "Close"):
        keys = page.all("#keys button")
        page.act(next(key for key in keys if label.lower() in key.accessible_name.lower()).click)
    roll(page, 5, 6)
    assert page.one("#said").text.endswith("The 11 may hide a ghost: take it! Press OK.")
    page.click("take 11")
    assert len(page.all(".held")) == 1


def offered(page):
    return [piece.get_attribute("data-plays") for piece in page.all("[data-plays]")]


def roll(page, *faces):
    for face in faces:
        page.press(str(face))


def dice(page):
    return [len(die.find_elements("css selector", "circle")) for die in page.all(".die")]


def in_view(page, selector):
    """Whole, and with nothing over its foot."""
    return page.run(f"""
        const element = document.querySelector("{selector}"), box = element.getBoundingClientRect();
        const at = (y) => element.contains(document.elementFromPoint(box.left + box.width / 2, y));
        return box.bottom <= innerHeight && at(box.top + 2) && at(box.bottom - 2);""")


def test_a_slip_stays_in_view_and_can_be_mended(serve, visit):
    page = visit(serve("--new", "spooky players=3 photos7=ghost,clue,clock"))
    for move in ("take 7", "take 7", "take 7", "flip 7"):
        roll(page, 3, 4)
        page.click(move)
    [true] = [move for move in offered(page) if move.startswith("reveal")]
    wrong = "reveal clue" if true == "reveal ghost" else "reveal ghost"
    card = page.one(".photo").get_attribute("title")
    page.act(page.one(f"[data-move='{wrong}']").click)
    assert page.one(".photo.slip").get_attribute("title").startswith(card)
    roll(page, 3, 4)
    page.click("flip 7")
    assert page.one(".photo.waits").get_attribute("title") != card
    for _press in range(3):
        page.press("back")
    page.click(true)
    assert not page.all(".slip") and page.one(".photo").get_attribute("title") == card


def test_a_click_on_a_card_goes_through_the_second_question(serve, visit, tmp_path):
    (config := tmp_path / "config.toml").write_text('[table]\nkeys = "numbers"\n')
    page = visit(serve(*NEW, "--config", config))
    for move in ("take 10", "take 10", "flip 10"):
        roll(page, 4, 6)
        assert not page.all(f"[data-move='{move}']") or move == "take 10"
        page.click(move)
    assert len(page.all(".caught .icon")) == len(page.all(".held")) == 1


def test_the_dice_are_the_roll_in_play_or_none(serve, visit):
    served = serve(*NEW)
    page = visit(served)
    assert dice(page) == []
    page.throw()
    assert len(dice(page)) == 2
    page.press("back")
    assert dice(page) == []
    roll(page, 2, 5)
    served.stop()
    page = visit(serve())
    assert dice(page) == [2, 5]
    page.click("take 5")
    assert dice(page) == []


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_the_tray_holds_every_photo_with_the_newest_first(serve, visit, size):
    page = visit(serve("--new", "spooky players=2 photos7=ghost,clue,replay,pet,reroll"), size)
    for _take in range(4):
        for faces, move in (((3, 4), "take 7"), ((5, 5), "take 10")):
            roll(page, *faces)
            page.click(move)
    roll(page, 3, 4)
    page.click("flip 7")
    told = page.all(".photo")[2].get_attribute("title")
    page.act(page.all(".photo")[2].click)
    assert [photo.get_attribute("title") for photo in page.all(".photo")][3] == told
    tray = page.one("#tray").rect
    for photo in (photo.rect for photo in page.all(".photo")):
        assert photo["x"] + photo["width"] <= tray["x"] + tray["width"]
        assert photo["y"] + photo["height"] <= tray["y"] + tray["height"]


def test_the_largest_panel_gives_what_the_game_needs(serve, visit):
    served = serve()
    page = visit(served)
    assert page.one("#welcome").is_displayed()
    page.press("1")
    assert "How many players?" in page.one("#box").text
    assert not page.one("#welcome").is_displayed()
    served.stop()
    for new, headings in (("arkham players=2 scenario=veil", 3), ("clock players=2", 2)):
        served = serve("--new", new)
        page = visit(served)
        assert len(page.all("#box h2")) >= headings
        assert page.one(".instruction").text and not page.one("#welcome").is_displayed()
        served.stop()
    assert len(page.all("#notches .icon")) == 6


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_what_to_do_is_in_view_and_whole(serve, visit, size):
    page = visit(serve(*NEW, "--lang", "fr"), size)
    for selector in ("#said p:last-child", "#display", "[data-key='ok']"):
        assert in_view(page, selector), selector
    page.throw()
    page.run("scrollTo(0, 0)")
    assert in_view(page, "#said p:last-child")


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_word_on_a_key_breaks_on_the_narrowest_phone(serve, visit, language):
    page = visit(serve("--lang", language), (320, 640))
    for key in ("1", "2", "ok", "ok", "menu"):
        page.press(key)
        assert page.run("""
            return [...document.querySelectorAll(".label")].every((label) =>
              label.scrollWidth <= label.clientWidth
              && getComputedStyle(label).overflowWrap == "normal"
            ) && document.documentElement.scrollWidth <= 320""")


def test_shortcuts_work_after_any_control(serve, visit, browser):
    page = visit(serve(*NEW))
    page.act(lambda: Select(page.one("#language")).select_by_value("fr"))
    for control in ("#language", "#sound", "[data-part=reader]"):
        if control == "#language":
            page.run("language.focus()")
        else:
            page.one(control).click()
        for typed in ("m", "m", Keys.ENTER):
            page.act(ActionChains(browser).send_keys(typed).perform)
    page.one("#sound").click()


def test_unplugged_keys_say_so_and_old_notices_go(serve, visit):
    page = visit(serve(*NEW))
    page.one("[data-part=keys]").click()
    page.wait(page.one("#no-keys").is_displayed)
    page.one("[data-part=keys]").click()
    page.wait(lambda: "works again" in page.one("canvas").accessible_name)
    assert "fault" not in page.one("canvas").accessible_name
    assert not page.one("#no-keys").is_displayed()
    page.act(lambda: Select(page.one("#language")).select_by_value("fr"))
    assert "Keys" not in page.one("canvas").accessible_name


def test_the_display_stays_on_and_switch_off_is_not_offered(tower):
    player = tower(shut_down=None)
    Stage(player.loop, PageVoice(Engines(), player.clock, None), Shots(None), Random(1))
    player.wait(3600)
    player.press("menu")
    labels = [key["label"] for key in player.choose("Tower")["keys"].values()]
    assert "Status" in labels and "Switch off" not in labels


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
    assert offered(page) == ["take 3", "take 5", "take 8", "reroll"]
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
    page.one("[data-part=hand]").click()
    page.wait(lambda: page.run("return fetch('state').then(() => false, () => true)"))
    serve(port=served.port)
    page.wait(lambda: not page.one("#gone").is_displayed())
    assert page.all(".offered") and len(page.all("#said p")) == 1
    assert page.one("[data-part=hand]").is_selected()


def test_an_owners_text_stays_text(serve, visit, tmp_path):
    (config := tmp_path / "config.toml").write_text('[names]\nowl = "<b>A&amp;"\n')
    page = visit(serve(*NEW, "--config", config))
    assert page.one(".house .who").text.strip().startswith("<b>A&amp;")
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
    assert "Building 12: 3 cards" in page.one(".town").get_attribute("textContent")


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


def test_of_two_tabs_only_the_last_to_be_touched_speaks(serve, visit, browser):
    served = serve(*NEW)
    page, first = visit(served), browser.current_window_handle
    page.run(SPY)
    page.throw()
    page.wait(lambda: len(page.run("return heard")) == len(served.scene()["said"][-1]["clips"]))
    page.run("heard.length = 0")
    browser.switch_to.new_window("tab")
    other = visit(served)
    other.run(SPY)
    other.press("menu")
    other.wait(lambda: other.run("return heard"))
    browser.close()
    browser.switch_to.window(first)
    page.wait(lambda: len(page.all("#said p")) == 3)
    assert page.run("return heard") == []
