"""HTTP for the page. Only this computer can connect, and only the page itself may ask."""

import json
import logging
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any

from firmware.sim.web.icons import icon_paths
from firmware.sim.web.stage import Stage

log = logging.getLogger(__name__)

ADDRESS = "127.0.0.1"
MAX_BODY = 256
PAGE = Path(__file__).with_name("page")
JSON = "application/json"
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
FILES = {f"/{file.name}": file for file in PAGE.iterdir() if file.suffix in TYPES}
FILES["/"] = FILES["/index.html"]
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Server(ThreadingTCPServer):
    """Takes its port at once, so that a busy one is known before a game is touched."""

    stage: Stage
    allow_reuse_address = daemon_threads = True
    request_queue_size = 32

    def __init__(self, port: int) -> None:
        super().__init__((ADDRESS, port), Handler)
        port = self.server_address[1]
        self.url = f"http://{ADDRESS}:{port}/"
        # A browser leaves out port 80.
        self.hosts = {f"{name}:{port}".removesuffix(":80") for name in (ADDRESS, "localhost")}

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A page that is closed or reloaded leaves its requests hanging.
        if not isinstance(sys.exception(), OSError):
            log.exception("A request failed. Please report this.")


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 10

    def do_GET(self) -> None:
        if not self._from_the_page():
            return
        stage = self.server.stage
        path, _mark, query = self.path.partition("?")
        if path in FILES:
            self._send(FILES[path].read_bytes(), TYPES[FILES[path].suffix])
        elif path == "/icons":
            self._send(json.dumps(icon_paths()).encode(), JSON)
        elif path == "/style" and (game := query.removeprefix("game=")) in stage.styles:
            self._send(stage.styles[game], TYPES[".css"])
        elif path == "/state":
            self._send(stage.look(after=query.removeprefix("after=")), JSON)
        elif path == "/sound" and (wav := stage.voice.wav(query.removeprefix("clip="))):
            self._send(wav, "audio/wav")
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        if not self._from_the_page():
            return
        length = self.headers.get("Content-Length", "")
        if self.path != "/do":
            self.send_error(HTTPStatus.NOT_FOUND)
        elif self.headers.get_content_type() != JSON:
            self.send_error(HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
        elif not length.isdecimal():
            self.send_error(HTTPStatus.LENGTH_REQUIRED)
        elif len(length) > 9 or int(length) > MAX_BODY:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        else:
            self._do(self.rfile.read(int(length)))

    def _do(self, body: bytes) -> None:
        try:
            self.server.stage.ask(json.loads(body))
        except ValueError:
            self.send_error(HTTPStatus.BAD_REQUEST)
        else:
            self._send(b"{}", JSON)

    def _from_the_page(self) -> bool:
        """Another site can reach a port on this computer, even under a name of its own."""
        hosts = [host.lower() for host in self.headers.get_all("Host", [])]
        own = len(hosts) == 1 and hosts[0] in self.server.hosts
        if own and all(o == f"http://{hosts[0]}" for o in self.headers.get_all("Origin", [])):
            return True
        self.send_error(HTTPStatus.FORBIDDEN, explain=f"Open {self.server.url}")
        return False

    def _send(self, content: bytes, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        for name, value in {**HEADERS, "Content-Type": kind}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are no news."""
