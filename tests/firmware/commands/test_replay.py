import json
from subprocess import PIPE

import pytest

from core.record import record_of
from tests.commands import start, towerkeeper
from tests.core.test_every_game import random_game

RECORD = "game spooky players=2\nroll 3 6\ntake 9 # a comment, é\n\nclock\npet\n"


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    "content",
    [
        RECORD.encode(),
        RECORD.replace("\n", "\r\n").encode("utf-8-sig"),
        RECORD.replace("\n", "\r").encode("cp1252"),
        RECORD.strip().encode("utf-16"),
    ],
    ids=["plain", "notepad", "old", "powershell"],
)
def test_json_gives_an_object_for_the_header_and_each_move(tmp_path, content):
    (path := tmp_path / "game.txt").write_bytes(content)
    printed = objects(towerkeeper("replay", "--json", path))
    assert [each["ask"] for each in printed] == ["roll", "action", "effect", "effect", "roll"]
    assert printed[-1]["state"]["players"][0]["pets"] == 1


def test_a_program_can_play_through_a_pipe():
    with start("replay", "--json", "-", stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True) as replay:

        def send(line):
            print(line, file=replay.stdin, flush=True)
            return replay.stdout.readline()

        first = send("game spooky players=2")
        assert json.loads(send("roll 1 1"))["legal"] == ["take 1", "take 2", "reroll"]
        assert send("undo") == first
        assert send("undo") == ""
        assert "line 4: there is nothing to undo" in replay.stderr.read()
    assert replay.returncode == 2


def test_the_story_is_told_in_either_language():
    record = record_of(random_game("spooky", 1))
    assert "Player 1 has caught 5 ghosts!" in towerkeeper("replay", "-", stdin=record).stdout
    assert (
        "Joueur 1 a attrapé 5 fantômes"
        in towerkeeper("replay", "-", "--lang", "FR", stdin=record).stdout
    )


def test_a_hint_comes_only_with_a_choice():
    printed = objects(towerkeeper("replay", "--json", "--hint", "-", stdin=RECORD))
    assert ["hint" in each for each in printed] == [False, True, True, True, False]
    assert printed[1]["hint"] in printed[1]["legal"]


def test_hint_marks_a_win_thrown_away():
    record = (
        "game spooky players=2\nfix ghosts 1 3\nfix cards 1 12 1\nfix ghosts 2 4\nroll 6 6\ntake 6"
    )
    story = towerkeeper("replay", "--hint", "-", stdin=record).stdout
    assert "Mistake at move 5: player 1 chose take 6. Better was flip 12" in story


@pytest.mark.parametrize(
    ("args", "stdin", "message"),
    [
        (
            ["-"],
            RECORD + "take 3",
            "standard input, line 7: 'take 3' is not legal here. Legal here",
        ),
        (["-"], b"\x00\x1b" * 100_000, "line 1: over 65,536 characters"),
        (["-"], RECORD.encode("utf-16"), "save it as UTF-8. Or give its name"),
        (["docs/pictures/page.png"], "", "save it as UTF-8"),
        (["/dev/zero"], "", "larger than"),
        (["nowhere.txt"], "", "nowhere.txt: cannot read it"),
        (["."], "", ".: cannot read it"),
        (["-", "--lang", "xx"], "", "invalid choice"),
    ],
    ids=["illegal", "endless", "wide pipe", "binary", "huge", "missing", "folder", "flag"],
)
def test_bad_input_gets_status_2(args, stdin, message):
    done = towerkeeper("replay", *args, stdin=stdin)
    assert done.returncode == 2
    assert message in done.stderr
