"""`towerkeeper doctor`: a line for the settings, the store and each part."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from firmware.commands import folders, probes
from firmware.commands.findings import FAIL, OK, SKIP, WARN, Finding
from firmware.games import check_own_data
from firmware.host import hatch
from firmware.host.disk import in_memory
from firmware.host.errors import BadInput, Failure
from firmware.host.lock import is_held
from firmware.settings import Settings, find_settings, load_settings
from firmware.store import archive, calibration

# The installer leaves it when it has changed config.txt.
REBOOT_MARK = Path("/run/towerkeeper.reboot")
REBOOT = "It waits for the installer's lines in config.txt. Restart the Pi: sudo reboot"
RUNNING = "running, so the next lines are its own report"
HELD = (
    "A tower holds the devices, but gives no report; its log (journalctl -u towerkeeper) names any "
    "fault. To check them here, run sudo systemctl stop towerkeeper first."
)
SILENT = "It runs, but does not answer. Run sudo systemctl restart towerkeeper."
FORGETFUL = (
    "That folder is only in memory, so games are lost when the power goes. Turn off the overlay "
    "file system (sudo raspi-config, Performance Options), or use a --state-dir on a disk."
)

Findings = Iterator[tuple[str, Finding]]


def run(args: Namespace) -> int:
    return doctor(args.config, folders.tower_folder(args))


def doctor(config: Path | None, state_dir: Path) -> int:
    try:
        settings = load_settings(config)
        check_own_data(settings.data)
    except BadInput as error:
        print(_line("settings", Finding(FAIL, str(error))), file=sys.stderr)
        return error.status
    source = config or find_settings() or "no file: the standard build"
    print(_line("settings", Finding(OK, str(source))))
    status = 0
    for name, found in _examine(settings, state_dir):
        if name in ("display", "hand") and found.verdict == FAIL and REBOOT_MARK.exists():
            found = Finding(FAIL, REBOOT)
        print(_line(name, found), flush=True)
        status |= found.verdict == FAIL
    return status


def _line(name: str, found: Finding) -> str:
    return f"{name:<12}{found.verdict:<6}" + found.text.replace("\n", "\n" + 18 * " ")


def _examine(settings: Settings, state_dir: Path) -> Findings:
    if state_dir.exists() and not os.access(state_dir, os.R_OK | os.X_OK):
        yield "store", Finding(SKIP, folders.out_of_reach(state_dir))
    else:
        yield "store", _store(state_dir)
        yield "calibration", _calibration(state_dir)
    yield from _parts(settings, state_dir)
    if settings.camera.port or (settings.reader.port or None) == settings.camera.link:
        yield "camera", _camera(settings)


def _parts(settings: Settings, state_dir: Path) -> Findings:
    try:
        report = hatch.ask(state_dir)
    except TimeoutError:
        yield "tower", Finding(FAIL, SILENT)
        return
    if report:
        yield "tower", Finding(OK, RUNNING)
        yield from ((name, Finding(*found)) for name, found in report.items())
    elif is_held(state_dir):
        yield "parts", Finding(SKIP, HELD)
    else:
        for name in probes.PARTS:
            yield name, probes.probe(name, settings)
        for language in settings.voice.piper:
            yield f"piper {language}", probes.probe_piper(language, settings)


def _store(state_dir: Path) -> Finding:
    try:
        summary = archive.health(state_dir)
    except Failure as failure:
        return Finding(FAIL, str(failure))
    return (
        Finding(WARN, f"{summary}. {FORGETFUL}") if in_memory(state_dir) else Finding(OK, summary)
    )


def _calibration(state_dir: Path) -> Finding:
    path = state_dir / calibration.FILE
    try:
        pulses = calibration.read_pulses(state_dir)
    except OSError as error:
        return Finding(FAIL, f"{path} cannot be read ({error.strerror}). Try with sudo.")
    except ValueError:
        return Finding(FAIL, f"{path} is damaged. Run towerkeeper calibrate.")
    if pulses is None:
        return Finding(SKIP, "none in use: the notches follow [hand] until the hand is calibrated")
    return Finding(OK, f"{path}, which takes the place of gearing, travel and reverse")


def _camera(settings: Settings) -> Finding:
    from firmware.camera.health import trouble

    found = trouble(settings.camera)
    return Finding(FAIL, found) if found else Finding(OK, "ready")
