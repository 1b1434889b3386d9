"""An OLED module on an SMBus, which decodes the bytes that it is sent back into a picture."""

import errno
import random

# How many bytes follow each command, from the data sheets.
SHARED = {0x81: 1, 0xA8: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
ARGUMENTS = {"sh1106": SHARED, "ssd1306": SHARED | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}}
ARGUMENTS["ssd1309"] = ARGUMENTS["ssd1306"]


class FakePanel:
    """`status` is "true", "unreadable", or a byte that the module always answers."""

    def __init__(self, kind="ssd1306", address=0x3C, status="true"):
        self.kind, self.address, self.status = kind, address, status
        self.margin = 2 if kind == "sh1106" else 0
        self.sent = 0  # bytes on the bus, addresses included
        self.fail_after = None  # transfers until the wire falls out
        self.plug()

    def plug(self):
        """Power comes back: dark, with the controller's own defaults and noise in its memory."""
        noise = random.Random(1)
        self.memory = [bytearray(noise.randbytes(128 + 2 * self.margin)) for _ in range(8)]
        self.plugged, self.fail_after = True, None
        self.on = self.mirrored = self.flipped = self.horizontal = False
        self.pump = self.kind != "ssd1306"
        self.contrast, self.precharge, self.vcomh = 0x7F, 0x22, 0x20
        self.after_data = False
        self.page = self.column = 0
        self.columns, self.pages = (0, 127), (0, 7)

    def unplug(self):
        self.plugged = False

    @property
    def frame(self):
        """What somebody in front of it sees, in page order; None while it is dark."""
        if not (self.plugged and self.on and self.pump):
            return None
        assert self.mirrored and self.flipped, "modules are mounted for both remaps"
        return b"".join(row[self.margin : self.margin + 128] for row in self.memory)

    def write_i2c_block_data(self, address, control, data):
        assert len(data) <= 32
        self.receive(address, control, data)

    def i2c_rdwr(self, message):
        control, *data = bytes(message)
        self.receive(message.addr, control, data)

    def read_byte(self, address):
        self._transfer(address, 2)
        if self.status == "unreadable":
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        if self.kind == "sh1106" and self.after_data:
            return self.memory[self.page][self.column % 132]
        return (0x03 if self.on else 0x43) if self.status == "true" else self.status

    def close(self):
        pass

    def _transfer(self, address, size):
        if self.fail_after is not None:
            self.fail_after -= 1
            self.plugged = self.fail_after >= 0
        if not self.plugged or address != self.address:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        self.sent += size

    def receive(self, address, control, data):
        self._transfer(address, 2 + len(data))
        self.after_data = control == 0x40
        stream = iter(data)
        for byte in stream:
            if control == 0x40:
                self._store(byte)
            else:
                self._obey(byte, [next(stream) for _ in range(ARGUMENTS[self.kind].get(byte, 0))])

    def _obey(self, command, arguments):
        match command, arguments:
            case ((0xAE | 0xAF), _):
                self.on = command == 0xAF
            case 0xA1, _:
                self.mirrored = True
            case 0xC8, _:
                self.flipped = True
            case 0x81, [level]:
                self.contrast = level
            case 0xD9, [periods]:
                self.precharge = periods
            case 0xDB, [level]:
                self.vcomh = level
            case 0x8D, [mode]:
                self.pump = mode == 0x14
            case 0x20, [mode]:
                self.horizontal = mode == 0
            case 0x21, [first, last] if self.horizontal:
                self.columns, self.column = (first, last), first
            case 0x22, [first, last] if self.horizontal:
                self.pages, self.page = (first, last), first
            case _ if not self.horizontal:
                self._address_page(command)

    def _address_page(self, command):
        if 0xB0 <= command <= 0xB7:
            self.page = command - 0xB0
        elif command < 0x10:
            self.column = self.column & 0xF0 | command
        elif command < 0x20:
            self.column = self.column & 0x0F | (command & 0x0F) << 4

    def _store(self, byte):
        row = self.memory[self.page]
        row[self.column % len(row)] = byte
        self.column += 1
        if self.horizontal and self.column > self.columns[1]:
            self.column = self.columns[0]
            self.page = self.page + 1 if self.page < self.pages[1] else self.pages[0]
