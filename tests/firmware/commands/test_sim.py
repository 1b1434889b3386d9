import json
import os
import pty
import signal
import termios
from importlib.metadata import version
from select import select

import pytest
from PIL import Image

from firmware.picture.bitmap import HEIGHT, WIDTH, is_lit
from firmware.sim.drawing import tower_rows
from tests.commands import start, towerkeeper
from tests.stores import uncommented


def sim(state_dir, *args, stdin=""):
    return towerkeeper("sim", "--json", "--state-dir", state_dir, *args, stdin=stdin)


def test_one_object_at_the_start_and_one_for_each_line(tmp_path):
    lines = b"ROLL 3 6\r\n\n" + b"\xff" * 100_000 + b"\n 3 \nBACK"
    done = sim(tmp_path, "--new", "spooky players=3", stdin=lines)
    printed = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 0
    assert [each["moves"] for each in printed] == [
        [],
        ["roll 3 6"],
        [],
        [],
        ["take 9", "clock", "pet"],
        [],
    ]
    assert printed[1]["keys"]["3"] == {"label": "Take 9", "move": "take 9"}
    assert (printed[2]["said"], printed[4]["hand"]) == ("", 60)
    assert {"screen", "keys", "said", "hand", "moves", "game"} <= set(printed[0])


def test_games_and_export_give_back_what_was_played(tmp_path):
    last = sim(tmp_path, "--new", "spooky players=2", stdin="3\n6\n3\n").stdout.splitlines()[-1]
    sim(tmp_path, "--new", "clock players=4")
    listed = towerkeeper("games", "--state-dir", tmp_path).stdout.splitlines()
    assert [line.split()[0] for line in listed] == ["1", "2"]
    newest = towerkeeper("export", "--state-dir", tmp_path).stdout
    assert newest == "game clock players=4\n# seats: 1 owl, 2 cat, 3 moon, 4 pumpkin\n"
    record = towerkeeper("export", "1", "--state-dir", tmp_path).stdout
    assert uncommented(record) == "game spooky players=2\nroll 3 6\ntake 9\nclock\npet\n"
    replayed = towerkeeper("replay", "--json", "-", stdin=record).stdout.splitlines()[-1]
    assert json.loads(replayed) == json.loads(last)["game"]
    towerkeeper("export", "--all", tmp_path / "out", "--state-dir", tmp_path)
    assert (tmp_path / "out" / "game-1.txt").read_text().startswith(f"{record}# id: ")


@pytest.mark.parametrize("game", [[], ["7"], ["9" * 30]])
def test_exporting_no_game_is_refused_and_creates_nothing(tmp_path, game):
    done = towerkeeper("export", *game, "--state-dir", tmp_path / "none")
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, "", [])


def test_shots_are_the_displays_pixels(tmp_path, tower):
    sim(tmp_path / "other", "--shots", tmp_path / "shots", stdin="1\n6\n")
    first, _second = sorted((tmp_path / "shots").iterdir())
    frame = tower().tower.parts.display.frame
    with Image.open(first) as shot:
        assert shot.size == (128, 64)
        assert all(
            bool(shot.getpixel((x, y))) == is_lit(frame, x, y)
            for x in range(WIDTH)
            for y in range(HEIGHT)
        )


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--new", "spooky players=9"], "--new: the header has players as '9'"),
        (["--new", ""], "name a game"),
        (["--state-dir", "pyproject.toml/x"], "cannot be a folder"),
        (["--shots", "pyproject.toml"], "--shots: cannot use"),
        (["--config", "nowhere.toml"], "nowhere.toml: cannot read it"),
    ],
)
def test_a_bad_flag_gets_status_2_and_stores_nothing(tmp_path, args, message):
    done = sim(tmp_path / "state", *args)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert message in done.stderr


def test_a_bad_box_file_is_named(tmp_path):
    (tmp_path / "box.toml").write_text("[photos]\n7 = { gost = 1 }")
    (tmp_path / "config.toml").write_text('[data]\nspooky = "box.toml"')
    done = sim(tmp_path, "--config", tmp_path / "config.toml")
    assert done.returncode == 2
    assert "box.toml: photos7: 'gost' is not among the effects" in done.stderr


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_terminal_picture_fits_80_by_24_and_has_every_pixel(tower, language):
    player = tower(language=language)
    rows = tower_rows(player.tower)
    assert len(rows) <= 24
    assert max(map(len, rows)) <= 80
    dots = sum((ord(cell) - 0x2800).bit_count() for row in rows[1:17] for cell in row[1:65])
    assert dots == int.from_bytes(player.tower.parts.display.frame).bit_count()


def test_the_terminal_keeps_the_end_of_a_long_speech(tower):
    *_, first, second, third = tower_rows(tower("midnight players=2 night=1").tower)
    assert first.startswith("… ") and f"{second} {third}".endswith("the number on each die.")


@pytest.mark.parametrize("ending", ["q", signal.SIGTERM, signal.SIGINT])
def test_it_is_played_from_the_keyboard_and_leaves_the_terminal_as_it_was(tmp_path, ending):
    keyboard, terminal = pty.openpty()
    before = termios.tcgetattr(terminal)
    flags = ["--state-dir", tmp_path, "--new", "spooky players=2"]

    def read_until(text):
        shown = b""
        while text not in shown:
            assert select([keyboard], [], [], 60)[0], shown[-2000:]
            shown += os.read(keyboard, 65536)

    with start("sim", *flags, stdin=terminal, stdout=terminal) as process:
        read_until(b"each die")
        os.write(keyboard, b"\x1b[15~\x1b[Bd")  # F5 and an arrow are no presses
        read_until(b"Reroll")
        os.write(keyboard, b"1")
        read_until(b"Cat, roll")
        os.write(keyboard, b"q") if ending == "q" else process.send_signal(ending)
        read_until(b"\x1b[?25h\x1b[?1049l")
    assert (process.returncode, termios.tcgetattr(terminal)) == (0, before)
    assert uncommented(towerkeeper("export", "--state-dir", tmp_path).stdout).count("\n") == 3
    os.close(keyboard)
    os.close(terminal)


def test_the_version_is_the_packages():
    assert towerkeeper("--version").stdout == f"towerkeeper {version('towerkeeper')}\n"
