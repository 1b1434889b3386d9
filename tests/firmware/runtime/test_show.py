"""Each limit of the show, over every cue of every game."""

from array import array
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from drivers.display.oled import OledDisplay
from drivers.hand import MockHand
from drivers.hand.servo import ServoHand
from drivers.voice.sounds import RATE, Sound, synthesise
from firmware import games
from firmware.picture.bitmap import HEIGHT, WIDTH, is_lit
from firmware.picture.film import FRAMES_A_SECOND, STAGE_WIDTH
from firmware.picture.font import NORMAL, SMALL
from firmware.picture.layout import Face, draw, lay_out
from firmware.runtime.show import Show
from firmware.settings import Settings, TableSettings
from firmware.testing.player import Clock
from firmware.ui.cue import Cue
from firmware.ui.icons import ICONS
from firmware.ui.screen import Choice, Line
from tests.fakes.panel import FakePanel
from tests.fakes.pwm import FakePwm
from tests.fakes.waiting import until
from tools.autoplay import whole_game

CUES = {
    f"{file.parent.name} {cue.name}": cue
    for file in sorted(Path(games.__file__).parent.glob("*/cues.py"))
    for cue in vars(import_module(f"firmware.games.{file.parent.name}.cues")).values()
    if isinstance(cue, Cue)
}
WINS = {"spooky win", "spooky amulet win", "arkham won"}
CAPTURE = CUES["spooky capture"]
every_cue = pytest.mark.parametrize("name", CUES)

FOOT = {"back": "Undo", "menu": "Menu"}
ROLL = Face("Roll", (("Take a 3", False),), legend="1-6: dice", board=("1", "2", "3"), **FOOT)
ORDERS = Face(
    "Gate burst", (("Put one doom on each of the three spaces", False),), ok="Done", **FOOT
)
FULL = Face("Codex", (("Read the back of this card aloud. " * 9, False),), ok="Done", **FOOT)
GRID = Face("Which?", labels=tuple("123456"), ok="Reroll", **FOOT)


def performed(cue, face=ROLL):
    """The screen, then each frame until the show has nothing more due; and how long that took."""
    layout, clock = lay_out(face), Clock()
    screen, show = draw(layout, 0).frame, Show(MockHand(), clock)
    clock.now = 1000.1
    show.begin([cue])
    frames = [screen, show.over(screen, layout, 0)]
    while show.due_at is not None:
        clock.now = show.due_at
        frames.append(show.over(screen, layout, 0))
    return frames, round(clock.now - 1000.1, 3)


def pixels(frame, top, bottom, left=0):
    return [is_lit(frame, x, y) for x in range(left, WIDTH) for y in range(top, bottom)]


def shows(frame, text, font):
    columns = (sum(is_lit(frame, x, y) << y for y in range(HEIGHT)) for x in range(WIDTH))
    bits, wanted = sum(column << x * HEIGHT for x, column in enumerate(columns)), font.draw(text)
    return any(bits & (at := wanted.at(STAGE_WIDTH + 3, y)) == at for y in range(HEIGHT - 8))


@every_cue
def test_a_picture_moves_ends_in_time_and_leaves_the_screen_as_it_was(name):
    frames, seconds = performed(CUES[name])
    assert len(set(frames)) > 4 and frames[-1] == frames[0]
    assert seconds <= (4 if name in WINS else 1.5)


@every_cue
def test_each_frame_crosses_even_a_100_khz_bus_before_the_next(name):
    panel = FakePanel()
    display = OledDisplay(bus=panel)
    frames, _ = performed(CUES[name])
    display.show(frames[0])
    for frame in frames[1:]:
        before = panel.sent
        display.show(frame)
        assert panel.frame == frame
        assert (panel.sent - before) * 9 / 100_000 < 1 / FRAMES_A_SECOND


