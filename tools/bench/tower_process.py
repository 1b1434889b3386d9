"""`towerkeeper run` with a panel that is always there. It imports nothing that `run` does not."""

import gc
import sys
from functools import partial
from pathlib import Path
from typing import Any


class CountingBus:
    """An SMBus with a panel that takes whatever it is sent."""

    sent = 0

    def write_i2c_block_data(self, address: int, control: int, data: bytes) -> None:
        self.sent += 2 + len(data)

    def i2c_rdwr(self, message: Any) -> None:
        self.sent += 1 + len(message)

    def read_byte(self, address: int) -> int:
        return 0x03

    def close(self) -> None:
        pass


if __name__ == "__main__":
    from firmware import cli

    gc.disable()  # as `run` has by the time that it imports the parts
    from firmware.runtime import parts

    parts.real_parts = partial(parts.real_parts, i2c_bus=CountingBus(), pwm_sysfs=Path(sys.argv[1]))
    sys.exit(cli.main(sys.argv[2:]))
