import errno
import logging
import os
import threading
import time
import tracemalloc
from contextlib import closing

import pytest
import serial

from drivers.reader import MockReader
from drivers.reader import serial_port as driver
from drivers.reader.hearing import Heard, Taken
from drivers.reader.serial_port import SerialReader
from tests.fakes.reader import PtyReader
from tests.fakes.waiting import until


@pytest.fixture
def pty(tmp_path):
    pty = PtyReader(tmp_path)
    yield pty
    pty.unplug()


@pytest.fixture
def reader(pty):
    reader = SerialReader(pty.port, clock=lambda: 0.0)
    reader.rolls = []
    reader.listen(lambda reading: reader.rolls.append(reading.faces))
    yield reader
    reader.close()


def rolls_after(reader, pty, data):
    """All that `data` causes: a last roll marks its end."""
    pty.write(data + b"ROLL 99\n")
    until(lambda: (99,) in reader.rolls)
    return reader.rolls[:-1]


def test_half_a_line_waits_for_the_rest(reader, pty):
    for piece in (b"RO", b"LL 3", b" 5\r", b"\n1,"):
        pty.write(piece)
        time.sleep(0.01)
    assert rolls_after(reader, pty, b"2\r") == [(3, 5), (1, 2)]


def test_a_banner_and_binary_noise_are_logged_as_plain_text(reader, pty, caplog):
    caplog.set_level(logging.INFO)
    assert rolls_after(reader, pty, b"\xff\x00\x1b[2J4\nDice reader 1.2\r\n6 6\n") == [(6, 6)]
    assert "Dice reader 1.2" in caplog.text and "\x1b" not in "".join(caplog.messages)


def test_an_endless_line_costs_no_memory_and_its_end_is_no_roll(reader, pty):
    tracemalloc.start()
    try:
        for _ in range(100):
            pty.write(b" " * 4096)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert rolls_after(reader, pty, b"ROLL 1 1\n") == []
    assert peak < 100_000


def test_a_flood_of_one_line_is_one_reading_and_the_thread_rests(reader, pty, monkeypatch):
    rests = []
    monkeypatch.setattr(reader._closed, "wait", rests.append)
    assert rolls_after(reader, pty, b"UNSURE\nnoise\n" * 3000) == [()]
    assert len(rests) >= 39_000 // driver.CHUNK and sum(rests) > 0


def test_a_flood_of_changing_lines_is_paced_and_its_last_line_counts(reader, pty, monkeypatch):
    rests = []
    monkeypatch.setattr(reader._closed, "wait", rests.append)
    passed = len(rolls_after(reader, pty, b"UNSURE\nROLL 7\n" * 3000))
    assert passed <= driver.BURST + sum(rests) / driver.PACE + 1 and passed < 600


def test_a_repeated_roll_is_one_throw_and_a_double_is_two_dice(reader, pty):
    reader.expect(2)
    assert rolls_after(reader, pty, b"3,5\n" * 4 + b"4\n" * 6) == [(3, 5), (4,), (4,)]


def test_the_owners_form_reads_utf8(pty):
    with closing(SerialReader(pty.port, form="🎲 {faces} é*")) as reader:
        pty.send("🎲 3 5 Été")
        until(lambda: reader.heard == [Heard("🎲 3 5 Été", Taken.DICE, (3, 5))])


def test_bytes_at_a_wrong_baud_rate_show_though_no_line_ends(reader, pty):
    pty.write(b"\x00\x80\x00\xf8")
    until(lambda: reader.heard == [Heard("????", Taken.GARBLED)])


def test_a_readers_own_trouble_is_a_fault_until_it_is_ready(reader, pty):
    pty.send("TROUBLE No camera.\x1b")
    until(lambda: reader.fault == "No camera.?")
    reader.check()
    assert reader.fault
    pty.send("READY")
    until(lambda: reader.fault is None)


def test_an_error_in_the_thread_is_a_fault_and_listening_starts_again(reader, pty, caplog):
    reader.listen(lambda reading: 1 / 0)
    pty.send("ROLL 1 2")
    until(lambda: reader.fault)
    assert "ZeroDivisionError" in reader.fault and "ZeroDivisionError" in caplog.text
    caplog.clear()
    reader.listen(lambda reading: reader.rolls.append(reading.faces))
    reader.check()
    assert rolls_after(reader, pty, b"2 2\n") == [(2, 2)]


def test_closing_does_not_wait_for_a_thread_that_hangs(reader, pty, monkeypatch, caplog):
    monkeypatch.setattr(driver, "PATIENCE", 0.01)
    stuck, free = threading.Event(), threading.Event()
    reader.listen(lambda reading: (stuck.set(), free.wait(10)))
    pty.send("ROLL 1 2")
    assert stuck.wait(10)
    reader.close()
    free.set()
    assert "did not end" in caplog.text


def test_babble_is_logged_at_a_bounded_rate(caplog, monkeypatch):
    caplog.set_level(logging.INFO)
    now = 0.0
    monkeypatch.setattr(driver.time, "monotonic", lambda: now)
    reader = MockReader()
    for _ in range(6100):
        now += 0.1
        reader.send("x" * 5000)
    assert len(caplog.messages) == 10 + 10
    assert max(map(len, caplog.messages)) < 150


def test_unplugged_in_mid_line_it_comes_back_clean(reader, pty):
    pty.write(b"6\nROLL 3")
    until(lambda: reader.rolls)
    pty.unplug()
    until(lambda: reader.fault)
    fault = reader.fault
    reader.check()
    assert reader.fault == fault and "No reader is at" in fault
    pty.plug()
    reader.check()
    assert rolls_after(reader, pty, b"4\n") == [(6,), (4,)]


def test_replugging_leaks_no_file(reader, pty):
    files = len(os.listdir("/dev/fd"))  # noqa: PTH208
    for _ in range(20):
        pty.unplug()
        until(lambda: reader.fault)
        pty.plug()
        reader.check()
    assert (reader.fault, len(os.listdir("/dev/fd"))) == (None, files)  # noqa: PTH208


def test_a_service_has_time_to_offer_its_port_but_only_at_the_start(pty):
    pty.unplug()
    with closing(SerialReader(pty.port, clock=lambda: 0.0, starting=10)) as reader:
        faults = [reader.fault]
        pty.plug()
        reader.check()
        assert [*faults, reader.fault] == [None, None]
        pty.unplug()
        until(lambda: reader.fault)


def test_a_service_that_comes_late_works_only_once_it_has_had_time_to_object(pty):
    pty.unplug()
    now = 0
    with closing(SerialReader(pty.port, clock=lambda: now, starting=10)) as reader:
        now = 11
        assert "No reader is at" in reader.fault
        pty.plug()
        reader.check()
        assert reader.fault
        reader.check()
        assert reader.fault is None


def test_a_busy_port_is_named_and_picked_up_when_free(reader, pty):
    second = SerialReader(pty.port)
    assert "is busy" in second.fault
    reader.close()
    second.check()
    assert second.fault is None
    second.close()


def test_a_file_is_no_port(tmp_path):
    (tmp_path / "notes").touch()
    assert "does not open as a serial port" in SerialReader(str(tmp_path / "notes")).fault


def test_a_missing_group_is_named(pty, monkeypatch):
    def refuse(self):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial.Serial, "open", refuse)
    assert "group dialout" in SerialReader(pty.port).fault
