"""Watch the tray until stopped, and outlast a camera that is pulled out.

The tower starts at the same time and looks for the port, so that comes first, and OpenCV later.
"""

import os
import signal
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from drivers.reader.readings import MAX_LINE, READY, TROUBLE
from firmware.camera.health import load_opencv, locate, port_trouble
from firmware.camera.limits import Stuck
from firmware.camera.outlets import Cable, Outlet, Terminal
from firmware.host.errors import BadInput, Failure
from firmware.settings import CameraSettings

RETRY = 2  # seconds
REMINDERS = 4  # of the trouble in that time, for a tower that has only just opened the port


class Service:
    """Joins a camera to a port, and tells the tower whenever it cannot see."""

    def __init__(self, camera: CameraSettings) -> None:
        self._camera = camera
        self._told = self._trouble = ""
        # At a terminal a missing part ends the command. Under systemd, which sets this variable,
        # or once the camera has worked, it is waited for.
        self._patient = "RUNTIME_DIRECTORY" in os.environ

    def run(self) -> None:
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            if not self._patient:
                load_opencv()
                locate(self._camera.source)
            with suppress(KeyboardInterrupt), closing(self._outlet()) as outlet:
                self._keep_watching(outlet)
        finally:
            signal.signal(signal.SIGTERM, before)

    def _keep_watching(self, outlet: Outlet) -> None:
        while True:
            try:
                return self._watch(locate(self._camera.source), outlet)
            except Failure as error:
                self._trouble = f"{TROUBLE}{error}"[:MAX_LINE]
                if isinstance(error, BadInput | Stuck) or not self._patient:
                    outlet.signal(self._trouble)
                    raise
                self._tell(str(error))
            for _ in range(REMINDERS):
                outlet.tidy()
                outlet.signal(self._trouble)
                time.sleep(RETRY / REMINDERS)

    def _watch(self, source: str, outlet: Outlet) -> None:
        load_opencv()
        from firmware.camera import sources
        from firmware.camera.pictures import cut_out
        from firmware.camera.reading import Eye
        from firmware.camera.watcher import Watcher

        watcher = Watcher(Eye().read)  # a new one, since dice thrown unseen are old by now
        with closing(sources.frames(source)) as frames:
            for count, (picture, now) in enumerate(frames):
                if not count:
                    self._begin(source, outlet)
                outlet.tidy()
                if line := watcher.see(cut_out(picture, self._camera.tray), now):
                    outlet.send(line)
                    print(line, flush=True)

    def _begin(self, source: str, outlet: Outlet) -> None:
        if self._trouble:
            outlet.signal(READY)
        self._patient, self._trouble = True, ""
        self._tell(f"Watching the tray through {source}.")

    def _outlet(self) -> Outlet:
        if not self._camera.port:
            return self._terminal()
        cable = Cable(self._camera.port, self._camera.baud, self._tell)
        if not cable.connect():
            if not self._patient:
                raise Failure(port_trouble(self._camera.port))
            self._tell(port_trouble(self._camera.port))
        return cable

    def _terminal(self) -> Terminal:
        link = Path(self._camera.link or CameraSettings().link).absolute()
        if link == Path(CameraSettings().link) and not _may_make(link):
            folder = os.environ.get("XDG_RUNTIME_DIR") or Path.home() / ".cache"
            self._tell(f"{link.parent} is for the service, so the port has another name.")
            link = Path(folder, link.parent.name, link.name)
        try:
            terminal = Terminal(link, self._tell)
        except OSError as error:
            raise Failure(
                f"Cannot make {link} ({error.strerror}). Give --link another place."
            ) from None
        self._tell(f'Rolls go to {link}. The tower needs port = "{link}" under [reader].')
        return terminal

    def _tell(self, news: str) -> None:
        if news != self._told:
            self._told = news
            print(news, file=sys.stderr, flush=True)


def _may_make(link: Path) -> bool:
    return os.access(next(folder for folder in link.parents if folder.exists()), os.W_OK)
