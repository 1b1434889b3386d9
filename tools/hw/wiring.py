"""Every wire of the standard build, from the pin map that the drivers use."""

from typing import NamedTuple

from hw.pins import (
    DC_PIN,
    HEADER,
    I2C_PINS,
    I2S_PINS,
    KEY_PINS,
    RESET_PIN,
    SERVO_PIN,
    SPI_PINS,
    header_pin,
)

KEY_NAMES = {name: str(n) if n <= 6 else name for n, name in enumerate(KEY_PINS, 1)}


class Wire(NamedTuple):
    part: str
    terminal: str
    pin: int


class Branch(NamedTuple):
    """One pair of wires from the power jack."""

    load: str
    through: str


WIRES = (
    Wire("Display", "VCC", 1),
    Wire("Display", "GND", 9),
    *(Wire("Display", line, header_pin(gpio)) for line, gpio in I2C_PINS.items()),
    *(Wire("Keys", KEY_NAMES[key], header_pin(gpio)) for key, gpio in KEY_PINS.items()),
    Wire("Keys", "common", 20),
    Wire("Servo", "signal, through 470 Ω", header_pin(SERVO_PIN)),
    Wire("Servo", "ground", 34),
    *(Wire("Amplifier", line, header_pin(gpio)) for line, gpio in I2S_PINS.items()),
    Wire("Amplifier", "GND", 39),
)

# In place of the display's last two wires.
SPI_WIRES = (
    Wire("Display", "SCK, CLK or D0", header_pin(SPI_PINS["SCLK"])),
    Wire("Display", "SDA, DIN or D1", header_pin(SPI_PINS["MOSI"])),
    Wire("Display", "RES", header_pin(RESET_PIN)),
    Wire("Display", "DC", header_pin(DC_PIN)),
    Wire("Display", "CS", header_pin(SPI_PINS["CS"])),
)

BRANCHES = (
    Branch("Pi", "a USB plug, into its power socket"),
    Branch("Servo", "a 1.1 A polyfuse in +, then 1000 µF across + and −"),
    Branch("Amplifier", "VIN and GND"),
)

PAGE = """\
# Wiring

Made from `hw/pins.py` by `python -m tools.hw`. [The build guide](../docs/build.md) gives the order.

![The header and the power wiring](wiring.svg)

## The header

Pin 1 has the square pad, at the end nearest the SD card. Even pins lie along the board's edge.
Settings name pins by their GPIO number.

| part | terminal | header pin | which is |
|---|---|---|---|
{wires}

Each key joins its pin to the common wire, and needs no resistor. The amplifier is the optional
MAX98357A: its speaker goes to its own + and −, never to ground. A USB speaker needs no wires.

## A seven-pin display

It speaks SPI. VCC and GND are as above, and these take the place of SDA and SCL:

| part | terminal | header pin | which is |
|---|---|---|---|
{spi}

## Power

One 5 V supply feeds the jack. Each load has its own pair of wires from there, so that the servo's
current never crosses the Pi. Nothing goes to the header's 5 V pins.

| load | + and − from the jack go to |
|---|---|
{branches}

A servo's red wire is +, its brown or black one is ground, and its orange or white one the signal.
The capacitor's striped leg goes to −.
"""


def carries(pin: int) -> str:
    what = HEADER[pin - 1]
    return what if isinstance(what, str) else f"GPIO{what}"


def table() -> str:
    branches = "\n".join(f"| {branch.load} | {branch.through} |" for branch in BRANCHES)
    return PAGE.format(wires=_rows(WIRES), spi=_rows(SPI_WIRES), branches=branches)


def _rows(wires: tuple[Wire, ...]) -> str:
    return "\n".join(f"| {w.part} | {w.terminal} | {w.pin} | {carries(w.pin)} |" for w in wires)
