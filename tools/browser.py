"""The page of `sim --web` in Chromium, played as a person would, for tests and pictures."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from selenium.webdriver import Chrome, ChromeOptions, ChromeService
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

DESKTOP, PHONE = (1280, 800), (390, 720)
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync --disable-dev-shm-usage --hide-scrollbars"
    " --force-prefers-reduced-motion"  # a photo that is turning over cannot be clicked
)
# The move of each piece that is lit, and the move and the words of each key that does something.
LOOK = """
const keys = [...document.querySelectorAll("#keys button:not(.idle)")];
return {
  lit: [...document.querySelectorAll("[data-plays]")].map((piece) => piece.dataset.plays),
  dice: !!document.querySelector("#throw.awaited"),
  over: !!document.querySelector(".house") && !document.querySelector(".house.turn"),
  moves: Object.fromEntries(keys.map((key) => [key.dataset.key, key.dataset.move])),
};
"""


@contextmanager
def chromium(program: str, driver_program: str) -> Iterator[Chrome]:
    options = ChromeOptions()
    options.binary_location = program
    # Chromium will not start its sandbox as root.
    for flag in FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with Chrome(options, ChromeService(driver_program)) as driver:
        yield driver


class Page:
    """It knows only what the page shows."""

    def __init__(self, driver: Chrome, url: str, size: tuple[int, int] = DESKTOP) -> None:
        self.driver, self._url = driver, url
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.reload()

    def reload(self) -> None:
        self.driver.get(self._url)
        self.wait(self._inputs)

    def all(self, selector: str) -> list[WebElement]:
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector: str) -> WebElement:
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def run(self, script: str) -> Any:
        return self.driver.execute_script(script)

    def wait(self, until: Callable[[], object]) -> None:
        WebDriverWait(self.driver, 60, poll_frequency=0.02).until(lambda _driver: until())

    def act(self, deed: Callable[[], object]) -> None:
        """Do something, and wait until the tower has answered."""
        before = self._inputs()
        deed()
        self.wait(lambda: self._inputs() != before)

    def press(self, key: str) -> None:
        self.act(self.one(f"[data-key='{key}']").click)

    def throw(self) -> None:
        self.act(self.one("#throw").click)

    def click(self, move: str) -> None:
        self.act(self.one(f"[data-plays='{move}']").click)

    def play(self, luck: Random) -> bool:
        """One step of a game with a stand-in box, by its cards if it can. False at the end."""
        seen = self.run(LOOK)
        lit = [move for move in seen["lit"] if move != "reroll"]
        keys = sorted(key for key, move in seen["moves"].items() if move and move != "reroll")
        if seen["over"]:
            return False
        if lit:
            self.click(luck.choice([move for move in lit if move.startswith("flip")] or lit))
        elif keys:
            self.press(luck.choice(keys))
        elif seen["dice"]:
            self.throw()
        else:
            self.press(min(seen["moves"].keys() - {"back", "menu"}))
        return True

    def _inputs(self) -> object:
        return self.run("return document.body.dataset.inputs")