def most_turns_a_second(levels, least):
    """A flash is a rise and a fall, so two turns."""
    turns, extreme, rising = [], levels[0], None
    for at, level in enumerate(levels):
        if rising is not None and (level > extreme) == rising:
            extreme = level
        elif abs(level - extreme) >= least:
            turns.append(at)
            rising, extreme = level > extreme, level
    return max((sum(0 <= b - a < FRAMES_A_SECOND for b in turns) for a in turns), default=0)


def test_the_count_of_flashes_sees_a_strobe():
    assert most_turns_a_second([0, 100] * 10, 50) == 10
    assert most_turns_a_second([0, 30, 60, 90, 60, 30, 0], 50) == 2


@every_cue
def test_nothing_flashes_more_than_three_times_a_second(name):
    frames = [int.from_bytes(frame) for frame in performed(CUES[name])[0]]
    area = WIDTH * HEIGHT // 50
    assert most_turns_a_second([frame.bit_count() for frame in frames], area) <= 6
    # Nor does a pattern that keeps its brightness: a fiftieth of the display is the most that may.
    changes = [before ^ after for before, after in pairwise(frames)]
    for start in range(len(changes)):
        changed = [-1] + [0] * 7  # the pixels that have changed so many times, or more
        for change in changes[start : start + FRAMES_A_SECOND]:
            changed[1:] = [more | fewer & change for fewer, more in pairwise(changed)]
        assert changed[7].bit_count() < area


