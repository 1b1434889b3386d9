import errno
import logging
import os
import time
import tracemalloc

import pytest
import serial

from drivers.reader import MockReader
from drivers.reader import serial_port as driver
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
    reader = SerialReader(pty.port)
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


def test_a_flood_loses_nothing_and_the_thread_rests_between_chunks(reader, pty, monkeypatch):
    rests = []
    monkeypatch.setattr(reader._closed, "wait", rests.append)
    assert rolls_after(reader, pty, b"3\nnoise\n" * 5000) == [(3,)] * 5000
    assert len(rests) >= 40_000 // driver.CHUNK and sum(rests) > 0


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
