"""Trials of the installed tower. Each yields what it has seen."""

from array import array
from collections.abc import Iterator
from functools import partial

from tools.virtual_tower import owner
from tools.virtual_tower.machine import Machine, expect, until
from tools.virtual_tower.players import Players

BOARD = "/sys/module/board/parameters"
READER = "/dev/serial/by-id/usb-QEMU_QEMU_USB_SERIAL_dice-if00-port0"
AIM = 0.6  # of the whole boot, for the first prompt
# What a Pi's first boots have, at its worst: it holds up all ordinary services.
CLOUD_INIT = """[Unit]
DefaultDependencies=no
After=systemd-remount-fs.service
Before=sysinit.target network-pre.target
[Service]
Type=oneshot
ExecStart=sleep 30
[Install]
WantedBy=sysinit.target
"""


def boot(machine: Machine) -> Iterator[str]:
    with Players(machine) as players:
        machine.run("sync")
        machine.switch_on()
        owner.await_tower(machine)
        players.see_display()
    sign, prompt, whole = _boot_times(machine)
    expect(sign < prompt < whole, f"the prompt comes at {prompt:.1f} s of {whole:.1f}")
    yield f"sign of life at {sign:.1f} s, {_share(prompt, whole)}"
    until(lambda: _spoken(machine.sound) > 2, "the first prompt to be spoken")
    expect("working again" not in owner.log(machine), owner.log(machine))
    yield "the speaker, which comes later, says that prompt; no fault is announced"
    machine.run("cat >/etc/systemd/system/cloud-init.service", CLOUD_INIT)
    machine.run("systemctl enable cloud-init && sync")
    machine.switch_on()
    _sign, later, whole = _boot_times(machine)
    expect(later < prompt + 5, f"behind cloud-init, the prompt comes at {later:.1f} s")
    yield f"with a stand-in for cloud-init that holds up the boot for 30 s: {_share(later, whole)}"


def _share(prompt: float, whole: float) -> str:
    """Like the benchmarks' figures, one that misses its aim says so, and stops nothing."""
    verdict = "ok" if prompt <= AIM * whole else "MISSED"
    share = f"{prompt / whole:.0%}, at most {AIM:.0%}: {verdict}"
    return f"first prompt at {prompt:.1f} s of {whole:.1f}: {share}"


def _boot_times(machine: Machine) -> tuple[float, float, float]:
    """From the kernel's start: the first picture, the second, and the end of systemd's work."""
    sign, prompt = map(int, machine.run(f"cat {BOARD}/lit_at {BOARD}/redrawn_at").split())
    return (
        sign / 1e3,
        prompt / 1e3,
        int(owner.service(machine, "FinishTimestampMonotonic", "")) / 1e6,
    )


def _spoken(sound: bytes) -> float:
    """Roughly the seconds that were not silent."""
    samples = array("h", sound[: len(sound) // 4 * 4])
    tenths = (samples[at : at + 8820] for at in range(0, len(samples), 8820))
    return sum(max(tenth) > 100 for tenth in tenths) / 10


def game(machine: Machine) -> Iterator[str]:
    machine.run(
        f'sed -i \'0,/^port = ""/s||port = "{READER}"|\' /etc/towerkeeper/config.toml; sync'
    )
    _plug_reader(machine)
    with Players(machine) as players:
        yield from _worn_keys(players)
        players.play(8, reader=True)
        yield from _parts_pulled(machine, players)
        for _cut in range(2):
            players.play(5, reader=True)
            _cut_in_play(machine, players)
        yield "two power cuts in play: no move is lost"
        players.play(None, reader=True)
        players.see_hand()
        players.see_store()
        expect((seconds := _spoken(machine.sound)) > 5, "it hardly spoke")
        expect("Traceback" not in (log := machine.run("journalctl -u towerkeeper")), log)
        yield (
            f"a whole game, {players.inputs} inputs by keys and reader: display, hand and store "
            f"match the twin's, with {seconds:.0f} s of sound since the last cut"
        )


def _plug_reader(machine: Machine) -> None:
    machine.plug_reader()
    until(lambda: machine.attempt(f"test -e {READER}")[0] == 0, "the reader's port", pause=1)
    machine.run("sleep 6")  # the tower finds it, and takes its first lines for boot talk


def _worn_keys(players: Players) -> Iterator[str]:
    players.work_switch("6", 0.2, 100)
    players.work_switch("3", 30, 55, 30, 100)
    players.work_switch("5", 30, 100)
    players.twin.press("3", "5")
    players.see_store()
    while not players.twin.tower.navigator.shown.screen.throw:
        players.play(1)
    players.work_switch("4", 40, 85, 40, 100)
    players.twin.press("4", "4")
    players.see_store()
    yield "a 0.2 ms spike plays nothing, a switch that opens for 55 ms once, a quick double twice"


def _parts_pulled(machine: Machine, players: Players) -> Iterator[str]:
    wires = f"echo {{}} >{BOARD}/plugged"
    for name, pull, put_back in (
        ("display", partial(machine.run, wires.format(0)), partial(machine.run, wires.format(1))),
        ("reader", partial(machine.pull, "reader"), partial(_plug_reader, machine)),
        ("voice", partial(machine.pull, "speaker"), machine.plug_speaker),
    ):
        pull()
        players.play(2, watch=False)
        owner.await_log(machine, f"{name}: ")
        status, found = owner.doctor(machine)
        expect(status == 1 and found[name].startswith("FAIL"), str(found))
        put_back()
        owner.await_log(machine, f"{name}: working again")
        players.play(1, watch=False)
        players.play(2, reader=True)
        yield f"{name} pulled out and put back: play goes on, and doctor names the fault meanwhile"


def _cut_in_play(machine: Machine, players: Players) -> None:
    machine.switch_on()
    _plug_reader(machine)
    players.restart_twin()
    players.see_display()
    players.see_store()


def rest(machine: Machine) -> Iterator[str]:
    with Players(machine) as players:
        players.play(2)
        rate = _wake_ups(machine, settle=100, watch=60)
        expect(rate <= 2, seen := f"at rest in a game: {rate:.1f} wake-ups a second")
        yield seen
        machine.run(
            "cd /etc/systemd/system/towerkeeper.service.d && cat >pins.conf && "
            "systemctl daemon-reload && systemctl restart towerkeeper",
            "[Service]\nEnvironment=GPIOZERO_PIN_FACTORY=lgpio\n",
        )
        players.restart_twin()
        players.play(4)
        expect("lgpio" in owner.doctor(machine)[1]["keys"], "lgpio was not chosen")
        yield f"lgpio plays too, at {_wake_ups(machine, settle=15, watch=5):.0f} wake-ups a second"


def _wake_ups(machine: Machine, settle: int, watch: int) -> float:
    """How often any thread of the service, or of its children, went to sleep."""
    threads = "$(cat /sys/fs/cgroup/system.slice/towerkeeper.service/cgroup.threads)"
    each = f"for id in {threads}; do grep ^voluntary /proc/$id/status; done"
    count = each + " | awk '{n += $2} END {print n}'"
    before, after = map(
        int, machine.run(f"sleep {settle}; {count}; sleep {watch}; {count}").split()
    )
    expect(after >= before, "it was not at rest: a thread has ended")
    return (after - before) / watch
