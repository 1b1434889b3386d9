import pytest

from firmware.stick.port import Port, Watch


class Owner:
    """Plugs a folder in as a stick, and plays root's part: it unmounts when it is asked to."""

    def __init__(self, tower, folder):
        self._tower = tower
        self.stick = folder / "stick"
        self.stick.mkdir()
        self.mounted = False
        self.port = Port(
            self.stick, folder / "unreadable", folder / "eject", lambda _: self.mounted, self._root
        )
        self.doctor = lambda: "store ok"

    def _root(self, _seconds):
        self.port.request.unlink()
        self.mounted = False

    def switch_on(self, new=None, **how):
        self.player = self._tower(new, **how)
        self.state_dir = self._tower.state_dir
        self.watch = Watch(self.player.loop, self.state_dir, lambda: self.doctor(), self.port)
        return self.player

    def settle(self):
        """Let the work end. Returns what the tower said of it."""
        inputs = self.player.tower.inputs
        for _ in range(3):
            self.watch.look()
            if self.watch.visit:
                self.watch.visit.worker.join(30)
        self.player.answer = self.player.look()
        return self.said if self.player.tower.inputs > inputs else ""

    @property
    def said(self):
        return " ".join(part for part in self.player.tower.said if isinstance(part, str))

    def plug(self):
        self.mounted = True
        return self.settle()

    def do(self, *labels):
        """A whole visit. Returns the last thing that the tower said."""
        self.plug()
        self.player.choose(*labels)
        return self.settle()

    def save(self):
        assert "Saved" in self.do("Save")
        self.player.press("ok")
        return max((self.stick / "Towerkeeper").iterdir())

    def load(self, text=None):
        if text is not None:
            (self.stick / "settings.toml").write_text(text, "utf-8")
        self.plug()
        self.player.press("2", "1")
        return self.settle()


@pytest.fixture
def owner(tower, tmp_path):
    owner = Owner(tower, tmp_path)
    owner.switch_on("spooky players=2")
    return owner
