import os
import signal
import sys
from importlib.machinery import ModuleSpec
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import pytest

from firmware.camera import health, service, sources
from firmware.host.errors import BadInput, Failure


class Clock:
    now = 0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(sources, "time", clock)
    monkeypatch.setattr(service, "time", clock)
    return clock


def film(clock, pictures):
    """A camera's pictures, after a second of warming up."""
    for picture in pictures[:1] * 11 + pictures:
        clock.sleep(0.1)
        yield picture


@pytest.fixture
def webcam(camera, monkeypatch, clock, tmp_path):
    """Runs on a webcam that shows one list of pictures each time it is opened, until SIGTERM."""

    def run(*sittings):
        waiting = list(sittings)

        class Capture:
            set = release = Mock()

            def __init__(self, device, backend):
                if not waiting:
                    signal.raise_signal(signal.SIGTERM)
                self.pictures = waiting.pop(0)
                self.film = film(clock, self.pictures)

            def isOpened(self):
                return bool(self.pictures)

            def grab(self):
                self.picture = next(self.film, None)
                return self.picture is not None

            def retrieve(self):
                return True, self.picture

        monkeypatch.setattr(cv2, "VideoCapture", Capture)
        monkeypatch.setattr(service, "locate", lambda source: "/dev/video0")
        return camera("--link", tmp_path / "dice")

    return run


def test_a_video_plays_at_its_own_speed_to_a_serial_port(camera, video, cable, clock):
    assert camera("--source", video, "--port", cable[0]) == 0
    assert os.read(cable[1], 100) == b"ROLL 3 6\r\n"
    assert clock.now == pytest.approx(1.9)


def test_dice_outside_the_tray_are_not_seen(camera, video, cable, capsys):
    camera("--source", video, "--port", cable[0], settings="[camera]\ntray = [0, 0, 0.03, 0.03]")
    assert capsys.readouterr().out == ""


def test_a_file_that_is_no_video(camera, tmp_path, cable):
    (tmp_path / "film.avi").write_text("no film")
    with pytest.raises(BadInput, match="not a video"):
        camera("--source", tmp_path / "film.avi", "--port", cable[0])


def test_a_port_that_is_missing(camera, video, tmp_path):
    with pytest.raises(Failure, match="Plug it in"):
        camera("--source", video, "--port", tmp_path / "ttyUSB0")


def test_a_camera_pulled_out_is_picked_up_again(webcam, throw, capsys, tmp_path):
    assert webcam(throw, [], [], throw[-8:], throw) == 0
    out, err = capsys.readouterr()
    assert out == "ROLL 3 6\n" * 2
    assert err.count("does not open") == 1
    assert not (tmp_path / "dice").is_symlink()


def test_with_no_camera_a_terminal_is_told_at_once(webcam):
    with pytest.raises(Failure, match="Plug it in"):
        webcam([])


def test_but_the_service_waits_for_one(webcam, throw, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    assert webcam([], throw) == 0
    assert capsys.readouterr().out == "ROLL 3 6\n"


def test_a_desktop_gets_its_port_in_the_users_folder(camera, video, monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(service, "_may_make", lambda link: False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    camera("--source", video)
    assert f'port = "{tmp_path}/towerkeeper-camera/dice"' in capsys.readouterr().err


def test_a_pi_camera_is_found_read_and_closed(camera, throw, clock, monkeypatch, tmp_path, capsys):
    pictures = film(clock, throw)

    def wait(job, timeout):
        picture = next(pictures, None)
        return signal.raise_signal(signal.SIGTERM) if picture is None else picture

    pi = Mock(wait=wait)
    library = SimpleNamespace(
        Picamera2=Mock(return_value=pi), __spec__=ModuleSpec("picamera2", None)
    )
    monkeypatch.setitem(sys.modules, "picamera2", library)
    monkeypatch.setattr(health, "VIDEO_DEVICES", tmp_path)
    assert camera("--link", tmp_path / "dice") == 0
    assert capsys.readouterr().out == "ROLL 3 6\n"
    pi.close.assert_called_once()
