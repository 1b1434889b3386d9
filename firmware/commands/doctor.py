"""`towerkeeper doctor`: a line for the settings, the store and each part."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from firmware.commands import folders, probes
from firmware.commands.findings import FAIL, OK, SKIP, WARN, Finding, of_tower, parts_of
from firmware.games import check_own_data, plug_ins, troubles
from firmware.host import status_socket
from firmware.host.disk import in_memory
from firmware.host.errors import BadInput, Failure
from firmware.host.lock import is_held
from firmware.host.terminal import printable
from firmware.runtime.assembly import WholeTower
from firmware.settings import Files, Settings, flat, read_files
from firmware.settings.schema import as_written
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
        files = _sound_files(config, state_dir)
    except BadInput as error:
        print(_line("settings", Finding(FAIL, str(error))), file=sys.stderr)
        return error.status
    status = 0
    for name, found in _examine(files, _parts(files.settings(), state_dir), state_dir):
        print(_line(name, found), flush=True)
        status |= found.verdict == FAIL
    return status


def report(tower: WholeTower, config: Path | None, state_dir: Path) -> str:
    """The same lines, from any thread of the running tower."""
    lines = []
    try:
        _sound_files(config, state_dir)
    except BadInput as error:
        lines.append(_line("settings", Finding(FAIL, f"{error} These are in use instead:")))
    parts = iter(of_tower(tower, tower.settings.now).items())
    lines += [_line(*each) for each in _examine(tower.settings.files, parts, state_dir)]
    return "\n".join(lines) + "\n"


def _sound_files(config: Path | None, state_dir: Path) -> Files:
    files = read_files(config, state_dir)
    check_own_data(files.settings().data)
    return files


def _sources(files: Files) -> Finding:
    """Each file, with the values that it sets apart from the defaults, or over the other file."""
    defaults, given = flat(Settings()), {**files.owners, **files.towers}
    lines = [str(files.owner_file or "no file: the standard build")]
    lines += [
        f"  {key} = {as_written(value)}"
        for key, value in given.items()
        if key not in files.towers and value != defaults.get(key)
    ]
    if files.towers:
        lines.append(f"{files.source(next(iter(files.towers)))}, from Set up or a stick, over it")
    for key, value in files.towers.items():
        under = f", in place of {as_written(files.owners[key])}" if key in files.owners else ""
        lines.append(f"  {key} = {as_written(value)}{under}")
    return Finding(OK, "\n".join(map(printable, lines)))


def _line(name: str, found: Finding) -> str:
    return f"{printable(name):<11} {found.verdict:<6}" + found.text.replace("\n", "\n" + 18 * " ")


def _examine(files: Files, parts: Findings, state_dir: Path) -> Findings:
    settings = files.settings()
    yield "settings", _sources(files)
    for game, plug_in in plug_ins().games.items():
        yield f"game {game}", Finding(OK, plug_in.module)
    yield from ((f"game {game}", Finding(FAIL, why)) for game, why in troubles())
    if state_dir.exists() and not os.access(state_dir, os.R_OK | os.X_OK):
        yield "store", Finding(SKIP, folders.out_of_reach(state_dir))
    else:
        yield "store", _store(state_dir)
        yield "calibration", _calibration(state_dir)
    for name, found in parts:
        waits = name in ("display", "hand") and found.verdict == FAIL and REBOOT_MARK.exists()
        yield name, Finding(FAIL, REBOOT) if waits else found
    if settings.camera.port or (settings.reader.port or None) == settings.camera.link:
        yield "camera", _camera(settings)


def _parts(settings: Settings, state_dir: Path) -> Findings:
    try:
        report = status_socket.ask(state_dir)
    except TimeoutError:
        yield "tower", Finding(FAIL, SILENT)
        return
    if report:
        yield "tower", Finding(OK, RUNNING)
        yield from ((name, Finding(*found)) for name, found in report.items())
    elif is_held(state_dir):
        yield "parts", Finding(SKIP, HELD)
    else:
        for name in parts_of(settings):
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
