from pathlib import Path

from firmware.picture.names import warn_of_missing_letters


def test_only_a_name_that_cannot_be_drawn_is_warned_of(caplog):
    data = {"a": ["Zoë", "Chloé d’Œuf", "Nguyễn", 7], "b": {"name": "Nguyễn", "label": "Пётр"}}
    warn_of_missing_letters(Path("own.toml"), data)
    assert [message.split(", and ")[0] for message in caplog.messages] == [
        "own.toml: the display has no ễ",
        "own.toml: the display has no П, ё, т, р",
    ]
