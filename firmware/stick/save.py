"""Save: a new folder on the stick with all that the tower keeps, and a report."""

import logging
import shutil
from collections.abc import Callable
from pathlib import Path

from firmware import __version__
from firmware.host.disk import sync
from firmware.host.errors import Failure
from firmware.settings import Settings
from firmware.stick import fault_log
from firmware.stick.files import FOLDER, UNFINISHED, is_inside, save_number, sync_all, write_new
from firmware.stick.settings_file import to_edit
from firmware.store import backup, records

log = logging.getLogger(__name__)

# Which Pi it is, and which card image. A desktop has neither.
MACHINE = Path("/proc/device-tree/model"), Path("/etc/towerkeeper/card.txt")


def save(
    stick: Path, state_dir: Path, settings: Settings, doctor: Callable[[], str]
) -> tuple[int, bool]:
    """The save's number, and whether it has every game. Raises OSError.

    Its folder gets its name only once all is written.
    """
    home = stick / FOLDER
    if not is_inside(stick, home):
        raise NotADirectoryError(home)
    home.mkdir(exist_ok=True)
    number = max(map(save_number, home.iterdir()), default=0) + 1
    folder = home / f"save-{number:03}"
    draft = folder.with_suffix(UNFINISHED)
    draft.mkdir()
    try:
        for name, text in to_edit(settings).items():
            write_new(draft / name, text)
        damage = _save_games(state_dir, draft)
        write_new(draft / "report.txt", _report(state_dir, doctor))
        sync_all(draft)
    except Exception:
        shutil.rmtree(draft, ignore_errors=True)
        raise
    draft.rename(folder)
    for renamed in (folder, home, stick):
        sync(renamed)
    return number, not damage


def _save_games(state_dir: Path, folder: Path) -> Failure | None:
    """A store that cannot be read must not cost the owner the report, which says why."""
    try:
        damage = backup.backup(state_dir, folder / backup.NAME)
        (folder / "games").mkdir()
        records.write_all(state_dir, folder / "games")
    except Failure as failure:
        damage = failure
    if damage:
        log.warning("store: %s", damage)
    return damage


def _report(state_dir: Path, doctor: Callable[[], str]) -> str:
    try:
        findings = doctor()
    except Exception:  # it must not cost the owner the backup
        log.exception("doctor failed. Please report this.")
        findings = "It failed: see the last error below."
    sections = {
        f"Towerkeeper {__version__}: doctor": findings,
        "The Pi and its card": "\n".join(
            file.read_text("utf-8", "replace").strip("\0\n") for file in MACHINE if file.exists()
        ),
        "The last faults": fault_log.read(state_dir, fault_log.FAULTS),
        "The last errors, with their records": fault_log.read(state_dir, fault_log.ERRORS),
    }
    return "\n".join(
        f"== {name} ==\n{text.rstrip() or 'None.'}\n" for name, text in sections.items()
    )
