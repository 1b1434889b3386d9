import re
import subprocess
import sys
from base64 import b64decode
from pathlib import Path

import pytest

from firmware.sim.web.server import FILES, MAX_BODY
from tests.commands import ROOT, towerkeeper

JSON = {"Content_Type": "application/json"}
NEW = ("--new", "spooky players=2")


def test_it_prints_its_address_first_and_listens_on_loopback_alone(serve):
    served = serve()
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", served.url)
    page = served.request("GET", "/")
    assert b"<title>Towerkeeper" in page.body
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self'")
    if (sockets := Path("/proc/net/tcp")).exists():
        rows = [row.split() for row in sockets.read_text().splitlines()]
        port = f":{served.port:04X}"
        assert [r[1] for r in rows if r[1].endswith(port) and r[3] == "0A"] == [f"0100007F{port}"]


def test_only_the_page_may_ask_and_only_what_a_page_would(serve):
    served = serve(*NEW)
    own, press = f"127.0.0.1:{served.port}", '{"press": "1"}'
    for foreign in (
        {"Host": f"tower.invalid:{served.port}"},
        {"Host": f"{own}.invalid"},
        {"Host": ""},
        {"Origin": "http://tower.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ):
        assert served.request("POST", "/do", press, **JSON, **foreign).status == 403
        for path in ("/", "/state", "/sound?clip=1-0"):
            assert served.request("GET", path, **foreign).status == 403
    assert served.request("POST", "/do", press, Content_Type="text/plain").status == 415
    for length, status in ((MAX_BODY + 1, 413), ("9" * 5000, 413), ("-1", 411), ("²", 411)):
        assert served.request("POST", "/do", **JSON, Content_Length=length).status == status
    for nonsense in (
        *("", "[]", "[" * MAX_BODY, b"\xff", '{"press": "7"}', '{"press": ["1"]}'),
        *('{"language": "xx"}', '{"part": "store", "plugged": false}', '{"heard": "1"}'),
        *('{"play": 1}', '{"speaker": "me"}'),
    ):
        assert served.request("POST", "/do", nonsense, **JSON).status == 400
    for path in (
        "/../server.py",
        "/%2e%2e/server.py",
        "/do",
        "/sound?clip=99-0",
        "/sound",
        "/style?game=..",
    ):
        assert served.request("GET", path).status == 404
    assert served.scene()["inputs"] == 1
    for name in ("127.0.0.1", "localhost"):
        host = f"{name}:{served.port}"
        reply = served.request("POST", "/do", press, **JSON, Host=host, Origin=f"http://{host}")
        assert reply.status == 200


def test_the_page_fetches_nothing_from_elsewhere_and_writes_no_markup():
    for file in FILES.values():
        text = file.read_text("utf-8").replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"https?:|innerHTML|outerHTML|insertAdjacentHTML|eval\(", text), file


def test_each_part_can_be_unplugged(serve):
    served = serve(*NEW)

    def plug(part, plugged):
        return served.do(lambda s: s["plugged"][part] == plugged, part=part, plugged=plugged)

    assert len(b64decode(served.scene()["frame"])) == 1024
    scene = plug("display", False)
    assert (scene["frame"], scene["screen"]) == ("", [])
    assert "play by ear" in scene["said"][-1]["text"]
    assert plug("display", True)["frame"]

    plug("keys", False)
    plug("reader", False)
    served.do(lambda scene: True, press="1")
    scene = served.do(lambda scene: scene["dice"]["throws"], throw=True)
    assert scene["inputs"] == 1

    plug("keys", True)
    plug("voice", False)
    for face in scene["dice"]["faces"]:
        scene = served.do(press=str(face))
    assert "take" in str(scene["box"])
    assert scene["said"][-1]["text"] and not scene["said"][-1]["clips"]


def test_an_unplugged_hand_stays_where_it_was(serve):
    served = serve("--new", "clock players=2")
    served.do(lambda scene: not scene["plugged"]["hand"], part="hand", plugged=False)
    key = next(key for key, does in served.scene()["keys"].items() if does["move"] == "clock 1")
    assert served.do(press=key)["hand"]["angle"] == 0
    served.do(lambda scene: scene["hand"]["angle"] == 60, part="hand", plugged=True)


def test_a_click_plays_nothing_that_no_key_leads_to(serve):
    served = serve(*NEW)
    for move in ("take 3", "fix ghosts 1 5", "\ud800"):
        served.do(lambda scene: True, play=move)
    assert served.do(press="1")["inputs"] == 2


def test_the_language_changes_the_tower_and_the_page_and_is_kept(serve):
    served = serve(*NEW)
    scene = served.do(language="fr")
    assert scene["words"]["throw"] == "Lancer les dés"
    assert scene["said"][-1]["language"] == "fr"
    served.stop()
    assert serve().scene()["language"] == "fr"


def test_a_busy_port_is_refused_before_a_game_is_started(serve, tmp_path):
    other = tmp_path / "other"
    done = towerkeeper("sim", "--web", "--port", serve().port, "--state-dir", other, *NEW)
    assert done.returncode == 2 and "--port" in done.stderr
    assert not list(other.glob("*"))


@pytest.mark.parametrize(
    "flags", ["--web --json", "--web --port 65536", "--web --port -1", "--json --port 1"]
)
def test_flags_that_do_not_go_together_are_refused(flags):
    assert towerkeeper("sim", *flags.split()).returncode == 2


def test_run_loads_none_of_it():
    code = "import sys, firmware.commands.run; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "firmware.runtime.tower" in loaded
    assert not [name for name in loaded if name.startswith(("firmware.sim", "http", "socketserv"))]
