"""The tower as a player, and its hints."""

import re
import subprocess
import sys
import threading

import pytest

from firmware.games.spooky.cues import reaction
from firmware.games.spooky.hints import because
from firmware.opponent import LEVELS, choice
from firmware.opponent.hint import KINDS, Reason
from firmware.settings import Settings, VoiceSettings
from tests.fakes.waiting import until
from tests.records import set_up
from tools.autoplay import finish


def give_seat(player, seat="Cat Person", level="Strong"):
    player.press("menu")
    player.choose("Settings", "Seats", seat, level, "Close")
    return player


def let_it_roll(player):
    player.press("menu")
    player.choose("Settings", "Dice", "Tower rolls")
    return player


def test_a_child_plays_alone_from_power_on_to_the_end(tower):
    player = tower()
    player.choose("Spooky Tower", "1+ tower", "Bat", "Gentle", "Play")
    finish(player)
    asked = {
        step.previous.ask
        for step in player.keeper.position.since(0)
        if step.by_person and step.previous.state.player == 2
    }
    assert asked <= {"roll", "reveal"}
    assert player.keeper.options == {"keys": "numbers", "creatures": "bat tower", "seat2": "gentle"}


def test_it_says_what_it_does_and_keeps_its_seat_over_a_restart(tower):
    give_seat(tower("spooky players=2")).press("1", "2", "1")
    answer = tower().press("6", "6")
    assert answer["moves"][0] == "roll 6 6"
    assert len(answer["moves"]) > 1
    assert re.search(r"I have 6 and 6. I take a \d+: give me one.", answer["said"])


def test_back_takes_its_whole_turn_with_the_input_before(tower):
    player = let_it_roll(give_seat(tower("spooky players=2")))
    before = player.press("1", "2")["game"]
    answer = player.press("1")
    assert answer["game"]["state"]["player"] == 1
    assert player.press("back")["game"] == before
    assert player.press("1")["moves"] == answer["moves"]


def test_back_gives_the_seat_back_and_then_goes_on_as_usual(tower):
    player = tower("spooky players=2")
    start = player.answer["game"]
    player.press("1", "2", "1")
    given = give_seat(player, "Owl Person").answer["game"]
    assert player.press("back")["game"] == given
    assert "seat1" not in player.keeper.options
    assert player.press("back", "back")["game"] == start


def test_it_cannot_see_the_dice_to_come(tower):
    choices, rerolls = set(), set()
    for seed in range(8):
        player = give_seat(tower("spooky players=2", seed=seed), "Owl Person")
        choices.add(player.press("2", "2")["moves"][1])
        rerolls.add(player.keeper.roll("roll", 2))
    assert len(choices) == 1 < len(rerolls)


def test_keys_answer_while_it_thinks_and_a_stale_thought_is_dropped(tower, monkeypatch):
    player = give_seat(tower("spooky players=2"), "Owl Person")
    released = threading.Event()
    monkeypatch.setattr(choice, "choose", lambda *_: released.wait() and "take 3")
    machine, loop = player.tower, player.loop
    for key in "12":
        machine.press(key)
    loop.attend()
    machine.press("back")
    released.set()
    assert player.wait(5)["game"]["ask"] == "roll"
    assert player.keeper.position.length == 0


def test_it_waits_for_people_to_follow(tower):
    player = give_seat(tower("spooky players=2"), "Owl Person")
    machine, loop = player.tower, player.loop
    machine.press("6")
    machine.press("6")
    loop.attend()
    until(lambda: loop._thinking.waiting)
    loop.attend()
    assert player.keeper.position.length == 1
    machine.parts.voice.speaking = True
    player.wait(3)
    assert player.keeper.position.length == 1
    machine.parts.voice.speaking = False
    player.wait(1)
    assert player.keeper.position.length > 1


def test_a_hint_gives_its_reason_and_ok_plays_it(tower):
    player = set_up(
        tower("spooky players=2"), "fix town 1 0, fix cards 1 1 2, fix cards 1 12 2, roll 1 1"
    )
    player.press("menu")
    player.choose("Hint")
    assert player.text == "Owl Flip the 1 Your 1 can flip your 12."
    assert player.press("ok")["moves"] == ["flip 1"]


def test_each_kind_of_reason_has_words_of_its_own():
    arity = {"wins": 0, "only-move": 0, "best": 0, "steals": 2, "flips": 2, "chain": 2}
    lines = [because(Reason(kind, (2, 3)[: arity.get(kind, 1)], "ghost")) for kind in KINDS]
    assert len({line.text for line in lines}) == len(KINDS)


@pytest.mark.parametrize("level", ["Gentle", "Fair", "Strong"])
def test_it_takes_theft_and_defeat_in_its_own_manner(tower, level):
    player = give_seat(tower("spooky players=2"), level=level)
    set_up(player, "fix pets 2 3, fix ghosts 1 4, roll 4 5")
    said = player.choose("take 9")["said"]
    assert "Steal a pet from me." in said
    for occasion in ("robbed", "loses"):
        heard = {other for other in LEVELS if any(map(said.count, reaction(other, occasion).words))}
        assert heard == {level.lower()}


def test_brief_speech_says_whose_card_it_is(tower):
    player = tower("spooky players=2", settings=Settings(voice=VoiceSettings(level="brief")))
    give_seat(player)
    assert player.press("ROLL 2 6", "3")["said"] == "Owl, take the 8. Roll for me."
    assert re.fullmatch(r"6 and 6. I take a \d+. Owl's turn.", player.press("ROLL 6 6")["said"])


def test_a_game_without_it_loads_none_of_it(tmp_path):
    code = (
        "import sys; from pathlib import Path; from tools import autoplay\n"
        "from firmware.testing import player\n"
        "with player.playing(Path(sys.argv[1]), 'spooky players=2') as p: autoplay.finish(p)\n"
        "print([name for name in sys.modules if 'opponent' in name or 'arkham' in name])"
    )
    done = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, text=True)
    assert done.stdout == "[]\n", done.stderr
