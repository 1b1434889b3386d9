import os
import select
from contextlib import closing, contextmanager

import pytest

from firmware.camera.outlets import Cable, Terminal
from firmware.host.errors import BadInput, Failure


@pytest.fixture
def link(tmp_path):
    return tmp_path / "run" / "dice"


@pytest.fixture
def terminal(link):
    with closing(Terminal(link, print)) as terminal:
        yield terminal


@contextmanager
def listener(link):
    """Opened as `cat` would, without the flush that pyserial makes."""
    port = os.open(link, os.O_RDWR | os.O_NOCTTY)
    yield port
    os.close(port)


def heard(port):
    assert select.select([port], [], [], 5)[0]
    return os.read(port, 100)


def test_a_roll_that_nobody_hears_is_dropped(terminal, link, capsys):
    terminal.send("ROLL 1 1")
    assert "Is the tower running?" in capsys.readouterr().out
    with listener(link) as port:
        terminal.send("ROLL 2 3")
        assert heard(port) == b"ROLL 2 3\r\n"


def test_so_is_one_that_the_last_listener_left_unread(terminal, link):
    with listener(link):
        terminal.send("ROLL 1 1")
    terminal.tidy()
    with listener(link) as port:
        terminal.send("ROLL 2 3")
        assert heard(port) == b"ROLL 2 3\r\n"


def test_a_listener_that_never_reads_holds_nothing_up(terminal, link):
    with listener(link) as port:
        for _ in range(20_000):
            terminal.send("ROLL 1 1")
        assert heard(port).startswith(b"ROLL 1 1\r\n")


def test_a_link_left_by_a_crash_is_replaced_and_removed_at_the_end(link):
    link.parent.mkdir()
    link.symlink_to("gone")
    with closing(Terminal(link, print)):
        assert link.is_char_device()
    assert not link.is_symlink()


def test_a_second_reader_leaves_the_first_its_link(terminal, link):
    with pytest.raises(Failure, match="Another camera reader"):
        Terminal(link, print)
    assert link.is_char_device()


def test_a_file_is_not_replaced(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(BadInput, match="in the way"):
        Terminal(tmp_path / "notes", print)
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_cable_that_is_pulled_and_put_back(tmp_path, cable, capsys):
    name, (far, near) = tmp_path / "ttyUSB0", os.openpty()
    name.symlink_to(os.ttyname(near))
    with closing(Cable(str(name), 115200, print)) as outlet:
        outlet.send("ROLL 1")
        assert heard(far) == b"ROLL 1\r\n"
        name.unlink()
        os.close(far)
        os.close(near)
        outlet.send("ROLL 2")
        assert "Plug it in" in capsys.readouterr().out
        name.symlink_to(cable[0])
        outlet.send("ROLL 3")
        assert heard(cable[1]) == b"ROLL 3\r\n"
