"""Players at the guest's pins. A twin on mock parts tells them which key, and what follows."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from core.record import record_of
from drivers.hand.dial import STANDARD_SERVO, pulse_at
from drivers.keys import KEYS
from firmware.picture.layout import draw
from hw.pins import KEY_PINS
from tools.autoplay import decision
from tools.player import playing
from tools.virtual_tower.machine import Machine, expect, until

HEADER = "spooky players=2"
PINS = dict(zip(KEYS, KEY_PINS.values(), strict=True))
# Milliseconds closed, open, closed...
CLEAN = (40, 100)


class Players(ExitStack):
    """They begin a game in the guest's store, and from then on do everything on both towers."""

    def __init__(self, machine: Machine) -> None:
        super().__init__()
        self.machine, self.inputs = machine, 0
        self._random = Random(4)
        self._folder = Path(self.enter_context(TemporaryDirectory()))
        self._power = self.enter_context(ExitStack())
        with playing(self._folder, HEADER):
            self._begin_in_guest()
        self.restart_twin()

    def _begin_in_guest(self) -> None:
        self.machine.run(
            "systemctl stop towerkeeper && runuser -u towerkeeper -- towerkeeper sim --json "
            f"--seed 1 --new '{HEADER}' --state-dir /var/lib/towerkeeper "
            "&& systemctl start towerkeeper"
        )

    def restart_twin(self) -> None:
        self._power.close()
        self.twin = self._power.enter_context(playing(self._folder))

    def work_switch(self, key: str, *milliseconds: float) -> None:
        """In the guest alone."""
        times = " ".join(str(round(1000 * each)) for each in milliseconds)
        self.machine.run(f"echo {PINS[key]} {times} >/proc/board/keys")

    def send(self, line: str) -> None:
        if line in KEYS:
            self.work_switch(line, *CLEAN)
        else:
            self.machine.run("sleep 1.2")  # or the same roll again would be the same throw
            self.machine.send_from_reader(line)
            self.machine.run("sleep 0.3")
        self.twin.press(line)
        self.inputs += 1

    def choose(self, label: str) -> None:
        for _page in range(4):
            for key, choice in self.twin.answer["keys"].items():
                if choice["label"] == label:
                    return self.send(key)
            self.send("ok")
        return expect(False, f"no key is labelled {label}")

    def play(self, decisions: int | None, reader: bool = False, watch: bool = True) -> None:
        """So many, or to the end. Whoever watches expects the twin's picture after each input."""
        for lines in islice(self._decisions(reader), decisions):
            for line in lines:
                self.send(line)
                if watch:
                    self.see_display()

    def _decisions(self, reader: bool) -> Iterator[Iterator[str]]:
        while not self.twin.table.position.over:
            yield decision(self.twin, self._random, reader and self._random.random() < 0.5)

    def see_display(self) -> None:
        layout = self.twin.tower.navigator.shown.layout
        pages = [draw(layout, page).frame for page in range(len(layout.pages))]
        until(lambda: self.frame() in pages, f"the display to show {self.twin.answer['screen']}")

    def frame(self) -> bytes:
        return self.machine.run("cat /proc/board/display").encode("latin-1")

    def see_hand(self) -> None:
        """It has been taken to the twin's angle, and then left without pulses."""
        wanted = pulse_at(self.twin.answer["hand"], STANDARD_SERVO.notches())
        until(lambda: self._at_rest_on(wanted), f"the servo to rest at {wanted} microseconds")

    def _at_rest_on(self, pulse: float) -> bool:
        pulses = [int(word) for word in self.machine.run("cat /proc/board/servo").split()[1::2]]
        sent = [each for each in pulses if each]
        return bool(sent) and abs(sent[-1] - pulse) <= 1 and pulses[-1] == 0

    def see_store(self) -> None:
        record = record_of(self.twin.table.position)
        until(lambda: self.machine.attempt("towerkeeper export")[1] == record, record, pause=2)
