"""The tower starts early in the boot, before some of its parts have appeared."""

from collections.abc import Callable

from drivers.part import Part


class Latecomer:
    """A part that is not at fault for being absent while it may still be on its way."""

    def __init__(self, part: Part, early: Callable[[], bool]) -> None:
        self._part, self._early = part, early
        self._arrived = False

    @property
    def fault(self) -> str | None:
        fault = self._part.fault
        self._arrived |= not fault
        return fault if self._arrived or not self._early() else None

    def check(self) -> None:
        self._part.check()

    def close(self) -> None:
        self._part.close()


def on_arrival(part: Part, act: Callable[[], None]) -> Callable[[], None]:
    """Something to call again and again, which acts once: when a part that was absent works."""
    absent = bool(part.fault)

    def look() -> None:
        nonlocal absent
        if absent and not part.fault:
            absent = False
            act()

    return look
