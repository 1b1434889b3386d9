import grp
import os
import pwd
from pathlib import Path

import pytest

from drivers.part import denied


@pytest.mark.parametrize(
    ("member", "logged_in_since", "owner", "cure"),
    [
        (False, False, "root", "sudo adduser $USER dialout"),
        (True, False, "root", "Log in again"),
        (True, True, "root", "Run the installer again"),
        (True, True, "towerkeeper", "the command with sudo."),
    ],
)
def test_only_a_stranger_to_the_group_is_told_to_join(
    monkeypatch, member, logged_in_since, owner, cure
):
    members = [pwd.getpwuid(os.getuid()).pw_name] * member
    monkeypatch.setattr(grp, "getgrnam", lambda name: grp.struct_group((name, "", 20, members)))
    monkeypatch.setattr(os, "getgroups", lambda: [20] * logged_in_since)
    monkeypatch.setattr(Path, "owner", lambda path: owner)
    assert cure in denied("/dev/ttyUSB0", "dialout")
