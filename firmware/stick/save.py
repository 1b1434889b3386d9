"""Save: a new folder on the stick with all that the tower keeps, and a report."""

import shutil
from collections.abc import Callable
from pathlib import Path

from firmware import __version__
from firmware.host.disk import sync
from firmware.settings import Settings
from firmware.stick import fault_log
from firmware.stick.files import FOLDER, UNFINISHED, is_inside, save_number, sync_all, write_new
from firmware.stick.settings_file import to_edit
from firmware.store import backup, records


def save(stick: Path, state_dir: Path, settings: Settings, doctor: Callable[[], str]) -> int:
    """The save's number. Its folder gets its name only once it is whole. Raises OSError."""
    home = stick / FOLDER
    if not is_inside(stick, home):
        raise NotADirectoryError(home)
    home.mkdir(exist_ok=True)
    number = max(map(save_number, home.iterdir()), default=0) + 1
    folder = home / f"save-{number:03}"
    draft = folder.with_suffix(UNFINISHED)
    draft.mkdir()
    try:
        write_new(draft / "report.txt", _report(state_dir, doctor))
        for name, text in to_edit(settings).items():
            write_new(draft / name, text)
        backup.backup(state_dir, draft / backup.NAME)
        (draft / "games").mkdir()
        records.write_all(state_dir, draft / "games")
        sync_all(draft)
    except Exception:
        shutil.rmtree(draft, ignore_errors=True)
        raise
    draft.rename(folder)
    for renamed in (folder, home, stick):
        sync(renamed)
    return number


def _report(state_dir: Path, doctor: Callable[[], str]) -> str:
    sections = {
        f"Towerkeeper {__version__}: doctor": doctor(),
        "The last faults": fault_log.read(state_dir, fault_log.FAULTS),
        "The last errors, with their records": fault_log.read(state_dir, fault_log.ERRORS),
    }
    return "\n".join(
        f"== {name} ==\n{text.rstrip() or 'None.'}\n" for name, text in sections.items()
    )
