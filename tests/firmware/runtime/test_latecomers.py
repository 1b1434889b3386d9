from drivers.part import MockPart
from firmware.runtime.latecomers import Latecomer, on_arrival


def absent():
    part = MockPart()
    part.fault = "absent"
    return part


def test_an_absent_part_is_at_fault_only_once_the_boot_is_over():
    booting = [True]
    part = Latecomer(absent(), lambda: bool(booting))
    assert part.fault is None
    booting.clear()
    assert part.fault == "absent"


def test_a_part_that_has_worked_has_no_such_excuse():
    part = Latecomer(real := MockPart(), lambda: True)
    assert part.fault is None
    real.fault = "pulled out"
    assert part.fault == "pulled out"


def test_only_a_late_arrival_is_greeted_and_only_once():
    late, greeted = absent(), []
    looks = [on_arrival(part, lambda p=part: greeted.append(p)) for part in (late, MockPart())]
    counts = []
    for late.fault in ("absent", None, "pulled out", None):
        for look in looks:
            look()
        counts.append(len(greeted))
    assert (counts, greeted) == ([0, 1, 1, 1], [late])
