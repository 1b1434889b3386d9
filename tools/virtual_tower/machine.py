"""The guest as a thing on the bench: its plug, its sockets, and a shell in it."""

import json
import shutil
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

PATIENCE = 1800  # seconds of the host's, which may be slow and busy
# With -icount the guest's clock follows its instructions, 500 million to the second. So its
# timings do not depend on the host's speed or load.
QEMU = """qemu-system-x86_64 -M q35 -accel tcg -icount shift=1 -cpu qemu64 -m 512 -nic none
    -display none -vga none -no-reboot -kernel ../vmlinuz -initrd ../initrd
    -drive file=card.qcow2,if=virtio -drive file=boot.img,format=raw,if=virtio
    -drive file=../parcel.tar,format=raw,if=virtio,readonly=on
    -serial file:console.log -qmp unix:{sockets}/monitor -device virtio-serial
    -chardev socket,id=agent,path={sockets}/agent -device virtserialport,chardev=agent,name=agent
    -chardev file,id=screen,path=screen.log -device virtserialport,chardev=screen,name=screen
    -device qemu-xhci -audiodev wav,id=air,path=sound.wav -device usb-audio,id=speaker,audiodev=air
"""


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


class Machine:
    """It works on a copy of a card, in bench-NAME. `keep` makes that a card to start from."""

    def __init__(self, folder: Path, card: str, name: str) -> None:
        self.folder, self.bench = folder, folder / f"bench-{name}"
        self._on = ExitStack()
        self._plugs = count()
        shutil.rmtree(self.bench, ignore_errors=True)
        shutil.copytree(folder / card, self.bench)

    def keep(self, card: str) -> None:
        shutil.rmtree(self.folder / card, ignore_errors=True)
        shutil.copytree(self.bench, self.folder / card)

    def boot_file(self, name: str = "config.txt") -> str:
        """As it stands on the card, which is what a power cut would leave."""
        command = ["mtype", "-i", "boot.img", f"::{name}"]
        return subprocess.run(command, cwd=self.bench, capture_output=True, text=True).stdout

    def switch_on(self, *arguments: str) -> None:
        """Cut the power if it is on, and wait for the end of the boot."""
        self.cut_power()
        lines = self.boot_file().splitlines()
        board = (
            f"i2c={'dtparam=i2c_arm=on' in lines:d} pwm={any('overlay=pwm,' in x for x in lines):d}"
        )
        kernel = " ".join(
            ["root=/dev/vda ro console=ttyS0 quiet panic=-1 mitigations=off", board, *arguments]
        )
        self._sockets = Path(self._on.enter_context(TemporaryDirectory()))  # their paths are short
        monitor, agent = self._listen("monitor"), self._listen("agent")
        command = [*QEMU.format(sockets=self._sockets).split(), "-append", kernel]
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

    def begin(self, command: str) -> None:
        """Leave it running, with its output on the `screen`."""
        self.run(
            f"({command}; echo status $?) 2>&1 </dev/null | cat >/dev/virtio-ports/screen 2>&1 &"
        )

    @property
    def screen(self) -> str:
        return (self.bench / "screen.log").read_text(errors="replace")

    @property
    def sound(self) -> bytes:
        """It grows only while something plays."""
        return (self.bench / "sound.wav").read_bytes()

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
