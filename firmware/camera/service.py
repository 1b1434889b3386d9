"""Watch the tray until stopped, and outlast a camera that is pulled out."""

import os
import signal
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from firmware.camera import sources
from firmware.camera.health import locate, port_trouble
from firmware.camera.outlets import Cable, Outlet, Terminal
from firmware.camera.pictures import cut_out
from firmware.camera.reading import Eye
from firmware.camera.watcher import Watcher
from firmware.host.errors import BadInput, Failure
from firmware.settings import CameraSettings

RETRY = 2  # seconds


class Service:
    def __init__(self, camera: CameraSettings) -> None:
        self._camera = camera
        self._eye = Eye()
        self._told = ""
        # At a terminal a missing part ends the command. Under systemd, which sets this variable,
        # or once the camera has worked, it is waited for.
        self._patient = "RUNTIME_DIRECTORY" in os.environ

    def run(self) -> None:
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            if not self._patient:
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
                if isinstance(error, BadInput) or not self._patient:
                    raise
                self._tell(str(error))
            outlet.tidy()
            time.sleep(RETRY)

    def _watch(self, source: str, outlet: Outlet) -> None:
        watcher = Watcher(self._eye.read)  # a new one, since dice thrown unseen are old by now
        with closing(sources.frames(source)) as frames:
            for count, (picture, now) in enumerate(frames):
                if not count:
                    self._patient = True
                    self._tell(f"Watching the tray through {source}.")
                outlet.tidy()
                if line := watcher.see(cut_out(picture, self._camera.tray), now):
                    outlet.send(line)
                    print(line, flush=True)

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
