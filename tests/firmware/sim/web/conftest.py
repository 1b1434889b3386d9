import json
import subprocess
from contextlib import ExitStack
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from tests.commands import start


class Served:
    """`sim --web` in a process of its own, as a user starts it."""

    def __init__(self, *flags, **how):
        self.process = start(
            "sim", "--web", "--no-browser", *flags,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **how,
        )  # fmt: skip
        self.url = self.process.stdout.readline().strip()
        self.port = urlsplit(self.url).port

    def request(self, method, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        reply = connection.getresponse()
        reply.body = reply.read()
        connection.close()
        return reply

    def scene(self, after=""):
        return json.loads(self.request("GET", f"/state?after={after}").body)

    def do(self, until=None, **request):
        """By default, until the tower has taken one more input."""
        scene = self.scene()
        inputs = scene["inputs"]
        reply = self.request("POST", "/do", json.dumps(request), Content_Type="application/json")
        assert reply.status == 200
        while not (until(scene) if until else scene["inputs"] > inputs):
            before, scene = scene, self.scene(scene["version"])
            assert scene != before, "nothing more happens"
        return scene

    def stop(self):
        if self.process.returncode is None:
            self.process.terminate()
            assert "Traceback" not in self.process.communicate(timeout=60)[1]
            assert self.process.returncode == 0


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as running:

        def switch_on(*flags, port=0, **how):
            served = Served("--port", port, "--seed", 1, "--state-dir", tmp_path, *flags, **how)
            running.callback(served.stop)
            return served

        yield switch_on
