import sqlite3
from contextlib import closing

import pytest

from firmware.host.terminal import printable
from firmware.store.database import FILE
from tests.commands import towerkeeper

CODES = "\x1b]0;x\x07\x9b\u202e"


def test_control_codes_are_spelt_out_and_all_else_stays():
    assert printable(f"é\xa0! Пётр{CODES}\r\n") == "é\xa0! Пётр\\x1b]0;x\\x07\\x9b\\u202e\\r\\n"


def is_safe(done):
    output = done.stdout + done.stderr
    return "\\x1b" in output and not set(output) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize(
    "header",
    [f"spooky players=2 photos{CODES}=pet", f"arkham players=2 scenario=a{CODES}"],
    ids=["key", "value"],
)
def test_a_record_cannot_command_the_terminal(header):
    assert is_safe(towerkeeper("replay", "-", stdin=f"game {header}"))


def test_nor_can_a_key_of_the_settings(tmp_path):
    (path := tmp_path / "config.toml").write_text('"\\u001b[2J\\u009b" = "\\u009b"')
    assert is_safe(towerkeeper("doctor", "--config", path))


@pytest.mark.parametrize("command", ["games", "export"])
def test_nor_can_a_stored_game(tower, command):
    tower("clock players=2")
    tower.off()
    with closing(sqlite3.connect(tower.state_dir / FILE)) as db, db:
        db.execute("UPDATE games SET header = header || ?1, started = ?1", (CODES,))
    assert is_safe(towerkeeper(command, "--state-dir", tower.state_dir))


def test_nor_can_a_line_of_the_log(tmp_path):
    (path := tmp_path / f"{CODES}.toml").write_text('names.owl = "Пётр"', "utf-8")
    done = towerkeeper("replay", "--config", path, "-", stdin="game clock players=2")
    assert "the display has no П" in done.stderr
    assert is_safe(done)


def test_an_ascii_locale_gets_plain_letters():
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = towerkeeper("replay", "-", "--lang", "fr", stdin="game clock players=2", **ascii_only)
    assert done.returncode == 0
    assert "La partie n'est pas" in done.stdout
    assert done.stdout.isascii()
    assert "?" not in done.stdout
