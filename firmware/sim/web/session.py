"""A tower on mock parts, and the server of its page, until it is stopped."""

import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from firmware.host import systemd
from firmware.host.errors import BadInput
from firmware.runtime.assembly import Plan, assembled
from firmware.runtime.loop import Loop
from firmware.runtime.parts import mock_parts, real_engines, real_voice
from firmware.sim.shots import Shots
from firmware.sim.web.server import Server
from firmware.sim.web.stage import Stage
from firmware.sim.web.voice import PageVoice

# Tried first, so that a page left open finds the tower again.
USUAL_PORT = 8712


def play_on_the_web(
    plan: Plan, shots: Shots, luck: Random, port: int | None, speak: bool, browser: bool
) -> None:
    with _listen(port) as server, _stage(plan, shots, luck, speak) as stage:
        systemd.stop_on_signals(stage.stop)
        server.stage = stage
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(server.url, "Ctrl+C switches the tower off.", sep="\n", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        try:
            stage.run()
        finally:
            server.shutdown()


def _listen(port: int | None) -> Server:
    try:
        return Server(USUAL_PORT if port is None else port)
    except OSError as error:
        if port is None:
            return Server(0)
        raise BadInput(
            f"--port: cannot listen on {port} ({error.strerror}). Name another, or 0 for any"
        ) from error


@contextmanager
def _stage(plan: Plan, shots: Shots, luck: Random, speak: bool) -> Iterator[Stage]:
    settings = plan.settings
    speaker = real_voice(settings, plan.state_dir) if speak else None
    voice = PageVoice(real_engines(settings, plan.state_dir), time.monotonic, speaker)
    parts = mock_parts(settings.reader.form)._replace(voice=voice)
    with assembled(plan, lambda: parts) as tower:
        tower.switch_on()
        yield Stage(Loop(tower), voice, shots, luck)
