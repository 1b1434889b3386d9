"""The standard build's pin map, in BCM numbers."""

KEY_PINS = {
    "one": 5,
    "two": 6,
    "three": 13,
    "four": 17,
    "five": 27,
    "six": 22,
    "back": 23,
    "menu": 24,
    "ok": 25,
}

I2C_BUS = 1
I2C_PINS = {"SDA": 2, "SCL": 3}
DISPLAY_ADDRESS = 0x3C

# For a seven-pin display. The kernel holds all five of SPI0's pins, though three are wired.
SPI_PINS = {"SCLK": 11, "MOSI": 10, "CS": 8, "MISO": 9, "CE1": 7}
DC_PIN, RESET_PIN = 16, 26

# GPIO12 is PWM channel 0 on every model.
SERVO_PIN = 12

# Kept free for an I2S amplifier: the analogue jack shares the servo's PWM block.
I2S_PINS = {"BCLK": 18, "LRC": 19, "DIN": 21}

# The 40-pin header from pin 1, two pins a row: a BCM number, or what else the pin carries.
HEADER: tuple[int | str, ...] = (
    *("3.3 V", "5 V", 2, "5 V", 3, "GND", 4, 14, "GND", 15),
    *(17, 18, 27, "GND", 22, 23, "3.3 V", 24, 10, "GND"),
    *(9, 25, 11, 8, "GND", 7, 0, 1, 5, "GND"),
    *(6, 12, 13, "GND", 19, 16, 26, 20, "GND", 21),
)


def header_pin(gpio: int) -> int:
    """The place on the header, 1 to 40, of a BCM pin."""
    return HEADER.index(gpio) + 1
