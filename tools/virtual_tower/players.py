"""Players at the guest's keys. A twin on mock parts tells them which key, and what follows."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from core.record import record_of
from drivers.hand.dial import STANDARD_SERVO, pulse_at
from drivers.keys import KEYS
from firmware.picture.layout import draw
from firmware.runtime.assembly import Plan, assembled
from firmware.runtime.loop import Loop
from firmware.runtime.parts import mock_parts
from firmware.settings import ReaderSettings, Settings
from firmware.testing.player import Clock, Player, playing
from tools.autoplay import decision
from tools.virtual_tower.machine import Failed, Machine, until

HEADER = "spooky players=2"


class Players(ExitStack):
    """They do everything on both towers. A game with that header is begun in both stores."""

    def __init__(self, machine: Machine, header: str | None = HEADER, reader: str = "") -> None:
        super().__init__()
        self._settings = Settings(reader=ReaderSettings(port=reader))
        self.machine, self.inputs = machine, 0
        self._random = Random(4)
        self._folder = Path(self.enter_context(TemporaryDirectory()))
        self._power = self.enter_context(ExitStack())
        if header:
            with playing(self._folder, header):
                self._begin_in_guest(header)
        self.restart_twin()

    def _begin_in_guest(self, header: str) -> None:
        self.machine.run(
            "systemctl stop towerkeeper && runuser -u towerkeeper -- towerkeeper sim --json "
            f"--seed 1 --new '{header}' --state-dir /var/lib/towerkeeper "
            "&& systemctl start towerkeeper"
        )

    def restart_twin(self, on_card: bool = False) -> None:
        self._power.close()
        plan = Plan(self._settings, self._folder, seeds=count(1).__next__, on_card=on_card)
        clock = Clock()
        tower = self._power.enter_context(assembled(plan, mock_parts, lambda: False, clock))
        self.twin = Player(Loop(tower), clock)

    def send(self, line: str) -> None:
        if line in KEYS:
            self.machine.press(line)
        else:
            self.machine.run("sleep 1.2")  # or the same roll again would be the same throw
            self.machine.send_from_reader(line)
            self.machine.run("sleep 0.3")
        self.twin.press(line)
        self.inputs += 1

    def choose(self, *labels: str) -> None:
        for label in labels:
            self.send(self._key_for(label))

    def _key_for(self, label: str) -> str:
        for _page in range(4):
            for key, choice in self.twin.answer["keys"].items():
                if choice["label"] == label:
                    return str(key)
            self.send("ok")
        raise Failed(f"no key is labelled {label} on {self.twin.answer['screen']}")

    def play(self, decisions: int | None, reader: bool = False, watch: bool = True) -> None:
        """So many, or to the end. Whoever watches expects the twin's picture after each input."""
        for lines in islice(self._decisions(reader), decisions):
            for line in lines:
                self.send(line)
                if watch:
                    self.see_display()

    def _decisions(self, reader: bool) -> Iterator[Iterator[str]]:
        while not self.twin.keeper.position.over:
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
        record = record_of(self.twin.keeper.position)
        export = partial(self.machine.attempt, "towerkeeper export | grep -v '^#'")
        until(lambda: export()[1] == record, record, pause=2)
