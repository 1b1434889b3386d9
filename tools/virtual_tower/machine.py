"""The guest as a thing on the bench: its plug, its sockets, and a shell in it."""

import json
import shutil
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from drivers.keys import KEYS
from hw.pins import KEY_PINS

PATIENCE = 1800  # seconds of the host's, which may be slow and busy
# With -icount the guest's clock follows its instructions, 500 million to the second. So its
# timings do not depend on the host's speed or load.
EVERY_QEMU = """-accel tcg -icount shift=1 -nic none -display none -no-reboot
    -qmp unix:{sockets}/monitor -chardev socket,id=agent,path={sockets}/agent
    -audiodev wav,id=air,path=sound.wav -device usb-audio,id=speaker,audiodev=air
"""
PC = """qemu-system-x86_64 -M q35 -cpu qemu64 -m 512 -vga none -kernel ../vmlinuz -initrd ../initrd
    -drive file=card.qcow2,if=virtio -drive file=boot.img,format=raw,if=virtio
    -drive file=../parcel.tar,format=raw,if=virtio,readonly=on
    -serial file:console.log -device virtio-serial -device virtserialport,chardev=agent,name=agent
    -chardev file,id=screen,path=screen.log -device virtserialport,chardev=screen,name=screen
    -device qemu-xhci
"""
PINS = dict(zip(KEYS, KEY_PINS.values(), strict=True))


class Failed(Exception):
    """The tower did not do what it should."""


def expect(holds: object, what: str) -> None:
    if not holds:
        raise Failed(what)


def until(done: Callable[[], object], what: str, patience: float = 300, pause: float = 0.3) -> None:
    deadline = time.monotonic() + patience
    while not done():
        expect(time.monotonic() < deadline, f"waited in vain for {what}")
        time.sleep(pause)


