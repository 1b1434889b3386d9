"""The program in the tower."""

import sys

from firmware.old_names import OldNames

__version__ = "1.1.0"

sys.meta_path.insert(0, OldNames())
