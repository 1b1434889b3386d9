from argparse import Namespace

import pytest
import smbus2

from firmware.commands import run
from firmware.commands.start import start
from firmware.host import systemd
from tests.fakes.panel import FakePanel


@pytest.mark.parametrize(
    ("booting", "settings", "lit"),
    [
        (True, "", True),
        (True, "language = 3", True),
        (True, "fitted = false", False),
        (False, "", False),
    ],
)
def test_at_boot_the_display_is_lit_before_the_tower_runs(
    monkeypatch, tmp_path, booting, settings, lit
):
    panel, seen = FakePanel("sh1106", address=0x3D), []
    before, within = (settings, "") if "language" in settings else ("", settings)
    (config := tmp_path / "config.toml").write_text(
        f'{before}\n[display]\ntype = "sh1106"\naddress = 0x3D\n{within}'
    )
    monkeypatch.setattr(smbus2, "SMBus", lambda number: panel)
    monkeypatch.setattr(systemd, "booting", lambda: booting)
    monkeypatch.setattr(run, "run", lambda args: seen.append(panel.frame))
    monkeypatch.setattr(systemd, "log_where_killed", lambda: seen.append(b"watched"))
    start(Namespace(config=config, state_dir=tmp_path))
    assert seen.pop(0) == b"watched"
    assert [bool(frame and any(frame)) for frame in seen] == [lit]