@every_cue
def test_the_title_the_keys_and_the_orders_are_never_hidden(name):
    for face in (ROLL, ORDERS, FULL, GRID):
        layout, (screen, *frames) = lay_out(face), performed(CUES[name], face)[0]
        foot, middle = HEIGHT - SMALL.height, frames[len(frames) // 2]
        assert middle != screen
        assert pixels(middle, 0, layout.ceiling) == pixels(screen, 0, layout.ceiling)
        ok = 0 if face.legend else WIDTH - SMALL.width(ICONS["tick"] + face.ok)
        assert pixels(middle, foot, HEIGHT, ok) == pixels(screen, foot, HEIGHT, ok)
        if face is GRID or (face is FULL and name not in WINS):
            assert pixels(middle, 0, foot) == pixels(screen, 0, foot)
        elif name not in WINS:
            text = face.lines[0][0]
            assert any(
                all(shows(middle, row, font) for row in font.wrap(text, WIDTH - STAGE_WIDTH - 3))
                for font in (NORMAL, SMALL)
            )


@every_cue
def test_a_gesture_is_short_and_never_points_at_another_notch(name, tmp_path, monkeypatch):
    pwm = FakePwm(tmp_path).act_as_kernel(monkeypatch)
    hand = ServoHand(sysfs=pwm.root, sleep=lambda seconds: None)
    hand.point(120)
    until(lambda: not hand.moving)
    Show(hand, Clock()).begin([CUES[name]])
    until(lambda: not hand.moving)
    hand.close()
    assert pwm.pulses[-1] == 1352 and (len(pwm.pulses) > 1) == bool(CUES[name].gesture)
    assert len(pwm.pulses) * 0.02 <= (4 if name in WINS else 1.5)
    assert name in WINS or all(abs(pulse - 1352) < 148 for pulse in pwm.pulses)


@every_cue
def test_a_sound_is_short_loud_enough_and_free_of_clicks(name):
    sound = CUES[name].sound
    clip = array("h", synthesise(sound, 5))
    assert len(clip) / RATE <= (3 if name in WINS else 1.5)
    assert clip[0] == clip[-1] == 0 and max(map(abs, clip)) > 20_000
    assert min(note.hertz for note in sound.notes) >= 200


def test_a_full_screen_with_a_legend_has_its_parade_by_the_title():
    face = FULL._replace(legend="1-6: dice")
    (screen, *frames), ceiling = performed(CAPTURE, face)[0], lay_out(face).ceiling
    assert len(set(frames)) > 4
    for frame in frames:
        assert pixels(frame, ceiling, HEIGHT) == pixels(screen, ceiling, HEIGHT)
        assert int.from_bytes(screen) & ~int.from_bytes(frame) == 0


def test_each_cue_has_a_sound_and_a_picture_of_its_own():
    assert len({cue.sound.notes for cue in CUES.values()}) == len(CUES) > 25
    assert len({cue.film for cue in CUES.values()}) == len(CUES)


def test_of_several_cues_the_weightiest_is_seen():
    hand, layout, win = MockHand(), lay_out(ROLL), CUES["spooky win"]
    show = Show(hand, Clock())
    show.begin([CAPTURE, win, Cue("a remark", weight=99), CUES["spooky bell"]])
    assert show.over(draw(layout, 0).frame, layout, 0) == performed(win)[0][1]
    assert (hand.flourishes, hand.gesture) == (1, win.gesture)


def test_the_lines_beside_a_picture_are_those_of_the_page_in_view():
    layout = lay_out(Face("Roll", tuple((f"Order {n}", False) for n in range(6))))
    (show := Show(MockHand(), Clock())).begin([CAPTURE])
    assert shows(show.over(draw(layout, 1).frame, layout, 1), "Order 5", NORMAL)


def test_the_winner_is_in_the_picture():
    owl, cat = (performed(CUES["spooky win"].starring(ICONS[who]))[0] for who in ("owl", "cat"))
    assert owl[20] != cat[20]


def cued(player, cue, text=""):
    """Have the tower perform a cue, as if a move had brought it."""
    player.tower.conclude(lambda: Choice(does=lambda: player.keeper.announce(Line(text, cue=cue))))


@every_cue
def test_a_key_cuts_the_show_short_and_still_acts(tower, name):
    player = tower("spooky players=2")
    display, hand, timer = (
        player.tower.parts.display,
        player.tower.parts.hand,
        player.tower.page_timer,
    )
    cued(player, CUES[name])
    player.clock.now += 0.5
    player.loop.attend()
    assert display.frame != timer.picture.frame and hand.gesture == CUES[name].gesture
    player.press("3")
    assert (player.keeper.now.faces, display.frame, hand.gesture) == ((3,), timer.picture.frame, ())


def test_the_loop_plays_each_frame_and_then_leaves_the_page_its_time(tower):
    player = tower("spooky players=2")
    cued(player, win := CUES["spooky win"], "Boo! " * 40)
    timer, frames = player.tower.page_timer, set()
    while timer.frame != timer.picture.frame:
        frames.add(player.tower.parts.display.frame)
        player.clock.now = player.tower.due_at
        player.loop.attend()
    player.wait(3)
    assert (len(frames), player.tower.navigator.page) == (win.film.frames, 0)


@pytest.mark.parametrize("show", [True, False])
def test_a_script_never_waits_and_with_the_show_off_there_is_none(tower, show):
    player = tower("spooky players=3", settings=Settings(table=TableSettings(show=show)))
    timer, sounds, pictures = player.tower.page_timer, set(), 0
    for line in whole_game(player, Random(1)):
        assert player.press(line)["screen"]
        sounds.update(part for part in player.tower.said if isinstance(part, Sound))
        pictures += timer.frame != timer.picture.frame
    assert player.clock.now == 0
    seen = pictures, player.tower.parts.hand.flourishes, sounds - {Sound.TICK, Sound.ERROR}
    assert [bool(some) for some in seen] == [show] * 3


def test_remarks_vary_with_the_seed_and_never_come_twice_running(tower):
    def remarks(seed):
        player, said = tower("spooky players=2", seed=seed), []
        for line, _ in zip(whole_game(player, Random(1)), range(30), strict=False):
            player.press(line)
            cued(player, Cue("remark").saying("One.", "Two.", "Three."))
            said.append(player.tower.said[0])
        return said

    first = remarks(1)
    assert set(first) == {"One.", "Two.", "Three."} and all(a != b for a, b in pairwise(first))
    assert first == remarks(1) != remarks(2)
