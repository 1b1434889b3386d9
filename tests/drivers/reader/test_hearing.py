import pytest

from drivers.reader import MockReader
from drivers.reader.cures import Cure, advice, cure_for, form_for, report
from drivers.reader.hearing import KEPT, Heard, Lines, Listener, Taken
from drivers.reader.readings import Form, Reading


def passed(*script, awaited=2):
    """The faces that count, from lines and pauses in seconds."""
    now = 0.0
    listener, faces = Listener(clock=lambda: now), []
    for step in script:
        if isinstance(step, str):
            faces += [reading.faces for reading in listener.hear(step, awaited)]
        else:
            now += step
    return faces


def test_a_roll_repeated_for_a_minute_is_one_throw():
    assert passed(*["Dice: 3, 5", "looking", 0.9, "Dice: 5, 3", 0.9] * 35) == [(3, 5)]


def test_the_same_roll_after_a_pause_is_another_throw():
    assert passed("ROLL 3 5", 1.1, "ROLL 3 5", 0.1, "ROLL 3 6") == [(3, 5), (3, 5), (3, 6)]


def test_a_roll_of_one_die_a_line_counts_once():
    assert passed(*["3", "5", 0.5] * 9, "3", 2, "6", "6", "6") == [(3,), (5,), (6,), (6,)]
    assert passed(*["Face up: 3", 0.5] * 9, awaited=1) == [(3,)]


def test_many_dice_may_look_like_a_repeat():
    assert passed(*"35353", awaited=5) == [(3,), (5,), (3,), (5,), (3,)]


def test_a_roll_that_only_begins_like_the_last_loses_no_die():
    assert passed(*"353232") == [(3,), (5,), (3,), (2,)]


def test_a_die_that_has_lapsed_is_no_part_of_the_next_roll():
    assert passed("4", 11, "4", "4", "4") == [(4,)] * 3


def test_digits_after_a_banner_are_boot_talk_for_three_seconds():
    assert passed(2, "MPU ready", "1", 0.9, "1", "Dice: 2", 0.2, "4") == [(2,), (4,)]
    assert passed("1", "1") == [(1,), (1,)]


def test_a_lone_zero_is_an_empty_tray():
    assert passed("0", "Face up: 0", "ROLL 0", "0 0") == [(0,), (0, 0)]


def test_for_the_mock_every_line_stands_alone():
    reader, readings = MockReader("Top {faces}"), []
    reader.listen(readings.append)
    for line in ("hello", "top 3 5", "top 3 5"):
        reader.send(line)
    assert readings == [Reading((3, 5))] * 2


def test_repeats_do_not_push_out_the_line_that_counted_and_old_lines_go():
    listener = Listener(clock=lambda: 0.0)
    for _ in range(20):
        listener.hear("3\t5")
    assert listener.heard == (Heard("3 5", Taken.DICE, (3, 5)), Heard("3 5", Taken.REPEAT, (3, 5)))
    for count in range(20):
        listener.hear(f"tick {count}")
    assert len(listener.heard) == KEPT and listener.heard[-1].line == "tick 19"


def heard(data):
    reader, lines = MockReader(), Lines()
    for line in lines.feed(data):
        reader.send(line)
    return [*reader.heard, *lines.unended]


@pytest.mark.parametrize(
    ("data", "cure"),
    [
        (b"", None),
        (b"\xff\xfe\nReader v1.2\n", None),
        (b"Reader v1.2\n3 5\n", None),
        (b"\xf8\x00x\x80\n", Cure.BAUD),
        (b"\x00\x00\x00", Cure.BAUD),
        (b"Total: 8\n", Cure.TOTAL),
        (b"4\n11\n", Cure.TOTAL),
        (b"Number: 3, took 12 ms\n", Cure.FORM),
        (b"ROLL 3 5", Cure.ENDING),
    ],
)
def test_each_trouble_has_its_cure(data, cure):
    assert cure_for(heard(data)) is cure


def test_the_report_is_plain_text():
    assert report(heard(b"Dice: 3, 5\n\x1b[2J hello\n")) == [
        '"Dice: 3, 5": taken as dice 3 5',
        '"?[2J hello": ignored: no known form',
    ]


@pytest.mark.parametrize("line", ["Top: 3 5", '[1042] "é" STABLE: 3, 5 (8)', "v1.2 eyes=3;5 in 2s"])
def test_the_suggested_form_reads_the_line(line):
    lines = heard(line.encode() + b"\n")
    assert Form(form_for(lines)).faces(line) == (3, 5)
    assert ' form = "' in advice(lines)
