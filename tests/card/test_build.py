"""`make card` refuses a wrong base before it asks for root. `make virtual-pi` tries a right one."""

import gzip
import lzma
import os
import re
import subprocess
from pathlib import Path

import pytest

from firmware.settings import load_settings

CHECKOUT = Path(__file__).parents[2]
BUILD = CHECKOUT / "tools/card/build.sh"
DPKG = "Package: dpkg\nArchitecture: arm64\n\n"
LITE = {
    "etc/rpi-issue": "Raspberry Pi reference 2025-10-01\n",
    "etc/shadow": "root:*:20000::::::\npi:!:20000::::::\n",
    "etc/machine-id": "uninitialized\n",
    "usr/lib/os-release": 'PRETTY_NAME="Debian GNU/Linux 13 (trixie)"\n',
    "var/lib/dpkg/status": DPKG,
    "boot/config.txt": "dtparam=audio=on\n",
}


@pytest.fixture
def base(need, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:/usr/sbin")

    def make(changes):
        for name, text in (LITE | changes).items():
            if text is not None:
                (file := tmp_path / "root" / name).parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text)
        (image := tmp_path / "my base.img").touch()
        os.truncate(image, 6 << 20)
        table = b"2048,4096,c\n6144,,83\n"
        subprocess.run([need("sfdisk"), "--quiet", image], input=table, check=True)
        for program, *arguments in (
            ["mformat", "-i", f"{image}@@1M", "-T", "4096"],
            ["mcopy", "-i", f"{image}@@1M", *(tmp_path / "root/boot").iterdir(), "::"],
            ["mke2fs", "-qF", "-E", f"offset={3 << 20}", "-d", tmp_path / "root", image, "3M"],
        ):
            subprocess.run([need(program), *arguments], check=True, capture_output=True)
        return image

    return make


def refusal(base):
    out = base.parent / "dist"
    done = subprocess.run([BUILD, base, out / "card.img"], capture_output=True, text=True)
    assert done.returncode == 2 and str(base) in done.stderr, done.stderr
    assert not list(out.glob("*"))
    return done.stderr


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"etc/rpi-issue": None, "usr/lib/os-release": 'PRETTY_NAME="Ubuntu 24"'}, "Ubuntu 24"),
        ({"usr/lib/os-release": 'PRETTY_NAME="Debian 11 (bullseye)"\n'}, "bullseye"),
        ({"var/lib/dpkg/status": DPKG.replace("arm64", "armhf")}, "32-bit"),
        ({"var/lib/dpkg/status": DPKG + DPKG.replace("dpkg", "lightdm")}, "desktop"),
        ({"etc/towerkeeper/extras": "keypad"}, "Towerkeeper already"),
        ({"etc/shadow": "pi:$y$j9T$salt$hash:20000::::::\n"}, "password"),
        ({"etc/machine-id": "0123456789abcdef" * 2}, "booted"),
        ({"boot/userconf.txt": "me:hash"}, "a user, SSH or Wi-Fi"),
        ({"boot/ssh": ""}, "a user, SSH or Wi-Fi"),
    ],
)
def test_a_wrong_system_is_refused_by_name(base, changes, said):
    assert said in refusal(base(changes))


@pytest.mark.parametrize("pack", [lambda raw: lzma.compress(raw, preset=0), gzip.compress])
def test_a_packed_base_is_read_whatever_its_name_and_half_of_one_is_refused(base, pack):
    image = base({"etc/machine-id": "0" * 32})
    image.write_bytes(packed := pack(image.read_bytes()))
    assert "booted" in refusal(image)
    image.write_bytes(packed[: len(packed) // 2])
    assert "cannot be unpacked" in refusal(image)


def test_what_is_no_whole_image_is_refused(base):
    image = base({})
    os.truncate(image, 4 << 20)
    assert "cut short" in refusal(image)
    image.write_text("<html>404</html>")
    assert "no image of a Raspberry Pi's card" in refusal(image)
    image.unlink()
    assert "no such file" in refusal(image)


def test_a_card_begins_as_a_pad_and_a_speaker(tmp_path):
    edit = re.search(r"sed '(.*)' config.toml", BUILD.read_text())[1]
    text = subprocess.check_output(["sed", edit, CHECKOUT / "systemd/config.toml"])
    (tmp_path / "config.toml").write_bytes(text)
    found = load_settings(tmp_path / "config.toml")
    assert (found.keys.fitted, found.display.fitted, found.hand.fitted) == (False, False, False)
    assert found.keypad.device == "auto"
