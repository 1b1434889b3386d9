"""agent.py PORT: a shell in the guest. A JSON line comes in, and a status and output go out."""

import json
import subprocess
import sys
from pathlib import Path

# Latin-1 carries any bytes through JSON.
with Path(sys.argv[1]).open("r+b", buffering=0) as port:
    port.write(b"[0, null]\n")
    while True:
        line = b""
        while not line.endswith(b"\n"):
            line += port.read(1 << 16)
        command, given = json.loads(line)
        done = subprocess.run(
            ["bash", "-c", command],
            input=given.encode("latin-1"),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        answer = json.dumps([done.returncode, done.stdout.decode("latin-1")]).encode() + b"\n"
        while answer:
            answer = answer[port.write(answer) :]
