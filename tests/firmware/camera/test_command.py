import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from firmware.camera import command
from firmware.camera.aiming import GREEN
from firmware.host.errors import BadInput, Failure


@pytest.fixture
def photo(tmp_path, throw):
    path = tmp_path / "dés 1.png"
    cv2.imencode(".png", throw[-1])[1].tofile(path)
    return path


def test_importing_the_command_is_light():
    code = "import sys, firmware.camera.command; print({'cv2', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_without_opencv_it_says_what_to_install(camera, monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    with pytest.raises(Failure, match="python3-opencv"):
        camera()


@pytest.mark.parametrize("mode", ["L", "RGBA", "P", "CMYK", "I;16"])
def test_photographs_however_they_are_saved(camera, photo, capsys, mode):
    path = photo.with_suffix(".jpg" if mode == "CMYK" else ".png")
    with Image.open(photo) as image:
        deep = Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257)
        (deep if mode == "I;16" else image.quantize() if mode == "P" else image.convert(mode)).save(
            path
        )
    assert camera("--photos", path) == 0
    assert capsys.readouterr().out == "ROLL 3 6\n"


def test_bad_files_are_unsure_and_the_others_are_still_read(camera, photo, tmp_path, capsys):
    (tmp_path / "text.jpg").write_text("ROLL 1")
    (tmp_path / "half.png").write_bytes(photo.read_bytes()[:9000])
    bad = [tmp_path / "text.jpg", tmp_path / "half.png", tmp_path / "missing.png", tmp_path]
    assert camera("--photos", *bad, photo) == 2
    out, err = capsys.readouterr()
    assert out.splitlines() == ["UNSURE"] * 4 + ["ROLL 3 6"]
    assert [line.split(": ")[0] for line in err.splitlines()] == list(map(str, bad))


@pytest.mark.parametrize("side", [8000, 12_000, 100_000])
def test_an_enormous_picture_is_refused_by_its_header(camera, photo, capsys, side):
    png = photo.read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    photo.write_bytes(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    assert camera("--photos", photo) == 2
    out, err = capsys.readouterr()
    assert out == "UNSURE\n"
    assert "too large" in err


def test_photographs_are_cut_to_the_flags_tray_but_not_the_settings(camera, photo, capsys):
    camera("--photos", photo, settings="[camera]\ntray = [0, 0, 0.05, 0.05]")
    camera("--photos", photo, "--tray", 0, 0, 0.05, 0.05)
    assert capsys.readouterr().out == "ROLL 3 6\nUNSURE\n"


def test_show_draws_the_reading(camera, photo, tmp_path, capsys):
    assert camera("--photos", photo, "--show", tmp_path / "seen.png") == 0
    assert capsys.readouterr().out == "ROLL 3 6\n"
    assert (cv2.imread(str(tmp_path / "seen.png")) == GREEN).all(2).sum() > 200


def test_show_takes_its_picture_from_the_source(camera, video, tmp_path):
    assert camera("--source", video, "--show", tmp_path / "seen.jpg") == 0
    assert cv2.imread(str(tmp_path / "seen.jpg")).shape == (720, 960, 3)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--tray", 0.5, 0, 0.2, 1], "--tray"),
        (["--tray", "nan", 0, 1, 1], "--tray"),
        (["--baud", 0], "--baud"),
        (["--show", "seen.txt"], r"\.png"),
        (["--show", "a.png", "--photos", "a.png"], "overwrite"),
        (["--show", "a.png", "--photos", "b.png", "c.png"], "one file"),
        (["--source", "no such film.avi"], "no such video"),
    ],
)
def test_bad_flags(camera, flags, words):
    with pytest.raises(BadInput, match=words):
        camera(*flags)


def test_the_settings_that_a_stick_brought_are_obeyed(camera, tmp_path, monkeypatch):
    monkeypatch.setattr(command, "STATE", tmp_path)
    (tmp_path / "settings.toml").write_text('[camera]\nsource = "brought.avi"\n')
    with pytest.raises(Exception, match=r"brought\.avi"):
        camera("--show", tmp_path / "seen.png", settings='[camera]\nsource = "installed.avi"\n')
