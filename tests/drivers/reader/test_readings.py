import random
import re

import pytest

from drivers.reader.hearing import Lines
from drivers.reader.readings import MAX_LINE, Form, Reading, parse_line

WHOLE = {
    "ROLL 3 5": (3, 5),
    " roll\t5  3\r\n": (5, 3),
    "ROLL 4": (4,),
    "ROLL: 4": (4,),
    "ROLL": (),
    "ROLL 1 2 3 4 5 6": (1, 2, 3, 4, 5, 6),
    "ROLL 0 7": (0, 7),
    "ROLL -1 12": (-1, 12),
}
HOME_MADE = {
    **dict.fromkeys(["3 5", "3,5", "3;5", "3\t5", "3, 5,", "[3, 5]", "(3, 5)", "[ 3 5 ]"], (3, 5)),
    **dict.fromkeys(["Dice: 3, 5", "dice=3,5", "RESULT = [3, 5]", "Dice[3,5]"], (3, 5)),
    **dict.fromkeys(['{"dice": [3, 5]}', '{"DICE":[3,5],"ms":812}', '{"roll": [3, 5]}'], (3, 5)),
    **dict.fromkeys(["4", "Rolled 4", "Die value: 4", "die 4", "Roll: 4", '{"die": 4}'], (4,)),
    **dict.fromkeys(["Dice Value: 4", "Face up: 4", "FACE UP = 4"], (4,)),
    "35": (35,),
    '{"dice": [0, 9]}': (0, 9),
}
NOISE = [
    *("", "  ", "Checksum: 4", "Rolling...", "Dice reader v1.2", "Die 1: 4", "Die1", "Dice:"),
    *("3.5", "3-5", "3 5 ok", "0x3", "[3, 5", "[]", "3 + 5", "ROLL three", "ROLL 3 5x", "ROLLS 3"),
    *("not UNSURE", "REROLL 3 5", "\u0663 \u0665", "\u00b3", "3\x005", "\ufffd3 5", "3\n5"),
    *('{"dice": [3.0, 5]}', '{"dice": [true, 5]}', '{"dice": ["3"]}', '{"dice": []}', "{}", "{3"),
    *('{"die": 1, "value": 4}', '{"dice": 2, "faces": [3, 5]}', '{"temperature": [3, 5]}'),
    "3" + " " * MAX_LINE,
]


@pytest.mark.parametrize(("line", "faces"), WHOLE.items())
def test_a_roll_line_is_whole(line, faces):
    assert parse_line(line) == Reading(faces, whole=True)


@pytest.mark.parametrize(("line", "faces"), HOME_MADE.items())
def test_other_forms_may_be_part_of_a_roll(line, faces):
    assert parse_line(line) == parse_line(line.lower()) == Reading(faces)


def test_unsure():
    assert parse_line("UNSURE") == parse_line(" unsure\r") == Reading(unsure=True)


@pytest.mark.parametrize("line", NOISE)
def test_noise_is_never_fished_for_digits(line):
    assert parse_line(line) is None


@pytest.mark.parametrize(
    ("form", "line", "faces"),
    [
        ("*STABLE: {faces} (*", "🎲 [12:01] stable: 3, 5 (total 8)", (3, 5)),
        ("*STABLE: {faces} (*", "moving: 3, 5 (total 8)", None),
        ("Number: {faces}, *", "Number: 3, 120 ms", (3,)),
        ("Roll state: ON_FACE value: {faces}", "Roll state: ON_FACE value: 3", (3,)),
        ("Roll state: ON_FACE value: {faces}", "Roll state: ON_FACE value: 3 ?", None),
        ("DÉ [{faces}].", "dé [4].", (4,)),
        ("DÉ [{faces}].", "dé [4]!", None),
        ("A={FACES} B={faces}", "A=2 B=6", (2, 6)),
        ("*{faces}", "seen 3 5", (3, 5)),
        ("*{faces}", "seen 13", (13,)),
        ("*{faces}*", "at 3.5 volts", None),
        ("Top {faces}", "Dice: 3, 5", None),
        ("*a" * 100 + "{faces}", "a" * MAX_LINE, None),
        ("{faces} " * 50 + "!", "1 " * 120, None),
    ],
)
def test_an_owners_form(form, line, faces):
    assert parse_line(line, Form(form)) == (faces and Reading(faces))


def test_a_form_leaves_the_protocols_own_lines_alone():
    for line in ("ROLL 3 5", "UNSURE"):
        assert parse_line(line, Form("*{faces}")) == parse_line(line)


def test_a_form_needs_its_faces():
    with pytest.raises(ValueError, match=r"faces. in it"):
        Form("Number: {face}")


def mutated(chance):
    line = list(chance.choice([*WHOLE, *HOME_MADE, *NOISE]))
    for _ in range(chance.randrange(4)):
        at = chance.randint(0, len(line))
        piece = chance.choice([*' \t,;:=[]{}()"-+.019e\\\0é', "roll", "null", "9" * 40, "[" * 200])
        line[at : at + chance.randrange(3)] = piece
    return "".join(line)


def test_fuzzed_lines_never_raise_and_faces_are_the_numbers_as_written():
    chance, read = random.Random(7), 0
    for _ in range(30_000):
        line = mutated(chance)
        if (reading := parse_line(line)) and "{" not in line:
            read += 1
            assert reading.faces == tuple(map(int, re.findall(r"[+-]?\d+", line))), line
    assert read > 3000


def test_fuzzed_streams_read_alike_however_they_are_split():
    chance = random.Random(8)
    for _ in range(200):
        texts = [mutated(chance).encode() for _ in range(20)]
        stream = b"".join(text + chance.choice([b"\n", b"\r", b"\r\n"]) for text in texts)
        expected = [parse_line(line.decode()) for line in stream.splitlines() if line]
        lines, found = Lines(), []
        while stream:
            size = chance.choice([1, 2, 7, 300])
            found += lines.feed(stream[:size])
            stream = stream[size:]
        assert list(map(parse_line, found)) == expected