class Machine(ABC):
    """It works on a copy of a card, in bench-NAME. `keep` makes that a card to start from."""

    def __init__(self, folder: Path, card: str, name: str) -> None:
        self.folder, self.bench = folder, folder / f"bench-{name}"
        self._on = ExitStack()
        self._plugs = count()
        shutil.rmtree(self.bench, ignore_errors=True)
        shutil.copytree(folder / card, self.bench)

    @abstractmethod
    def _qemu_for(self, *arguments: str) -> list[str]:
        """The board, as the card's boot partition asks for it. The arguments are the kernel's."""

    @abstractmethod
    def press(self, key: str) -> None: ...

    def keep(self, card: str) -> None:
        shutil.rmtree(self.folder / card, ignore_errors=True)
        shutil.copytree(self.bench, self.folder / card)

    def switch_on(self, *arguments: str) -> None:
        """Cut the power if it is on, and wait for the end of the boot."""
        self.cut_power()
        self._sockets = Path(self._on.enter_context(TemporaryDirectory()))  # their paths are short
        monitor, agent = self._listen("monitor"), self._listen("agent")
        command = [*self._qemu_for(*arguments), *EVERY_QEMU.format(sockets=self._sockets).split()]
        self._qemu = self._on.enter_context(subprocess.Popen(command, cwd=self.bench))
        self._on.callback(self._qemu.kill)
        self._monitor, self._agent = self._accept(monitor), self._accept(agent)
        self._command("qmp_capabilities")
        expect(self._agent.readline(), f"the guest did not boot: see {self.bench}/console.log")
        # USB's drivers are still being loaded when systemd has finished.
        self.attempt("systemctl is-system-running --wait; udevadm settle --timeout=600; sleep 3")

    def cut_power(self) -> None:
        self._on.close()

    @property
    def off(self) -> bool:
        return self._qemu.poll() is not None

    def attempt(self, command: str, given: str = "") -> tuple[int, str]:
        """As root, in the guest: the status, and the output with a character for each byte."""
        self._agent.write(json.dumps([command, given]).encode() + b"\n")
        self._agent.flush()
        expect(answer := self._agent.readline(), f"the guest went off during: {command}")
        status, output = json.loads(answer)
        return status, output

    def run(self, command: str, given: str = "") -> str:
        status, output = self.attempt(command, given)
        expect(status == 0, f"status {status} from: {command}\n{output}")
        return output

    @property
    def spoken(self) -> float:
        """Roughly the seconds that were not silent, since the power came."""
        sound = (self.bench / "sound.wav").read_bytes()
        samples = array("h", sound[: len(sound) // 4 * 4])
        tenths = (samples[at : at + 8820] for at in range(0, len(samples), 8820))
        return sum(max(tenth) > 100 for tenth in tenths) / 10

    def plug_speaker(self) -> None:
        self._command("device_add", driver="usb-audio", id="speaker", audiodev="air")

    def plug_reader(self) -> None:
        name = f"reader{next(self._plugs)}"  # QEMU needs a new one for each plugging
        port = self._listen(name)
        address = {"type": "unix", "data": {"path": str(self._sockets / name)}}
        backend = {"type": "socket", "data": {"addr": address, "server": False}}
        self._command("chardev-add", id=name, backend=backend)
        self._reader = self._accept(port)
        self._command("device_add", driver="usb-serial", id="reader", chardev=name, serial="dice")

    def plug_stick(self, image: Path, locked: bool = False) -> None:
        name = f"stick{next(self._plugs)}"
        file = {"driver": "file", "filename": str(image), "locking": "off"}
        drive = {"driver": "raw", "node-name": name, "file": file, "read-only": locked}
        self._command("blockdev-add", **drive)
        self._command("device_add", driver="usb-storage", id="stick", drive=name, removable=True)

    def pull(self, part: str) -> None:
        self._command("device_del", id=part)

    def send_from_reader(self, line: str) -> None:
        self._reader.write(f"{line}\r\n".encode())
        self._reader.flush()

    def _listen(self, name: str) -> socket.socket:
        door = self._on.enter_context(socket.socket(socket.AF_UNIX))
        door.settimeout(60)
        door.bind(str(self._sockets / name))
        door.listen()
        return door

    def _accept(self, door: socket.socket) -> Any:
        line = self._on.enter_context(door.accept()[0])
        line.settimeout(PATIENCE)
        return self._on.enter_context(line.makefile("rwb"))

    def _command(self, name: str, **arguments: object) -> None:
        self._monitor.write(json.dumps({"execute": name, "arguments": arguments}).encode() + b"\n")
        self._monitor.flush()
        while "return" not in (answer := json.loads(self._monitor.readline())):
            expect("error" not in answer, f"QEMU refuses {name}: {answer}")


class Pc(Machine):
    """With the chips of guest/board.c in place of a Pi's."""

    def _qemu_for(self, *arguments: str) -> list[str]:
        lines = self.boot_file().splitlines()
        i2c, pwm = "dtparam=i2c_arm=on" in lines, any("overlay=pwm," in line for line in lines)
        kernel = "root=/dev/vda ro console=ttyS0 quiet panic=-1 mitigations=off"
        return [*PC.split(), "-append", " ".join([kernel, f"i2c={i2c:d} pwm={pwm:d}", *arguments])]

    def press(self, key: str) -> None:
        self.work_switch(key, 40, 100)

    def work_switch(self, key: str, *milliseconds: float) -> None:
        """Closed for so long, then open, then closed..."""
        times = " ".join(str(round(1000 * each)) for each in milliseconds)
        self.run(f"echo {PINS[key]} {times} >/proc/board/keys")

    def boot_file(self, name: str = "config.txt") -> str:
        """As it stands on the card, which is what a power cut would leave."""
        command = ["mtype", "-i", "boot.img", f"::{name}"]
        return subprocess.run(command, cwd=self.bench, capture_output=True, text=True).stdout

    def begin(self, command: str) -> None:
        """Leave it running, with its output on the `screen`."""
        self.run(
            f"({command}; echo status $?) 2>&1 </dev/null | cat >/dev/virtio-ports/screen 2>&1 &"
        )

    @property
    def screen(self) -> str:
        return (self.bench / "screen.log").read_text(errors="replace")
