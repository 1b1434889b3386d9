"""`run`: the tower on its real parts."""

import gc
import logging
import os
import signal
import time
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from drivers.display.oled import OledDisplay, oled_for
from drivers.voice.sounds import Sound
from firmware.commands.flags import plan_of
from firmware.commands.folders import tower_state
from firmware.commands.start import waiting_frame
from firmware.games import check_own_data
from firmware.host import status_socket, systemd
from firmware.host.errors import BadInput, Failure
from firmware.host.lock import is_held
from firmware.picture.layout import Face, draw, lay_out
from firmware.play.options import LANGUAGE
from firmware.runtime.assembly import Plan, WholeTower, assembled
from firmware.runtime.faults import on_arrival
from firmware.runtime.loop import Loop
from firmware.runtime.parts import Parts, real_display, real_parts
from firmware.settings import DisplaySettings, Files, fallbacks, read_files, salvage_settings
from firmware.stick import fault_log
from firmware.stick.port import Watch
from firmware.store.database import TooNew
from firmware.ui.language import _, use_language
from firmware.ui.screen import Line

log = logging.getLogger(__name__)

# The card image sets it. Nobody logs in there, so the tower must see to its own settings.
CARD_VARIABLE = "TOWERKEEPER_CARD"


def run(args: Namespace) -> None:
    state_dir = tower_state(args, os.W_OK)
    # Until the loop takes the signal over, it still unwinds, and so leaves the parts at rest.
    signal.signal(signal.SIGTERM, _exit)
    try:
        with fault_log.kept(state_dir):
            on_card = os.environ.get(CARD_VARIABLE) == "1"
            files, fell_back = _card_settings(args.config, state_dir) if on_card else (None, False)
            plan = plan_of(args, state_dir, files)._replace(
                early=systemd.Boot().under_way, on_card=on_card
            )
            _play(plan, args.config, fell_back)
    except (BadInput, TooNew) as error:
        if not is_held(state_dir):
            _show(error, args, state_dir)
        raise


def _play(plan: Plan, config: Path | None, fell_back: bool) -> None:
    state_dir, progress = plan.state_dir, _Progress(plan.settings.display)

    def open_parts() -> Parts:
        progress.end()
        return real_parts(plan.settings, state_dir)

    with (
        assembled(plan._replace(progress=progress), open_parts, systemd.power_off) as tower,
        status_socket.answering(state_dir, partial(_findings, tower)),
    ):
        loop = Loop(tower, feed=lambda: systemd.notify("WATCHDOG=1"))
        loop.check_period = min(loop.check_period, systemd.watchdog_period())
        systemd.stop_on_signals(loop.stop)
        log.info("Pin back end: %s. State in %s.", tower.parts.keys.backend, state_dir)
        # A speaker that comes late has missed the first words.
        begin_again = on_arrival(tower.parts.voice, partial(loop.put, tower.switch_on))
        stick = Watch(loop, state_dir, partial(_report, tower, config, state_dir))

        def look_round() -> None:
            begin_again()
            stick.look()

        if fell_back:
            use_language(tower.keeper.preference(LANGUAGE))
            said = _("There is a mistake in the settings, so I use the last good ones.")
            tower.keeper.announce(Line(_("{warning}Last good settings"), said, sound=Sound.ERROR))
        tower.switch_on()
        systemd.notify("READY=1")
        gc.freeze()
        gc.enable()
        loop.run(look_round)
        systemd.notify("STOPPING=1")


def _card_settings(config: Path | None, state_dir: Path) -> tuple[Files, bool]:
    """The settings, and whether they are the last good ones in place of bad ones."""
    try:
        files = read_files(config, state_dir)
        check_own_data(files.settings().data)
    except BadInput as error:
        log.warning("%s The tower starts on the last good settings.", error)
        return next(filter(_is_playable, fallbacks(config, state_dir))), True
    with suppress(OSError):  # the store tells of a card that cannot be written
        files.save_as_last_good()
    return files, False


def _is_playable(files: Files) -> bool:
    with suppress(BadInput):
        check_own_data(files.settings().data)
        return True
    return False


class _Progress:
    """While the store migrates or mends its games, systemd and the players must know to wait."""

    def __init__(self, panel: DisplaySettings) -> None:
        self._panel, self._due_at = panel, 0.0
        self._display: OledDisplay | None = None

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() < self._due_at:
            return
        self._due_at = time.monotonic() + 1
        systemd.notify("WATCHDOG=1\nEXTEND_TIMEOUT_USEC=60000000")
        if self._panel.fitted:
            self._display = self._display or oled_for(self._panel)
            self._display.show(waiting_frame(min(done / total, 1) if total else 0))

    def end(self) -> None:
        """The display is the tower's from now on. A repair in mid-play only tells systemd."""
        self._panel = self._panel._replace(fitted=False)
        if self._display:
            self._display.let_go()


def _findings(tower: WholeTower) -> object:
    from firmware.commands.findings import of_tower

    return of_tower(tower, tower.settings.now)


def _report(tower: WholeTower, config: Path | None, state_dir: Path) -> str:
    from firmware.commands.doctor import report

    return report(tower, config, state_dir)


def _exit(*_signal: object) -> None:
    raise SystemExit(0)


def _show(error: Failure, args: Namespace, state_dir: Path) -> None:
    """Nobody is logged in to read the message, so the display says it, and stays on."""
    settings = salvage_settings(args.config, state_dir)
    use_language(args.lang or settings.language)
    title = _("Update needed") if isinstance(error, TooNew) else _("Bad settings")
    cause = (
        str(error).partition(": ")[2]
        if isinstance(error, BadInput)
        else _("The saved games are from a newer version.")
    )
    face = Face(title, ((cause[:70], False),), legend="towerkeeper doctor")
    real_display(settings).show(draw(lay_out(face), 0).frame)
