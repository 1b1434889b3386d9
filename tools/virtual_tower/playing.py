"""Trials of the installed tower. Each yields what it has seen."""

from collections.abc import Iterator
from functools import partial

from tools.virtual_tower import owner
from tools.virtual_tower.machine import Pc, expect, until
from tools.virtual_tower.players import Players

BOARD = "/sys/module/board/parameters"
READER = "/dev/serial/by-id/usb-QEMU_QEMU_USB_SERIAL_dice-if00-port0"
LEVEL = "name='Audio Output Volume Control Playback Volume'"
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


def boot(machine: Pc) -> Iterator[str]:
    with Players(machine) as players:
        machine.run("sync")
        machine.switch_on()
        owner.await_tower(machine)
        players.see_display()
    start, sign, prompt = _boot_times(machine)
    expect(start < sign < prompt, f"the sign of life comes at {sign:.1f} s")
    yield (
        f"from the service's start, at {start:.1f} s: a sign of life after {sign - start:.1f} s, "
        f"and the first prompt after {prompt - start:.1f} s"
    )
    until(lambda: machine.spoken > 2, "the first prompt to be spoken")
    expect("working again" not in owner.log(machine), owner.log(machine))
    yield "the speaker, which comes later, says that prompt; no fault is announced"
    yield _turned_down(machine)
    machine.run("cat >/etc/systemd/system/cloud-init.service", CLOUD_INIT)
    machine.run("systemctl enable cloud-init && sync")
    machine.switch_on()
    later = _boot_times(machine)[2]
    expect(later < prompt + 5, f"behind cloud-init, the prompt comes at {later:.1f} s")
    yield f"if cloud-init holds up the boot for 30 s, the prompt is {later - prompt:.1f} s later"


def _turned_down(machine: Pc) -> str:
    """As alsa-restore does to a new card, while the tower has it open."""
    before = machine.run(f"amixer cget {LEVEL} | grep ': values'")
    machine.run(f"amixer cset {LEVEL} 100; sleep 4")
    machine.press("menu")
    until(lambda: before in machine.run(f"amixer cget {LEVEL}"), "the level to be raised", pause=2)
    expect("256" in before, f"the speaker's level was left at {before}")
    return "the speaker's level is at its top, and is raised again when the system turns it down"


def _boot_times(machine: Pc) -> tuple[float, float, float]:
    """From the kernel's start: the service's start, the first picture, and the second."""
    sign, prompt = map(int, machine.run(f"cat {BOARD}/lit_at {BOARD}/redrawn_at").split())
    start = int(owner.service(machine, "InactiveExitTimestampMonotonic"))
    return start / 1e6, sign / 1e3, prompt / 1e3


def game(machine: Pc) -> Iterator[str]:
    machine.run(
        f'sed -i \'0,/^port = ""/s||port = "{READER}"|\' /etc/towerkeeper/config.toml; sync'
    )
    _plug_reader(machine)
    with Players(machine, reader=READER) as players:
        yield from _worn_keys(machine, players)
        players.play(8, reader=True)
        yield from _parts_pulled(machine, players)
        for _cut in range(2):
            players.play(5, reader=True)
            _cut_in_play(machine, players)
        yield "two power cuts in play: no move is lost"
        players.play(None, reader=True)
        players.see_hand()
        players.see_store()
        expect((seconds := machine.spoken) > 5, "it hardly spoke")
        expect("Traceback" not in (log := machine.run("journalctl -u towerkeeper")), log)
        yield (
            f"a whole game, {players.inputs} inputs by keys and reader: display, hand and store "
            f"match the twin's, with {seconds:.0f} s of sound since the last cut"
        )


def _plug_reader(machine: Pc) -> None:
    machine.plug_reader()
    until(lambda: machine.attempt(f"test -e {READER}")[0] == 0, "the reader's port", pause=1)
    machine.run("sleep 6")  # the tower finds it, and takes its first lines for boot talk


def _worn_keys(machine: Pc, players: Players) -> Iterator[str]:
    machine.work_switch("6", 0.2, 100)
    machine.work_switch("3", 30, 55, 30, 100)
    machine.work_switch("5", 30, 100)
    players.twin.press("3", "5")
    players.see_store()
    while not players.twin.tower.navigator.shown.screen.throw:
        players.play(1)
    machine.work_switch("4", 40, 85, 40, 100)
    players.twin.press("4", "4")
    players.see_store()
    yield "a 0.2 ms spike plays nothing, a switch that opens for 55 ms once, a quick double twice"


def _parts_pulled(machine: Pc, players: Players) -> Iterator[str]:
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


def _cut_in_play(machine: Pc, players: Players) -> None:
    machine.switch_on()
    _plug_reader(machine)
    players.restart_twin()
    players.see_display()
    players.see_store()


def rest(machine: Pc) -> Iterator[str]:
    with Players(machine) as players:
        players.play(2)
        rate = _wake_ups(machine, settle=100, watch=60)
        expect(rate <= 2, seen := f"at rest in a game: {rate:.1f} wake-ups a second")
        yield seen
        machine.run(
            "apt-get install --yes python3-lgpio </dev/null && "
            "cd /etc/systemd/system/towerkeeper.service.d && cat >pins.conf && "
            "systemctl daemon-reload && systemctl restart towerkeeper",
            "[Service]\nEnvironment=GPIOZERO_PIN_FACTORY=lgpio\n",
        )
        players.restart_twin()
        players.play(4)
        expect("lgpio" in owner.doctor(machine)[1]["keys"], "lgpio was not chosen")
        yield f"lgpio plays too, at {_wake_ups(machine, settle=15, watch=5):.0f} wake-ups a second"


def _wake_ups(machine: Pc, settle: int, watch: int) -> float:
    """How often any thread of the service, or of its children, went to sleep."""
    threads = "$(cat /sys/fs/cgroup/system.slice/towerkeeper.service/cgroup.threads)"
    each = f"for id in {threads}; do grep ^voluntary /proc/$id/status; done"
    count = each + " | awk '{n += $2} END {print n}'"
    before, after = map(
        int, machine.run(f"sleep {settle}; {count}; sleep {watch}; {count}").split()
    )
    expect(after >= before, "it was not at rest: a thread has ended")
    return (after - before) / watch
