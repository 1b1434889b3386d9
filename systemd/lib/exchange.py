"""exchange.py A B: swap two names in one step, or rename A if there is no B.

A plain rename cannot put a link in a folder's place, and Bookworm's mv has no --exchange.
"""

import ctypes
import os
import sys
from pathlib import Path

AT_FDCWD, RENAME_EXCHANGE = -100, 2

if __name__ == "__main__":
    first, second = map(os.fsencode, sys.argv[1:])
    libc = ctypes.CDLL(None, use_errno=True)
    if not os.path.lexists(second):
        Path(sys.argv[1]).rename(sys.argv[2])
    elif libc.renameat2(AT_FDCWD, first, AT_FDCWD, second, RENAME_EXCHANGE):
        sys.exit(f"{sys.argv[2]} cannot be replaced: {os.strerror(ctypes.get_errno())}")
