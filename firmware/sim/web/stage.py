"""The tower as the page sees it, and all that the page may do to it."""

import json
import logging
import threading
from base64 import b64encode
from collections.abc import Callable
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from core.dice import FACES
from drivers.hand import MockHand
from drivers.keys import KEYS, MockKeys
from drivers.part import MockPart
from drivers.reader import MockReader
from firmware.play import StandIn
from firmware.play.options import LANGUAGE
from firmware.runtime.loop import Loop
from firmware.sim.shots import Shots
from firmware.sim.way_to_move import keys_to
from firmware.sim.web.box import can_play, for_the_page, stand_in
from firmware.sim.web.voice import PageVoice
from firmware.sim.web.words import page_words
from firmware.ui.icons import ICONS
from firmware.ui.language import LANGUAGES, current_language, language_name
from firmware.ui.screen import Choice
from firmware.ui.words import capital, in_words

log = logging.getLogger(__name__)

# Seconds for which a page waits for news, before it is told that there is none.
LONGEST_WAIT = 20
# The most keys that one click on a card presses.
LONGEST_WAY = 8


class Stage:
    """The server's threads call `look` and `ask`. All else runs on the loop's, as the game does."""

    def __init__(self, loop: Loop, voice: PageVoice, shots: Shots, luck: Random) -> None:
        self._loop, self._tower, self._parts = loop, loop.tower, loop.tower.parts
        self.voice, self._shots, self._luck = voice, shots, luck
        # A page's pixels do not wear.
        self._tower.page_timer.rests = False
        # The dice thrown on the page, and where the game stood once they had fallen.
        self._thrown: list[int] = []
        self._thrown_at: object = None
        self._throws = 0
        # The one tab that speaks: the last to be touched.
        self._speaker: int | None = None
        self._box: tuple[object, dict[str, Any]] = None, {}
        # The style sheet of each game that has been shown.
        self.styles = {"": b""}
        self._hand: dict[str, Any] = {}
        self._scene: dict[str, Any] = {"version": 0}
        self._changed = threading.Condition()
        self.publish()

    def run(self) -> None:
        self._loop.run(self.publish)

    def stop(self) -> None:
        self._loop.stop()

    def look(self, after: str) -> bytes:
        """The scene, once its version is another than this."""
        with self._changed:
            self._changed.wait_for(lambda: str(self._scene["version"]) != after, LONGEST_WAIT)
            return json.dumps(self._scene).encode()

    def ask(self, request: object) -> None:
        """Raises ValueError for what no page would ask."""
        self._loop.put(self._job(request))

    def publish(self) -> None:
        self._shots.take(self._tower.page_timer.picture.frame)
        scene = self._take_scene()
        if scene | {"version": self._scene["version"]} != self._scene:
            with self._changed:
                self._scene = scene | {"version": self._scene["version"] + 1}
                self._changed.notify_all()

    def _job(self, request: object) -> Callable[[], object]:
        match request:
            case {"press": key} if key in KEYS:
                return partial(self._press, key)
            case {"play": str(move)}:
                return partial(self._play, move)
            case {"speaker": int(tab)}:
                return partial(setattr, self, "_speaker", tab)
            case {"throw": True}:
                return self._throw
            case {"language": language} if language in LANGUAGES:
                return partial(self._tower.prefer, LANGUAGE, language)
            case {"part": str(name), "plugged": bool(plugged)} if name in self._parts.named():
                return partial(self._plug, name, plugged)
            case {"heard": int(number)}:
                return partial(self.voice.was_heard, number)
        raise ValueError(request)

    def _press(self, key: str) -> None:
        keys = self._parts.keys
        assert isinstance(keys, MockKeys)
        if not keys.fault:
            keys.press(key)

    def _play(self, move: str) -> None:
        """A click on a card presses the tower's own keys, so it does only what they can."""
        tower = self._tower
        if not self._parts.keys.fault and can_play(tower.navigator, move):
            for key in islice(keys_to(tower.navigator, move), LONGEST_WAY):
                tower.press(key)

    def _throw(self) -> None:
        """With the reader unplugged the dice still fall, and are entered by the keys."""
        reader = self._parts.reader
        assert isinstance(reader, MockReader)
        self._thrown = self._luck.choices(FACES, k=self._tower.navigator.dice_awaited or 2)
        self._throws += 1
        self._thrown_at = None
        if not reader.fault:
            reader.send(f"ROLL {' '.join(map(str, self._thrown))}")
        self._loop.put(lambda: setattr(self, "_thrown_at", self._where()))

    def _where(self) -> object:
        keeper = self._tower.keeper
        return keeper.now.game and keeper.position, keeper.held, self._tower.navigator.views

    def _plug(self, name: str, plugged: bool) -> None:
        part = self._parts.named()[name]
        assert isinstance(part, MockPart)
        part.fault = None if plugged else "unplugged on the page"
        self._tower.check()

    def _take_scene(self) -> dict[str, Any]:
        tower, parts = self._tower, self._parts
        timer, shown = tower.page_timer, tower.navigator.shown
        dark = timer.asleep or parts.display.fault
        hand = parts.hand
        assert isinstance(hand, MockHand)
        if not hand.fault:
            self._hand = {"angle": hand.angle, "gesture": hand.gesture, "count": hand.flourishes}
        if self._thrown_at not in (None, self._where()):
            self._thrown = []
        box = self._take_box()
        return {
            "language": current_language(),
            "chosen": tower.keeper.preference(LANGUAGE),
            "speaker": self._speaker,
            "languages": {language: language_name(language) for language in LANGUAGES},
            "words": page_words(),
            "icons": len(ICONS),
            "plugged": {name: not part.fault for name, part in parts.named().items()},
            "inputs": tower.inputs,
            "frame": "" if dark else b64encode(timer.frame).decode(),
            "screen": [] if dark else list(map(in_words, timer.picture.text)),
            "keys": {key: _key(choice) for key, choice in shown.keys.items()},
            "hand": self._hand,
            "dice": {
                "faces": box["dice"] or self._thrown,
                "throws": self._throws,
                "awaited": bool(shown.screen.throw),
            },
            "said": self.voice.told(),
            "dial": box["dial"],
            "box": box["box"],
        }

    def _take_box(self) -> dict[str, Any]:
        """Anew only when the screen has changed. A game's mistake costs its box, not the page."""
        tower = self._tower
        if self._box[0] is not tower.navigator.shown:
            try:
                box = stand_in(tower)
            except Exception:
                log.exception("The game's stand-in box failed. Please report this.")
                box = StandIn()
            game = tower.keeper.position.rules.header.game if tower.keeper.now.game else ""
            if box and game not in self.styles:
                self.styles[game] = b"".join(path.read_bytes() for path in box.styles)
            view = box and for_the_page(box, tower.navigator) | {"game": game}
            dice, dial = (box.dice, box.dial) if box else ((), ())
            self._box = tower.navigator.shown, {"box": view, "dice": dice, "dial": dial or None}
        return self._box[1]


def _key(choice: Choice) -> dict[str, str | None]:
    return {"label": choice.label, "name": capital(in_words(choice.label)), "move": choice.move}
