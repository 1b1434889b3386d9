import os
import signal
import subprocess
import sys
import threading
from importlib.machinery import ModuleSpec
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import pytest

from firmware.camera import health, limits, pi_camera, service, sources
from firmware.host.errors import BadInput, Failure
from tools.hw.solids import sizes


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
    monkeypatch.setattr(pi_camera, "time", clock)
    return clock


def terminate():
    """From the camera's thread, which then waits for the main one to take the signal."""
    signal.pthread_kill(threading.main_thread().ident, signal.SIGTERM)
    threading.Event().wait(0.05)


def film(clock, pictures):
    """A camera's pictures, after a second of warming up."""
    for picture in pictures[:1] * 11 + pictures:
        clock.sleep(0.1)
        yield picture


@pytest.fixture
def webcam(camera, monkeypatch, clock, tmp_path):
    """Runs on a webcam that shows one list of pictures each time it is opened, until SIGTERM."""

    def run(*sittings, flags=()):
        waiting = list(sittings)

        class Capture:
            set = release = Mock()

            def __init__(self, device, backend):
                if not waiting:
                    terminate()
                self.pictures = waiting.pop(0) if waiting else []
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
        return camera("--link", tmp_path / "dice", *flags)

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


def test_the_tower_is_told_while_there_is_no_camera(webcam, throw, cable, monkeypatch, tmp_path):
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    webcam([], throw, flags=["--port", cable[0]])
    words = [line.split()[0] for line in os.read(cable[1], 4000).decode().splitlines()]
    assert words[:7] == ["TROUBLE"] * service.REMINDERS + ["READY", "ROLL", "TROUBLE"]


def test_the_service_offers_its_port_before_it_loads_opencv(tmp_path):
    code = (
        "import os, sys; from firmware import cli; from firmware.camera import service\n"
        "def look(source):\n"
        "    print(os.path.exists(sys.argv[1]), {'cv2', 'numpy'} & set(sys.modules)); sys.exit()\n"
        "service.locate = look; cli.main(['camera', '--config', os.devnull, '--link', sys.argv[1]])"
    )
    env = os.environ | {"RUNTIME_DIRECTORY": str(tmp_path)}
    command = [sys.executable, "-c", code, tmp_path / "dice"]
    assert subprocess.check_output(command, env=env, text=True) == "True set()\n"


@pytest.fixture
def pi(throw, clock, monkeypatch, tmp_path):
    """A Module 3 that shows one throw, until SIGTERM."""
    pictures = film(clock, throw)

    def wait(job, timeout):
        if job is pi.autofocus_cycle.return_value:
            return pi.focuses
        picture = next(pictures, None)
        return terminate() if picture is None else picture

    pi = Mock(wait=wait, sensor_resolution=(4608, 2592), camera_controls={"LensPosition": ()})
    library = SimpleNamespace(
        Picamera2=Mock(return_value=pi), __spec__=ModuleSpec("picamera2", None)
    )
    pi.library = library
    monkeypatch.setitem(sys.modules, "picamera2", library)
    monkeypatch.setattr(health, "VIDEO_DEVICES", tmp_path)
    return pi


def test_a_pi_camera_is_found_focused_read_whole_and_closed(camera, pi, tmp_path, capsys):
    assert camera("--link", tmp_path / "dice") == 0
    assert capsys.readouterr().out == "ROLL 3 6\n"
    (main,), others = pi.create_video_configuration.call_args
    assert (main["size"], others["raw"]["size"]) == ((848, 480), (2304, 1296))
    assert (pi.autofocus_cycle.call_count, pi.set_controls.call_count) == (1, 0)
    pi.close.assert_called_once()


def test_over_a_plain_tray_the_lens_is_set_for_the_arm(camera, pi, tmp_path):
    pi.focuses = False
    camera("--link", tmp_path / "dice")
    (controls,), _ = pi.set_controls.call_args
    millimetres = sizes()["camera_height"] - 30
    assert controls == {"AfMode": 0, "LensPosition": pytest.approx(1000 / millimetres)}


def test_a_fixed_lens_is_left_alone(camera, pi, tmp_path):
    pi.sensor_resolution, pi.camera_controls = (3280, 2464), {}
    camera("--link", tmp_path / "dice")
    assert pi.create_video_configuration.call_args.args[0]["size"] == (640, 480)
    assert not pi.autofocus_cycle.called and not pi.set_controls.called


@pytest.mark.parametrize("call", ["global_camera_info", "configure", "start", "capture_array"])
def test_a_call_that_hangs_is_a_named_fault(camera, pi, cable, call, monkeypatch, tmp_path):
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    monkeypatch.setattr(limits, "LIMIT", 0.2)
    free = threading.Event()
    for owner in (pi, pi.library.Picamera2):
        getattr(owner, call).side_effect = lambda *given, **named: free.wait(10)
    with pytest.raises(Failure, match="stopped answering"):
        camera("--port", cable[0])
    free.set()
    assert os.read(cable[1], 300).startswith(b"TROUBLE The camera has stopped answering")
