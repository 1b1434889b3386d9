from pathlib import Path

from firmware.picture.names import warn_of_missing_letters


def test_only_a_name_that_cannot_be_drawn_is_warned_of(caplog):
    warn_of_missing_letters(Path("own.toml"), ["Zoë", "Chloé d’Œuf", "Nguyễn", "Nguyễn", "Пётр"])
    assert [message.split(", and ")[0] for message in caplog.messages] == [
        "own.toml: the display has no ễ",
        "own.toml: the display has no П, ё, т, р",
    ]
